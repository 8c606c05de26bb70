import * as z from 'zod';
import { REDACTED } from '../../../../shared/activity';
import { familyOf } from '../../../../shared/editors';
import { callsToRevert, planRevert } from '../../activity/revert';
import { askEditor, originOf } from '../../calls/editor-call';
import { Failure } from '../../calls/failure';
import { defineTool } from '../tool';
import { withVerseSource } from '../uefn/declare';

export const revertTools = [
  defineTool({
    name: 'activity_revert',
    pack: 'core',
    description:
      'Revert (undo) an earlier call: put back the values that it recorded and remove what it created, all or nothing. ' +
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
      const { history, catalog, editors } = call.backlot;
      const calls = (await callsToRevert(history, request, onward)).filter(({ id }) => id !== call.id);
      const plan = planRevert(calls, (tool) => Boolean(catalog.find(tool)?.saves));
      const { changes, left } = plan;
      if (changes.length === 0) {
        const fix = left[0]?.reason ?? 'It changed no value.';
        throw new Failure('not_revertible', 'There is nothing that can be reverted.', fix, 'not_run', {
          not_reverted: left,
        });
      }
      if (JSON.stringify(changes).includes(REDACTED))
        throw new Failure('not_revertible', 'The log blanked a value that looked secret.', "Use the editor's undo.");
      const editor = await editors.choose(call.agent, { named: call.reserved._editor ?? plan.editor });
      call.editor = editor;
      const family = familyOf(editor.kind);
      const args = family === 'unreal' ? await withVerseSource({ changes }, call) : { changes };
      const result = await askEditor(call, editor, { operation: `${family}.revert.revert`, args });
      return { ...result, not_reverted: left, ...originOf(editor) };
    },
  }),
];
