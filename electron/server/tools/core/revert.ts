import * as z from 'zod';
import { REDACTED } from '../../../../shared/activity';
import { familyOf, projectName } from '../../../../shared/editors';
import type { Change, Fields } from '../../../../shared/reply';
import { callsToRevert, planRevert, type RevertPlan } from '../../activity/revert';
import type { Call } from '../../calls/call';
import { askEditor, originOf } from '../../calls/editor-call';
import { Failure } from '../../calls/failure';
import { nameOf } from '../../editors/record';
import { planRestore, restoreFiles } from '../../source/changes';
import { defineTool } from '../tool';
import { recheckVerseSource, withVerseSource } from '../uefn/declare';

async function revertInEditor({ editor: id, project, changes }: RevertPlan, call: Call): Promise<Fields> {
  const editor = await call.backlot.editors.choose(call.agent, { named: call.reserved._editor ?? id });
  call.editor = editor;
  if (editor.id !== id && project !== undefined && project !== projectName(editor.project))
    throw new Failure(
      'wrong_project',
      `That call ran in ${project}, not in ${nameOf(editor)}.`,
      'Open that project first.',
    );
  const family = familyOf(editor.kind);
  const args = family === 'unreal' ? await withVerseSource({ changes }, call) : { changes };
  return { ...(await askEditor(call, editor, { operation: `${family}.revert.revert`, args })), ...originOf(editor) };
}

export const revertTools = [
  defineTool({
    name: 'activity_revert',
    pack: 'core',
    description:
      'Revert (undo) an earlier call: put back the values and source files that it replaced and remove what it created, all or nothing. ' +
      'It refuses where something has changed since. `not_reverted` lists calls that cannot be reverted.',
    input: () => ({
      request: z.string().describe("The call's id, from activity_list."),
      onward: z.boolean().optional().describe("Also every later call of that call's agent."),
    }),
    effect: 'destructive',
    evidence: { blender: 'real', unreal: 'simulated' },
    repeatable: true,
    timeoutSeconds: 45,
    summary: ({ onward }) => (onward ? 'Revert a call and all after it' : 'Revert a call'),
    async run({ request, onward = false }, call) {
      const { history, catalog, config } = call.backlot;
      const calls = (await callsToRevert(history, request, onward)).filter(({ id }) => id !== call.id);
      const plan = planRevert(calls, (tool) => Boolean(catalog.find(tool)?.saves));
      const { changes, files, left } = plan;
      if (changes.length + files.length === 0) {
        const fix = left[0]?.reason ?? 'It changed no value.';
        throw new Failure('not_revertible', 'There is nothing that can be reverted.', fix, 'not_run', {
          not_reverted: left,
        });
      }
      if (JSON.stringify(changes).includes(REDACTED))
        throw new Failure('not_revertible', 'The log blanked a value that looked secret.', "Use the editor's undo.");
      // Checked before the editor acts, and written after, since its devices were set under the later Verse.
      planRestore(files, config);
      const { _changes = [], ...result } = changes.length ? await revertInEditor(plan, call) : {};
      try {
        const restored = restoreFiles(files, config);
        recheckVerseSource();
        const names = files.length ? restored.map(({ label }) => label) : undefined;
        return { ...result, files: names, not_reverted: left, _changes: [...(_changes as Change[]), ...restored] };
      } catch (error) {
        if (!(error instanceof Failure) || changes.length === 0) throw error;
        const message = `The editor's values were put back, but no file was. ${error.message}`;
        throw Failure.from({ ...error.body, message, outcome: 'partial' });
      }
    },
  }),
];
