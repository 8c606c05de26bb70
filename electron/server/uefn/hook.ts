import { existsSync, mkdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Failure } from '../calls/failure';
import { listFolder, messageOf, replaceFile } from '../state/files';

const BEGIN = '# Backlot: start its listener. install_autostart removes this block.';
const END = '# Backlot: end';
const BLOCK = new RegExp(`(\\r?\\n)?${BEGIN}[^]*?${END}\\r?\\n`);

/** A Python string in plain ASCII, whatever the path holds and however the file is encoded. */
function literal(text: string): string {
  const escaped = (character: string): string =>
    `\\U${(character.codePointAt(0) as number).toString(16).padStart(8, '0')}`;
  return `"${text.replace(/[^ -~]|["\\]/gu, (character) => (character === '\\' ? '\\\\' : escaped(character)))}"`;
}

function block(listenerFile: string): string[] {
  return [
    BEGIN,
    'try:',
    '    import os as _os',
    `    _os.environ.setdefault("BACKLOT_HOME", ${literal(dirname(listenerFile))})`,
    '    _os.environ["BACKLOT_AUTOSTART"] = "1"',
    `    with open(${literal(listenerFile)}, encoding="utf-8") as _file:`,
    '        exec(compile(_file.read(), "uefn_listener", "exec"), {})',
    'except Exception as _error:',
    '    print("Backlot did not start:", _error)',
    END,
    '',
  ];
}

/** Adds our block to an init_unreal.py, or with no listener takes it out. Every other byte stays. Returns whether it changed. */
export function writeHook(path: string, listenerFile: string | undefined, stateFolder: string): boolean {
  // One character a byte, so that any encoding survives.
  const before = existsSync(path) ? readFileSync(path, 'latin1') : undefined;
  if (before?.includes('\0'))
    throw new Failure('bad_file', `${path} is UTF-16, which Python cannot run.`, 'Save it as UTF-8.');
  const theirs = before?.replace(BLOCK, '') ?? '';
  const newline = theirs.includes('\r\n') ? '\r\n' : '\n';
  const after = listenerFile ? [...(theirs ? [theirs] : []), ...block(listenerFile)].join(newline) : theirs;
  if (after === (before ?? '')) return false;
  try {
    if (before)
      replaceFile(join(stateFolder, 'backups', `${Date.now()}-${basename(path)}.txt`), Buffer.from(before, 'latin1'));
    mkdirSync(dirname(path), { recursive: true });
    if (after) writeFileSync(path, after, 'latin1');
    else rmSync(path);
    if (listFolder(dirname(path)).length === 0) rmdirSync(dirname(path));
  } catch (error) {
    throw new Failure(
      'write_failed',
      `Cannot change ${path}: ${messageOf(error)}`,
      'It may be locked, or need an administrator.',
    );
  }
  return true;
}
