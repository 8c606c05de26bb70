import * as z from 'zod';
import { commonFamilies, finishBatch, planBatch, runLoosely } from '../../calls/batch';
import { anyObject, fields } from '../schema';
import { counted, defineTool } from '../tool';

export const batchTools = [
  defineTool({
    name: 'batch',
    pack: 'core',
    description:
      'Run several calls in order as one undo step (a transaction): all of them or none. An argument may be ' +
      '{"$ref": "0.actor.id"}, a path in the result of an earlier call, counted from 0.',
    input: () => ({
      calls: z
        .array(fields({ name: z.string(), args: anyObject('Its arguments.').optional() }))
        .min(1)
        .max(10_000),
      atomic: z
        .boolean()
        .optional()
        .describe(
          'False allows saves, Python and gateway calls: each call then stands alone, and failures do not stop the rest.',
        ),
      dry_run: z.boolean().optional().describe('Check the calls and change nothing.'),
    }),
    effect: 'destructive',
    evidence: { blender: 'real', unreal: 'simulated' },
    long: true,
    timeoutSeconds: 600,
    summary: ({ calls, dry_run }) =>
      `${dry_run ? 'Check' : 'Run'} ${counted(calls.length, 'call')}: ${[...new Set(calls.map(({ name }) => name))].join(', ')}`,
    operation: { blender: 'blender.scripting.batch', unreal: 'unreal.scripting.batch' },
    route: ({ calls, atomic = true }, backlot) => (atomic ? commonFamilies(calls, backlot) : []),
    prepare: ({ calls, dry_run = false }, call) => planBatch(calls, dry_run, call),
    finish: finishBatch,
    run: ({ calls, dry_run = false }, call) => runLoosely(calls, dry_run, call),
  }),
];
