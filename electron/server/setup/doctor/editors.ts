import { EDITOR_NAMES } from '../../../../shared/editors';
import type { HookStatus } from '../../../../shared/setup';
import type { Check } from '../../../../shared/setup-checks';
import type { Backlot } from '../../backlot';
import { type EditorRecord, nameOf } from '../../editors/record';
import type { Config } from '../../state/config';
import { hookStatuses } from '../editors/listener';
import { chosenEditor, isChosen } from '../status';

const PING_MS = 5000;
const area = 'Editors';

function checkHook({ kind, route, file, project, executable, trouble }: HookStatus): Check {
  if (!trouble)
    return { area, code: 'hook', state: 'ok', message: `${file} starts the listener with ${EDITOR_NAMES[kind]}.` };
  const { code, message, fix } = trouble;
  const args = { kind, project, executable, hook: route === 'addon' ? undefined : route };
  return {
    area,
    code,
    state: 'fault',
    message,
    fix,
    repair: code === 'missing_hook' ? { tool: 'setup_listener', args } : undefined,
  };
}

function checkSettings(config: Config, running: EditorRecord[]): Check[] {
  const editor = chosenEditor(config);
  // A running editor shows by its heartbeat what its files can only suggest.
  if (!editor || running.some((other) => isChosen(other, editor, config))) return [];
  const { kind, project, trouble, requirements } = editor;
  if (trouble) return [{ area, code: 'editor_missing', state: 'fault', ...trouble }];
  return requirements.flatMap(({ id, title, met, essential, why, byHand, canSet }): Check[] => {
    if (met === null) return [];
    if (met) return [{ area, code: id, state: 'ok', message: `${EDITOR_NAMES[kind]}: ${title}.` }];
    const message = `${EDITOR_NAMES[kind]}: ${title}. ${why}`;
    const repair = canSet ? { tool: 'setup_editor', args: { kind, project, apply: true } } : undefined;
    return [{ area, code: id, state: essential ? 'fault' : 'warning', message, fix: byHand, repair }];
  });
}

export async function checkEditors(backlot: Backlot): Promise<Check[]> {
  const { config, editors, launcher } = backlot;
  const { editors: running } = await editors.running();
  const live = running.map(async (editor): Promise<Check> => {
    const { state, problem, fix, tick_hz } = editors.health(editor);
    if (problem) return { area, code: state, state: state === 'busy' ? 'warning' : 'fault', message: problem, fix };
    const request = { name: 'ping', args: { _editor: editor.id }, agent: 'Doctor', via: 'internal' as const };
    const { ok, text } = await backlot.call({ ...request, unlogged: true, signal: AbortSignal.timeout(PING_MS) });
    if (ok) {
      const pace = tick_hz ? `, at ${Math.round(tick_hz)} frames a second` : '';
      return {
        area,
        code: 'answers',
        state: 'ok',
        message: `${nameOf(editor)} answers on port ${editor.port}${pace}.`,
      };
    }
    const { error } = JSON.parse(text);
    if (error.code !== 'cancelled')
      return { area, code: error.code, state: 'fault', message: error.message, fix: error.fix };
    return {
      area,
      code: 'silent',
      state: 'fault',
      message: `${nameOf(editor)} does not answer.`,
      fix: 'Look at it for a dialog.',
    };
  });
  const none = (): Check => ({
    area,
    code: 'no_editor',
    state: 'warning',
    message: 'No editor is running with a listener.',
    fix: `Open one. If one is open, install its listener in Setup, or run ${launcher.installListener()} in it.`,
  });
  return [
    ...checkSettings(config, running),
    ...hookStatuses(config).map(checkHook),
    ...(running.length > 0 ? await Promise.all(live) : [none()]),
  ];
}
