import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

const CHUNK_BYTES = 256 * 1024;
const MAX_LINE_CHARS = 4000;

/** Reads a log as another process writes it. */
export class LogFollower {
  private readonly decoder = new StringDecoder('utf8');
  private readonly chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  private partial = '';

  constructor(
    private readonly path: string,
    private offset = 0,
  ) {}

  /** The lines that are new and not empty. A last line with no end counts only once the writer has finished. */
  *lines(hasFinished = false): Generator<string> {
    for (let text = this.next(); text !== undefined; text = this.next()) {
      const lines = (this.partial + text).split(/[\r\n]+/);
      this.partial = (lines.pop() ?? '').slice(0, MAX_LINE_CHARS);
      for (const line of lines)
        if (line)
          yield line
            .slice(0, MAX_LINE_CHARS)
            .replace(/^\uFEFF/, '')
            .toWellFormed();
    }
    if (hasFinished && this.partial) yield this.partial.toWellFormed();
    if (hasFinished) this.partial = '';
  }

  private next(): string | undefined {
    if (!existsSync(this.path)) return undefined;
    const file = openSync(this.path, 'r');
    try {
      const count = readSync(file, this.chunk, 0, CHUNK_BYTES, this.offset);
      this.offset += count;
      return count ? this.decoder.write(this.chunk.subarray(0, count)) : undefined;
    } finally {
      closeSync(file);
    }
  }
}
