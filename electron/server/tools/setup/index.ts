import type { Tool } from '../tool';
import { clientTools } from './clients';
import { editorSetupTools } from './editors';
import { overviewTools } from './overview';

export const setupTools: Tool[] = [...overviewTools, ...editorSetupTools, ...clientTools];
