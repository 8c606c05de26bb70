import { open } from 'node:fs/promises';
import { Failure } from '../calls/failure';
import { errorCode, messageOf } from '../state/files';

/** How far from its end a log is searched. */
export const TAIL_BYTES = 32 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;
const MAX_LINE_BYTES = 1024 * 1024;

export interface Reach {
  /** The offset before which nothing is read. */
  from?: number;
  maxBytes?: number;
  /** Lines without this text may be left out, which spares decoding them. */
  holding?: string;
}

/** Gives lines to `visit`, last first, until it returns true. Resolves to whether `maxBytes` cut the search short. */
export async function readBackwards(
  path: string,
  visit: (line: string) => boolean,
  { from = 0, maxBytes = TAIL_BYTES, holding = '' }: Reach = {},
): Promise<boolean> {
  const file = await open(path).catch((error) => {
    throw unreadable(path, error);
  });
  try {
    const stats = await file.stat();
    if (!stats.isFile())
      throw new Failure('not_found', `${path} is not a file.`, 'Pass log_path: the log file itself.');
    const floor = Math.max(from, stats.size - maxBytes);
    const decoder = new TextDecoder();
    let partial = Buffer.alloc(0);
    for (let end = stats.size; end > floor; end -= CHUNK_BYTES) {
      const start = Math.max(floor, end - CHUNK_BYTES);
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
      const bytes = Buffer.concat([buffer.subarray(0, bytesRead), partial]);
      // The first line may begin in the chunk before this one.
      const whole = start === from ? 0 : bytes.indexOf(10) + 1 || bytes.length;
      partial = bytes.subarray(0, Math.min(whole, MAX_LINE_BYTES));
      if (!bytes.includes(holding, whole)) continue;
      const text = decoder.decode(bytes.subarray(whole));
      if (start === 0 && /^\uFFFD\uFFFD.?\0/s.test(text)) {
        throw new Failure(
          'bad_encoding',
          `${path} is not UTF-8 text.`,
          "Use the editor's own log, or save it as UTF-8.",
        );
      }
      for (const line of text.split(/[\r\n]+/).reverse()) if (line && visit(line)) return false;
    }
    return floor > from;
  } finally {
    await file.close();
  }
}

function unreadable(path: string, error: unknown): Failure {
  return errorCode(error) === 'ENOENT'
    ? new Failure('not_found', `There is no log at ${path}.`, 'Start the editor, or pass log_path.')
    : new Failure('file_locked', `Cannot read the log: ${messageOf(error)}`, 'Pass log_path: a copy that can be read.');
}
