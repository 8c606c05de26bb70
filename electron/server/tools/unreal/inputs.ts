import * as z from 'zod';
import type { Call } from '../../calls/call';
import { newLogFile } from '../../editors/logs';
import { engineOf } from '../../unreal/engines';
import type { Setting } from '../../unreal/plans';
import { unrealProjectOf } from '../../unreal/project';
import { name } from '../schema';

export const project = () => name("The .uproject file or its folder. Default: the connected editor's.").optional();

export const identifier = (description: string) =>
  z
    .string()
    .max(100)
    .regex(/^[A-Za-z_]\w*$/, 'Must be letters, digits and underscores, and not start with a digit')
    .describe(description);

/** One of some words, which may be sent in any case. */
export function choice<const Word extends string>(words: readonly [Word, ...Word[]], description: string) {
  const known = (given: unknown): unknown =>
    words.find((word) => word.toLowerCase() === String(given).toLowerCase()) ?? given;
  return z.preprocess(known, z.enum(words)).describe(description);
}

export const lineRange = () => ({
  fromLine: z.int().min(1).optional(),
  toLine: z.int().min(1).optional().describe('Inclusive.'),
});

/** What the tools share that run one of the engine's programs to its end. A source build takes hours. */
export const LONG_JOB = { evidence: 'simulated', long: true, detaches: true, timeoutSeconds: 86_400 } as const;

export async function settingOf(given: string | undefined, call: Call): Promise<Setting> {
  const host = call.backlot.config;
  const project = await unrealProjectOf(given, call);
  return { project, engine: await engineOf(project, host), host, log: newLogFile(call.id, host) };
}
