import { verseBuildTools } from './verse-build';
import { verseSourceTools } from './verse-source';

export const verseTools = [...verseSourceTools, ...verseBuildTools];
