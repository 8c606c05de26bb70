import { VERSION } from '../../state/config';
import { defineTool } from '../tool';

export const healthTools = [
  defineTool({
    name: 'status',
    pack: 'core',
    description: 'Which editors are running, and why one is slow or silent. Answers at once. Start here.',
    input: () => ({}),
    effect: 'read',
    evidence: 'real',
    inModes: 'any',
    summary: () => 'Check status',
    async run(_, { backlot }) {
      await backlot.editors.greet();
      const { editors, problems } = await backlot.editors.survey();
      const warnings = [...backlot.config.warnings];
      return {
        version: VERSION,
        agent_mode: backlot.mode.get(),
        editors,
        ...(problems.length > 0 && { problems }),
        ...(warnings.length > 0 && { warnings }),
        ...(editors.length === 0 && {
          next: 'No editor is running. Use call_tool with editor_start {kind: "blender" or "simulator"}.',
        }),
        listener_file: backlot.launcher.installListener(),
      };
    },
  }),
  defineTool({
    name: 'ping',
    pack: 'core',
    alsoIn: ['uefn'],
    description: 'Check that the editor answers. Returns pong, whether it has the UEFN API, and the number of tools.',
    input: () => ({}),
    effect: 'read',
    evidence: { blender: 'real', unreal: 'simulated' },
    summary: () => 'Ping the editor',
    operation: { blender: 'common.health.ping', unreal: 'common.health.ping' },
    finish: (value, { backlot }) => ({ ...value, tool_count: backlot.catalog.tools.length }),
  }),
  defineTool({
    name: 'diagnostics',
    pack: 'core',
    alsoIn: ['uefn'],
    description:
      "The listener's health: uptime, age and rate of the editor's tick, port, open world, and whether it started " +
      'with the editor (autostart).',
    input: () => ({}),
    effect: 'read',
    evidence: { blender: 'real', unreal: 'simulated' },
    summary: () => 'Read diagnostics',
    operation: { blender: 'blender.session.diagnostics', unreal: 'unreal.session.diagnostics' },
  }),
];
