import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Hook } from '../../../../shared/setup';
import type { Call } from '../../calls/call';
import { askEditor } from '../../calls/editor-call';
import { Failure } from '../../calls/failure';
import { findBlender, thisMachine } from '../../editors/locate';
import { readBytes } from '../../source/text';
import type { Config } from '../../state/config';
import { makePrivateFolder } from '../../state/files';
import { pythonLiteral } from '../../uefn/hook';
import { noteHook } from '../journal';
import { newBackupPath } from '../user-file';

const MODULE = 'backlot_addon';

interface Managed {
  file: string;
  preferences: string;
  changed: boolean;
  never_opened?: true;
  version: string;
}

function addonSource({ assets, stateFolder }: Config): string {
  const source = readFileSync(join(assets, 'listener', 'addon', `${MODULE}.py`), 'utf8');
  return source.replace(/^STATE_FOLDER = .*/m, () => `STATE_FOLDER = ${pythonLiteral(stateFolder)}`);
}

/** In a Blender with no window, which loads the user's own preferences and saves them again. */
async function manage(executable: string, source: string | null, call: Call): Promise<Managed> {
  const { execFile } = await import('node:child_process');
  const { assets, stateFolder, env } = call.backlot.config;
  makePrivateFolder(join(stateFolder, 'backups'));
  const request = JSON.stringify({ source, backup: newBackupPath('userpref.blend', stateFolder) });
  const args = ['-b', '--python-exit-code', '1', '--python', join(assets, 'listener', 'setup', 'blender_addon.py')];
  const options = { env: { ...env, BACKLOT_ADDON: request }, windowsHide: true, timeout: call.deadline - Date.now() };
  const printed = await new Promise<string>((resolve) =>
    execFile(executable, args, options, (error, stdout, stderr) =>
      resolve(`${stdout}\n${stderr || (error?.code ?? '')}`),
    ),
  );
  const result = /^BACKLOT_RESULT (.*)/m.exec(printed)?.[1];
  if (result) return JSON.parse(result);
  const details = { log_tail: printed.trim().slice(-1500) };
  throw new Failure(
    'install_failed',
    'Blender could not change the add-on.',
    'See log_tail for the cause.',
    'unknown',
    details,
  );
}

export async function setUpAddon(
  remove: boolean,
  call: Call,
  chosen?: string,
): Promise<Pick<Managed, 'file' | 'changed'>> {
  const { config, editors, launcher } = call.backlot;
  const executable = chosen ?? findBlender(thisMachine(config.platform, config.env));
  launcher.installListener();
  call.progress('Running Blender in the background');
  const { file, preferences, changed, never_opened, version } = await manage(
    executable,
    remove ? null : addonSource(config),
    call,
  );
  if (never_opened) {
    const message =
      'This Blender has not been set up yet, and would no longer offer to take over your earlier settings.';
    throw new Failure('never_opened', message, 'Open it once, finish its Quick Setup and close it. Then try again.');
  }
  noteHook(config, file, remove ? undefined : { kind: 'blender', route: 'addon', file, executable, preferences });
  const open = (await editors.running()).editors.filter(
    (editor) => editor.kind === 'blender' && editor.version === version,
  );
  const errand = { operation: 'setup.blender_addon.switch', args: { on: !remove }, waitMs: 20_000 };
  // One that is busy gets it at its next start.
  await Promise.allSettled(open.map((editor) => askEditor(call, editor, errand)));
  return { file, changed };
}

/** Blender's preferences hold the name of each add-on that is on, and are not compressed. */
export function addonState({ file, preferences = '' }: Hook): 'on' | 'off' | 'missing' {
  if (!existsSync(file)) return 'missing';
  return readBytes(preferences)?.includes(`${MODULE}\0`) ? 'on' : 'off';
}
