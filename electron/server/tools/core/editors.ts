import * as z from 'zod';
import { EDITOR_KINDS, EDITOR_NAMES } from '../../../../shared/editors';
import { Failure } from '../../calls/failure';
import { projectKey } from '../../editors/claims';
import { projectsSeen } from '../../editors/recent';
import { stopEditor } from '../../editors/stop';
import { recentProjects } from '../../setup/recent';
import { findUefn, onThisMachine } from '../../uefn/install';
import { uefnPresence } from '../../uefn/presence';
import { startUefn } from '../../uefn/start';
import { defineTool } from '../tool';

/** A project's first start compiles its shaders. */
const UNREAL_START_SECONDS = 1800;

const stopInput = () => ({
  editor: z.string().optional().describe('Its id, pid or port. May be left out when only one is running.'),
  discard: z.boolean().optional().describe('Go ahead even though unsaved work is lost, or the editor is stuck.'),
});

export const editorTools = [
  defineTool({
    name: 'editor_list',
    pack: 'core',
    description: 'List the running editors with their id, kind, version, project, port and health.',
    input: () => ({}),
    effect: 'read',
    evidence: 'real',
    summary: () => 'List editors',
    run: async (_, { backlot }) => ({ editors: (await backlot.editors.survey()).editors }),
  }),
  defineTool({
    name: 'editor_start',
    pack: 'core',
    description:
      'Start (launch, open) Blender, Unreal Engine, UEFN or the simulator, a simulated UEFN island. It keeps running ' +
      'after this server ends. UEFN returns waiting_for_listener with the next step.',
    input: () => ({
      kind: z.enum(EDITOR_KINDS),
      project: z
        .string()
        .min(1)
        .optional()
        .describe('A .blend, .uproject or .uefnproject to open, or a folder for the simulator.'),
      headless: z.boolean().optional().describe('With no window. The default only where there is no display.'),
      tick_hz: z.number().min(0.5).max(1000).optional().describe("The simulator's frame rate. Default 60."),
    }),
    effect: 'write',
    evidence: { blender: 'real', unreal: 'simulated' },
    long: true,
    timeoutSeconds: ({ kind }) => (kind === 'unreal' ? UNREAL_START_SECONDS : 300),
    summary: ({ kind }) => `Start ${EDITOR_NAMES[kind]}`,
    async run(args, call) {
      const { backlot } = call;
      if (args.kind === 'uefn') return startUefn(args.project, backlot, onThisMachine(backlot.config));
      return { editor: await backlot.launcher.start(args, call) };
    },
  }),
  defineTool({
    name: 'editor_stop',
    pack: 'core',
    description:
      'Stop (close, quit) an editor. Refuses while it has unsaved work, or cannot say, unless discard is set.',
    input: stopInput,
    effect: 'destructive',
    evidence: { blender: 'real', unreal: 'simulated' },
    repeatable: true,
    timeoutSeconds: 60,
    summary: ({ editor, discard }) => `Stop ${editor ?? 'the editor'}${discard ? ', discarding unsaved work' : ''}`,
    async run({ editor, discard = false }, call) {
      const record = await call.backlot.editors.choose(call.agent, { named: editor ?? call.reserved._editor });
      return { stopped: record.id, ...(await stopEditor(record, discard, call)) };
    },
  }),
  defineTool({
    name: 'editor_restart',
    pack: 'core',
    description: 'Stop an editor and start it again on the same project. Refuses as editor_stop does.',
    input: stopInput,
    effect: 'destructive',
    evidence: { blender: 'real', unreal: 'simulated' },
    long: true,
    timeoutSeconds: UNREAL_START_SECONDS,
    summary: ({ editor }) => `Restart ${editor ?? 'the editor'}`,
    async run({ editor, discard = false }, call) {
      const { editors, launcher } = call.backlot;
      const record = await editors.choose(call.agent, { named: editor ?? call.reserved._editor });
      if (record.kind === 'uefn') {
        findUefn(call.backlot.config);
        const { project } = await stopEditor(record, discard, call);
        return {
          ...(await startUefn(project ?? undefined, call.backlot, onThisMachine(call.backlot.config))),
          stopped: record.id,
        };
      }
      return {
        editor: await launcher.restart(record, () => stopEditor(record, discard, call), call),
        stopped: record.id,
      };
    },
  }),
  defineTool({
    name: 'editor_recent',
    pack: 'core',
    description: 'The recent projects and .blend files that are not open now, newest first. editor_start opens one.',
    input: () => ({}),
    effect: 'read',
    evidence: 'real',
    summary: () => 'List recent projects',
    async run(_, { backlot: { config, editors } }) {
      const open = (await editors.running()).editors.flatMap(({ project }) => project ?? []);
      const listed = new Set(open.map((project) => projectKey(project, config)));
      const isNew = (key: string): boolean => !listed.has(key) && Boolean(listed.add(key));
      const all = [...projectsSeen(config), ...recentProjects(config)].sort(
        (a, b) => (b.usedAt ?? 0) - (a.usedAt ?? 0),
      );
      return { projects: all.filter(({ project }) => isNew(projectKey(project, config))) };
    },
  }),
  defineTool({
    name: 'editor_use',
    pack: 'core',
    alsoIn: ['blender_core'],
    description: 'Switch to one of several running editors or Blenders: your later calls go there when it suits them.',
    input: () => ({ editor: z.string().describe('Its id, pid, port or project name.') }),
    effect: 'read',
    evidence: 'real',
    summary: ({ editor }) => `Switch to ${editor}`,
    async run({ editor }, { backlot: { editors }, agent, via }) {
      // Over HTTP, two conversations of one client have the same name, and one must not move the other.
      if (via !== 'stdio')
        throw new Failure('unsupported', 'Only a stdio connection remembers its editor.', 'Add _editor to each call.');
      const record = await editors.choose(agent, { named: editor });
      editors.chosen.set(agent, record);
      return { editor: editors.summarize(record) };
    },
  }),
  defineTool({
    name: 'uefn_status',
    pack: 'uefn',
    description:
      'Whether UEFN is closed, connected, or open but waiting_for_listener, with the file to run in it. Off Windows: unsupported.',
    input: () => ({}),
    effect: 'read',
    evidence: 'simulated',
    summary: () => 'Look for UEFN',
    run: (_, { backlot }) => uefnPresence(backlot, onThisMachine(backlot.config)),
  }),
];
