import type { Tool } from './tool';

export const projectTools: Tool[] = [];
