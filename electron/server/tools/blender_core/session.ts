import * as z from 'zod';
import { projectName } from '../../../../shared/editors';
import { name } from '../schema';
import { defineTool } from '../tool';
import { blenderStatus, STATUS_OPERATION } from './status';

export const blenderSessionTools = [
  defineTool({
    name: 'bl_status',
    pack: 'blender_core',
    description:
      "Blender's version, open file, scene, object count, camera, render engine and whether work is unsaved. " +
      'While a render or a bake holds it, `busy` says at once which and for how long. Lists other running Blenders.',
    input: () => ({}),
    effect: 'read',
    evidence: 'real',
    summary: () => "Read Blender's status",
    // A batch runs the operation. On its own, it must answer even when the editor cannot.
    operation: { blender: STATUS_OPERATION },
    route: () => [],
    run: (_, call) => blenderStatus(call),
  }),
  defineTool({
    name: 'bl_scene_info',
    pack: 'blender_core',
    description:
      'An overview of the Blender scene: counts by type, the tree of collections, selection, frames, units, other ' +
      'scenes, and missing files.',
    input: () => ({}),
    effect: 'read',
    evidence: 'real',
    summary: () => 'Read the scene overview',
    operation: { blender: 'blender.core.info.scene_info' },
  }),
  defineTool({
    name: 'bl_save',
    pack: 'blender_core',
    description: 'Save the open .blend file, or save it under a new path. Refuses to replace another file unless told.',
    input: () => ({
      path: name('An absolute path. Default: the open file.').optional(),
      overwrite: z.boolean().optional().describe('Replace a different file that is already at that path.'),
    }),
    effect: 'write',
    evidence: 'real',
    repeatable: true,
    saves: true,
    long: true,
    timeoutSeconds: 600,
    summary: ({ path }) => `Save ${projectName(path ?? null) ?? 'the file'}`,
    operation: { blender: 'blender.session.save' },
  }),
];
