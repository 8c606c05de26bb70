import * as z from 'zod';
import { projectName } from '../../../../shared/editors';
import { name } from '../schema';
import { defineTool } from '../tool';
import { listed } from './inputs';

const blendPath = () => name('The absolute path of a .blend file.');
const discard = () => z.boolean().optional().describe('Go ahead even though unsaved work is lost.');

export const blenderFileTools = [
  defineTool({
    name: 'bl_open_file',
    pack: 'blender_core',
    description: 'Open (load) a .blend file in place of the current one. Refuses while work is unsaved.',
    input: () => ({ path: blendPath(), discard: discard() }),
    effect: 'destructive',
    evidence: 'real',
    long: true,
    timeoutSeconds: 600,
    summary: ({ path }) => `Open ${projectName(path)}`,
    operation: { blender: 'blender.core.files.open_file' },
  }),
  defineTool({
    name: 'bl_new_file',
    pack: 'blender_core',
    description: "Start a new Blender file (reset) from the user's start-up file. Refuses while work is unsaved.",
    input: () => ({ empty: z.boolean().optional().describe('With nothing in it.'), discard: discard() }),
    effect: 'destructive',
    evidence: 'real',
    timeoutSeconds: 120,
    summary: () => 'Start a new file',
    operation: { blender: 'blender.core.files.new_file' },
  }),
  defineTool({
    name: 'bl_list_blend',
    pack: 'blender_core',
    description: 'List what another .blend file holds, by kind, without opening it.',
    input: () => ({ path: blendPath() }),
    effect: 'read',
    evidence: 'real',
    summary: ({ path }) => `List the contents of ${projectName(path)}`,
    operation: { blender: 'blender.core.files.list_blend' },
  }),
  defineTool({
    name: 'bl_append',
    pack: 'blender_core',
    description: 'Append or link collections, materials or any other data from another .blend file (library).',
    input: () => ({
      path: blendPath(),
      kind: name('As bl_list_blend gives it: objects, collections, materials, node_groups…'),
      names: z.array(name('A name in that file.')).min(1),
      link: z.boolean().optional().describe('Refer to the file, read-only, instead of copying from it.'),
      collection: name('Where objects and collections go. Default: the top.').optional(),
    }),
    effect: 'write',
    evidence: 'real',
    long: true,
    timeoutSeconds: 600,
    summary: ({ names, link, path }) =>
      `${link ? 'Link' : 'Append'} ${listed(names, 'item')} from ${projectName(path)}`,
    operation: { blender: 'blender.core.files.append' },
  }),
  defineTool({
    name: 'bl_undo',
    pack: 'blender_core',
    description:
      "Step back or forward (redo) in Blender's own history, which holds the person's edits too. Calls sent in quick " +
      'succession may share a step. To take back one call and nothing else, use activity_revert.',
    input: () => ({ steps: z.int().min(1).max(256).optional().describe('Default 1.'), redo: z.boolean().optional() }),
    effect: 'destructive',
    evidence: 'real',
    summary: ({ redo, steps = 1 }) => `${redo ? 'Redo' : 'Undo'}${steps > 1 ? ` ${steps} steps` : ''}`,
    operation: { blender: 'blender.core.files.undo' },
  }),
];
