import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { Failure } from '../calls/failure';
import { errorCode, messageOf } from '../state/files';

/** A file's text, with what it takes to write the very same bytes back. */
export interface Stored {
  text: string;
  bom: string;
  /** Latin-1 stands for any older code page: it shows other scripts wrongly, but changes no byte. */
  encoding: 'utf8' | 'utf16le' | 'latin1';
}

/** Unreal saves a file as UTF-16 once it holds anything but ASCII, and Visual Studio in the system's code page. */
export function decode(bytes: Buffer): Stored {
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : isUtf8(bytes) ? 'utf8' : 'latin1';
  const whole = bytes.toString(encoding);
  const bom = /^(\uFEFF|\xEF\xBB\xBF)?/.exec(whole)?.[0] ?? '';
  return { text: whole.slice(bom.length), bom, encoding };
}

export function encode({ text, bom, encoding }: Stored): Buffer {
  return Buffer.from(bom + text, encoding);
}

export function readBytes(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw new Failure('file_locked', `Cannot read ${path}: ${messageOf(error)}`, 'Close the program that holds it.');
  }
}

export function readStored(path: string): Stored | undefined {
  const bytes = readBytes(path);
  const stored = bytes && decode(bytes);
  if (!stored?.text.includes('\0')) return stored;
  throw new Failure('bad_encoding', `${path} is not text in an encoding that Unreal saves.`, 'Save it as UTF-8.');
}
