import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Fields } from '../../../../shared/reply';
import type { Call } from '../../calls/call';
import { askEditor, originOf } from '../../calls/editor-call';
import { Failure } from '../../calls/failure';
import { defineTool } from '../tool';
import { IN_UEFN } from './declare';

const POLL_MS = 500;
const ON_SESSION = { ...IN_UEFN, uefnOnly: true, needs: ['SessionToolset'] };

async function startPlaytest(startGame: boolean, call: Call): Promise<Fields> {
  const editor = await call.backlot.editors.choose(call.agent, { families: ['unreal'], named: call.reserved._editor });
  call.editor = editor;
  const ask = (name: string, args?: Fields) => askEditor(call, editor, { operation: `unreal.playtest.${name}`, args });
  const step = async (tool: string, isDone: (status: Fields) => boolean): Promise<void> => {
    await ask('begin', { tool });
    for (let status = await ask('status'); !isDone(status); status = await ask('status')) {
      if (status.last_step === 'Failed' || (status.last_step === 'Completed' && status.session === 'Disconnected')) {
        const fix = 'read_editor_log has the cause. device_audit and verse_compile_status find the usual ones.';
        throw new Failure(
          'playtest_failed',
          `UEFN's ${tool} failed.`,
          fix,
          tool === 'StartGame' ? 'partial' : 'not_run',
        );
      }
      call.progress(`The session is ${status.session}`);
      await sleep(POLL_MS);
    }
  };
  if ((await ask('status')).session === 'Disconnected')
    await step('StartSession', ({ session }) => session === 'Connected');
  if (startGame && (await ask('status')).game === 'CanStart') await step('StartGame', ({ game }) => game === 'Running');
  return { ...(await ask('status')), ...originOf(editor) };
}

export const playtestTools = [
  defineTool({
    ...IN_UEFN,
    name: 'playtest_start',
    description:
      "Launch Session: start a playtest of the island in Fortnite, through Epic's SessionToolset. It takes minutes, " +
      'during which other calls to the editor are held.',
    input: () => ({ start_game: z.boolean().optional().describe('Also start the match. Default true.') }),
    effect: 'write',
    repeatable: true,
    long: true,
    timeoutSeconds: 900,
    summary: () => 'Start a playtest',
    run: ({ start_game = true }, call) => startPlaytest(start_game, call),
  }),
  defineTool({
    ...ON_SESSION,
    name: 'playtest_status',
    description: 'Whether a playtest session is connected, and whether its match is running. It is never held.',
    input: () => ({}),
    effect: 'read',
    summary: () => 'Check the playtest',
    operation: { unreal: 'unreal.playtest.status' },
  }),
  defineTool({
    ...ON_SESSION,
    name: 'playtest_stop',
    description: 'End the playtest session.',
    input: () => ({}),
    effect: 'write',
    repeatable: true,
    summary: () => 'Stop the playtest',
    operation: { unreal: 'unreal.playtest.stop' },
  }),
];
