import * as z from 'zod';
import { createCheckpoint, listCheckpoints, restoreCheckpoint } from '../../checkpoints/checkpoints';
import { defineTool } from '../tool';

export const checkpointTools = [
  defineTool({
    name: 'checkpoint',
    pack: 'core',
    description:
      'Keep a backup copy (snapshot) to go back to before risky work: the open .blend with its unsaved changes, or ' +
      "the level as last saved. It goes to Backlot's state folder, and your files are not touched.",
    input: () => ({ label: z.string().max(200).optional() }),
    effect: 'write',
    evidence: { blender: 'real', unreal: 'simulated' },
    repeatable: true,
    saves: true,
    long: true,
    timeoutSeconds: 600,
    summary: ({ label }) => `Make a checkpoint${label ? ` “${label}”` : ''}`,
    run: ({ label }, call) => createCheckpoint(call, label),
  }),
  defineTool({
    name: 'checkpoint_list',
    pack: 'core',
    description: 'List checkpoints, newest first.',
    input: () => ({}),
    effect: 'read',
    evidence: 'real',
    summary: () => 'List checkpoints',
    run: (_, { backlot }) => ({ checkpoints: listCheckpoints(backlot.config).map(({ version: _, ...rest }) => rest) }),
  }),
  defineTool({
    name: 'checkpoint_restore',
    pack: 'core',
    description:
      'Go back to a checkpoint. Blender loads it as unsaved work on the original file; an Unreal level has its files ' +
      'replaced and is reloaded. What is replaced is kept as the checkpoint `previous`.',
    input: () => ({
      checkpoint: z.string(),
      discard: z.boolean().optional().describe('Go ahead although there is unsaved work.'),
    }),
    effect: 'destructive',
    evidence: { blender: 'real', unreal: 'simulated' },
    long: true,
    timeoutSeconds: 600,
    summary: ({ checkpoint }) => `Restore checkpoint ${checkpoint}`,
    run: ({ checkpoint, discard = false }, call) => restoreCheckpoint(checkpoint, discard, call),
  }),
];
