import type { Tool } from '../tool';

export const setupTools: Tool[] = [];
