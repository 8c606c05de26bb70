import * as z from 'zod';
import { EDITOR_KINDS, EDITOR_NAMES } from '../../../../shared/editors';
import { findInstalls, resolveChoice } from '../../setup/editors/installs';
import { setUpListener } from '../../setup/editors/listener';
import { meetRequirements, requirementsOf } from '../../setup/editors/requirements';
import { updateJournal } from '../../setup/journal';
import { pinPort } from '../../setup/port';
import { recentProjects } from '../../setup/recent';
import { onThisMachine } from '../../uefn/install';
import { defineTool } from '../tool';

export const editorSetupTools = [
  defineTool({
    name: 'setup_find',
    pack: 'setup',
    description: 'Where UEFN, Unreal Engine and Blender are installed on this computer, and their recent projects.',
    input: () => ({}),
    effect: 'read',
    evidence: { blender: 'real', unreal: 'simulated' },
    summary: () => 'Find installs and recent projects',
    run: async (_, { backlot: { config } }) => ({
      installs: await findInstalls(config),
      recent: recentProjects(config),
    }),
  }),
  defineTool({
    name: 'setup_editor',
    pack: 'setup',
    description:
      'Choose the editor to set up, and see which of its settings must change: Python on, and "Use Less CPU when in ' +
      'Background" off. With apply it sets them, but only while that editor is closed.',
    input: () => ({
      kind: z.enum(EDITOR_KINDS),
      project: z.string().min(1).optional().describe('A .uefnproject, .uproject or .blend.'),
      executable: z.string().min(1).optional().describe('The Blender to use from now on.'),
      apply: z.boolean().optional().describe("Change the project's file and the editor's settings, keeping backups."),
    }),
    effect: 'write',
    evidence: { blender: 'real', unreal: 'simulated' },
    repeatable: true,
    summary: ({ kind, apply }) => `${apply ? 'Change the settings of' : 'Set up'} ${EDITOR_NAMES[kind]}`,
    async run({ kind, apply, ...given }, { backlot: { config } }) {
      const editor = await resolveChoice(config, kind, given);
      updateJournal(config, () => ({ editor }));
      const set = apply ? await meetRequirements(editor, onThisMachine(config)) : undefined;
      return { ...editor, set, requirements: requirementsOf(editor, config) };
    },
  }),
  defineTool({
    name: 'setup_listener',
    pack: 'setup',
    description:
      'Make the listener start with an editor that the user opens: installs the add-on for Blender, or a hook in an ' +
      "Unreal project's init_unreal.py that keeps what is there. For UEFN it is the same as install_autostart.",
    input: () => ({
      kind: z.enum(EDITOR_KINDS).optional().describe('Default: the one chosen with setup_editor.'),
      project: z.string().min(1).optional().describe('For Unreal and UEFN. Default: the chosen or the open one.'),
      hook: z.enum(['project', 'engine']).optional().describe('For UEFN, where no file is changed without it.'),
      executable: z.string().min(1).optional().describe('A Blender that had the add-on, in place of the chosen one.'),
      remove: z.boolean().optional().describe('Take the add-on or hook out again.'),
    }),
    effect: 'write',
    evidence: { blender: 'real', unreal: 'simulated' },
    repeatable: true,
    long: true,
    timeoutSeconds: 120,
    summary: ({ kind, remove }) =>
      `${remove ? 'Remove' : 'Install'} the listener${kind ? ` for ${EDITOR_NAMES[kind]}` : ''}`,
    run: setUpListener,
  }),
  defineTool({
    name: 'setup_port',
    pack: 'setup',
    description:
      "Pin the listener's port, or let it choose one. A running editor moves to it with no restart. A port that " +
      'another program holds is refused, naming that program.',
    input: () => ({ port: z.int().min(1024).max(65535).optional().describe('Leave out for automatic.') }),
    effect: 'write',
    evidence: { blender: 'real', unreal: 'simulated' },
    repeatable: true,
    summary: ({ port }) => (port ? `Pin port ${port}` : 'Let the listener choose its port'),
    run: async ({ port }, call) => ({ ...(await pinPort(port, call)) }),
  }),
];
