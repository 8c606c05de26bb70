import * as z from 'zod';
import { setUpUefnListener } from '../../setup/editors/listener';
import { defineTool } from '../tool';

export const autostartTools = [
  defineTool({
    name: 'install_autostart',
    pack: 'uefn',
    description:
      "Connect Backlot to UEFN by starting its listener. By default it changes no file: it attaches through Epic's " +
      'MCP server if that is enabled, and otherwise gives the file to run by hand. Install a hook only if the user asks.',
    input: () => ({
      hook: z
        .enum(['project', 'engine'])
        .optional()
        .describe("Add to the project's or the engine's init_unreal.py, keeping what is there."),
      remove: z.boolean().optional().describe('Take that hook out again.'),
      project: z.string().optional().describe("The .uefnproject or its folder. Default: the connected editor's."),
    }),
    effect: 'write',
    evidence: 'simulated',
    repeatable: true,
    summary: ({ hook, remove }) => (hook ? `${remove ? 'Remove' : 'Install'} the ${hook} hook` : 'Connect to UEFN'),
    run: setUpUefnListener,
  }),
];
