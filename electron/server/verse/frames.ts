import { type Fields, isFields } from '../../../shared/reply';

const MAX_HEADER_BYTES = 1024;
const MAX_BODY_BYTES = 64 * 1024 * 1024;

export function encodeFrame(message: Fields): string {
  const json = JSON.stringify(message);
  return `Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}`;
}

/** Cuts the workflow server's stream into messages. It throws on anything else. */
export class FrameReader {
  private pending = Buffer.alloc(0);

  push(chunk: Buffer): Fields[] {
    this.pending = Buffer.concat([this.pending, chunk]);
    const messages: Fields[] = [];
    for (;;) {
      const headerEnd = this.pending.indexOf('\r\n\r\n');
      if (headerEnd < 0 && this.pending.length <= MAX_HEADER_BYTES) return messages;
      const length = Number(/^Content-Length: *(\d+)/i.exec(this.pending.toString('latin1', 0, headerEnd))?.[1]);
      if (!(length <= MAX_BODY_BYTES)) throw new Error('a message did not start with a usable Content-Length');
      const end = headerEnd + 4 + length;
      if (this.pending.length < end) return messages;
      const message: unknown = JSON.parse(this.pending.toString('utf8', headerEnd + 4, end));
      if (isFields(message)) messages.push(message);
      this.pending = this.pending.subarray(end);
    }
  }
}
