import { lstatSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { Failure } from '../calls/failure';
import { leftAlone, lineAt } from '../setup/formats/format';
import { backUp, openUserFile, saveUserFile, type UserFile } from '../setup/user-file';
import { listFolder, messageOf } from '../state/files';

const BEGIN = '# Backlot: start its listener.';
const END = '# Backlot: end';
const BOM = '\xef\xbb\xbf';
/** Only whole lines at the margin, and never from one block's first line to another's last. */
const BLOCK = new RegExp(`(\\r?\\n)?(?<=^|^${BOM}|\\n)${BEGIN}(?:(?!${BEGIN})[^])*?\\n${END}[ \\t]*(?:\\r?\\n|$)`, 'g');

/** A Python string in plain ASCII, whatever the path holds and however the file is encoded. */
export function pythonLiteral(text: string): string {
  const escaped = (character: string): string =>
    `\\U${(character.codePointAt(0) as number).toString(16).padStart(8, '0')}`;
  return `"${text.replace(/[^ -~]|["\\]/gu, (character) => (character === '\\' ? '\\\\' : escaped(character)))}"`;
}

function block(listenerFile: string): string[] {
  return [
    `${BEGIN} setup_listener removes this block.`,
    'try:',
    '    import os as _os',
    `    with open(${pythonLiteral(listenerFile)}, encoding="utf-8") as _file:`,
    // Only once the file has opened: on a teammate's computer this folder is the wrong one.
    `        _os.environ.setdefault("BACKLOT_HOME", ${pythonLiteral(dirname(listenerFile))})`,
    '        _os.environ["BACKLOT_AUTOSTART"] = "1"',
    '        exec(compile(_file.read(), "uefn_listener", "exec"), {})',
    'except Exception as _error:',
    '    print("Backlot did not start:", _error)',
    END,
    '',
  ];
}

export function hasHook(path: string): boolean {
  return (openUserFile(path).bytes?.toString('latin1') ?? '').search(BLOCK) >= 0;
}

function removeFile(file: UserFile, stateFolder: string): void {
  const folder = dirname(file.path);
  try {
    backUp(file, stateFolder);
    rmSync(file.path);
    if (listFolder(folder).length === 0) rmdirSync(folder);
  } catch (error) {
    const fix = 'It may be locked, or need an administrator.';
    throw new Failure('write_failed', `Cannot remove ${file.path}: ${messageOf(error)}`, fix);
  }
}

/** Where an edited block ends cannot be known, and a guess could take the user's code with it. */
function refuseEditedBlock(text: string, path: string): void {
  const at = text.replace(BLOCK, (block) => ' '.repeat(block.length)).indexOf(BEGIN);
  if (at < 0) return;
  const cause = `Backlot's block on line ${lineAt(text, at)} has been edited`;
  throw leftAlone(path, cause, 'Delete that block by hand and try again.');
}

/** Adds our block to an init_unreal.py, or with no listener takes it out. Every other byte stays. Returns whether it changed. */
export function writeHook(path: string, listenerFile: string | undefined, stateFolder: string): boolean {
  const file = openUserFile(path);
  // One character a byte, so that any encoding survives.
  const before = file.bytes?.toString('latin1') ?? '';
  if (before.includes('\0'))
    throw new Failure('bad_file', `${path} is UTF-16, which Python cannot run.`, 'Save it as UTF-8.');
  refuseEditedBlock(before, path);
  // Lines may have been added after the block, and must not join the line before it.
  const theirs = before.replace(BLOCK, (match, lead = '', at: number) =>
    at + match.length < before.length && before[at - 1] !== '\n' ? lead : '',
  );
  const newline = before.includes('\r\n') ? '\r\n' : '\n';
  const ours = listenerFile && block(listenerFile).join(newline);
  if (ours && before.includes(ours)) return false;
  const after = ours ? [...(theirs ? [theirs] : []), ours].join(newline) : theirs;
  if (after === before) return false;
  // Deleting a link would leave the block in the file that it leads to.
  if (after.replace(BOM, '') || lstatSync(path).isSymbolicLink())
    saveUserFile(file, Buffer.from(after, 'latin1'), stateFolder);
  else removeFile(file, stateFolder);
  return true;
}
