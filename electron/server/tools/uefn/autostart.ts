import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Fields } from '../../../../shared/reply';
import type { Call } from '../../calls/call';
import { Failure } from '../../calls/failure';
import { writeHook } from '../../uefn/hook';
import { findUefn } from '../../uefn/install';
import { nextStepForListener } from '../../uefn/start';
import { projectOf } from '../../verse/project';
import { defineTool } from '../tool';

const ENGINE_HOOK = 'Engine/Plugins/Experimental/Toolsets/EditorToolset/Content/Python/init_unreal.py';
const VERIFY = 'Restart UEFN. The hook works if status then lists it and diagnostics says autostart: true.';

async function attachOrExplain({ backlot }: Call): Promise<Fields> {
  await backlot.catalog.everything();
  const attached = await backlot.attacher.attach(true);
  const editor = attached ?? (await backlot.editors.running()).editors.find(({ kind }) => kind === 'uefn');
  const listener_file = backlot.launcher.installListener();
  if (!editor) return { state: 'waiting_for_listener', listener_file, next: nextStepForListener(backlot) };
  return { state: attached ? 'attached' : 'connected', editor: backlot.editors.summarize(editor), listener_file };
}

async function projectHook(project: string | undefined, call: Call): Promise<{ file: string; warnings: string[] }> {
  const { content, toolsetsEnabled } = await projectOf(project, call);
  const warnings = [
    'A .py file in the project can block Launch Session and publishing (ContainsPythonData). Remove the hook before those.',
  ];
  if (toolsetsEnabled) {
    warnings.push(
      "This project has UEFN MCP Toolsets on, which makes UEFN skip this file silently. Turn that off, or enable Epic's server in Backlot and use no hook.",
    );
  }
  return { file: join(content, 'Python', 'init_unreal.py'), warnings };
}

function engineHook({ backlot }: Call): { file: string; warnings: string[] } {
  const file = join(findUefn(backlot.config).folder, ENGINE_HOOK);
  if (!existsSync(file)) throw new Failure('not_found', `This UEFN has no ${file}.`, 'Use another route.');
  return { file, warnings: ['Each Fortnite update erases this hook.'] };
}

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
    async run({ hook, remove, project }, call) {
      if (!hook && remove) throw new Failure('invalid_arguments', 'remove needs hook.', 'Say which hook to remove.');
      if (!hook) return attachOrExplain(call);
      const { launcher, config } = call.backlot;
      const { file, warnings } = hook === 'project' ? await projectHook(project, call) : engineHook(call);
      const changed = writeHook(file, remove ? undefined : launcher.installListener(), config.stateFolder);
      return remove ? { file, changed } : { file, changed, warnings, next: VERIFY };
    },
  }),
];
