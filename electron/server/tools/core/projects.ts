import * as z from 'zod';
import { Failure } from '../../calls/failure';
import { projectKey } from '../../editors/claims';
import { projectsSeen } from '../../editors/recent';
import { recentProjects } from '../../setup/recent';
import { onThisMachine } from '../../uefn/install';
import { uefnPresence } from '../../uefn/presence';
import { defineTool } from '../tool';

export const recentTools = [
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
