export interface Head {
  status: number;
  headers: Map<string, string>;
}

export interface ResponseEvents {
  /** A whole body, or one chunk of a chunked one. */
  part(head: Head, data: Buffer): void;
  end(head: Head): void;
}

const MAX_HEAD_BYTES = 16 * 1024;
const LINE_FEED = 10;

function parseHead(text: string): Head {
  const [statusLine = '', ...lines] = text.split('\r\n');
  const headers = new Map<string, string>();
  for (const line of lines) {
    const colon = line.indexOf(':');
    headers.set(line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim());
  }
  return { status: Number(statusLine.slice(9, 12)), headers };
}

/**
 * Splits a stream of pipelined HTTP responses. Node's own client can neither pipeline nor promise that a request
 * uses the very connection whose peer has proved itself. `push` throws on anything malformed.
 */
export class ResponseReader {
  /** The largest part that is accepted. Low until the peer is known. */
  maxPartBytes = 64 * 1024;
  private pieces: Buffer[] = [];
  private size = 0;
  private needed = 1;
  private head: Head | undefined;
  /** Nearly every response has the same head as the one before. */
  private previous: { bytes: Buffer; head: Head } | undefined;

  constructor(private readonly events: ResponseEvents) {}

  push(data: Buffer): void {
    this.pieces.push(data);
    this.size += data.length;
    // Joining only once enough has come keeps a large result linear in its size.
    if (this.size < this.needed) return;
    let rest = this.pieces.length === 1 ? data : Buffer.concat(this.pieces);
    for (let used = this.take(rest); used > 0; used = this.take(rest)) rest = rest.subarray(used);
    this.pieces = rest.length ? [rest] : [];
    this.size = rest.length;
  }

  /** Returns the bytes that it used, or 0 when it needs more. */
  private take(data: Buffer): number {
    this.needed = data.length + 1;
    const { head } = this;
    if (!head) return this.takeHead(data);
    const chunked = head.headers.has('transfer-encoding');
    let start = 0;
    let length = Number(head.headers.get('content-length'));
    if (chunked) {
      start = this.lineEnd(data, LINE_FEED);
      if (!start) return 0;
      length = Number(`0x${data.toString('latin1', 0, start - 2)}`);
    }
    if (!(Number.isInteger(length) && length >= 0 && length <= this.maxPartBytes)) throw new Error('Bad length');
    const end = start + length + (chunked ? 2 : 0);
    if (data.length < end) {
      this.needed = end;
      return 0;
    }
    if (length) this.events.part(head, data.subarray(start, start + length));
    if (!chunked || !length) this.finish(head);
    return end;
  }

  private takeHead(data: Buffer): number {
    const known = this.previous?.bytes;
    if (!known || data.length < known.length || known.compare(data, 0, known.length) !== 0) {
      if (!'HTTP/1.'.startsWith(data.toString('latin1', 0, 7))) throw new Error('Not HTTP');
      const end = this.lineEnd(data, '\r\n\r\n');
      if (!end) return 0;
      this.previous = {
        bytes: Buffer.from(data.subarray(0, end)),
        head: parseHead(data.toString('latin1', 0, end - 4)),
      };
    }
    const { bytes, head } = this.previous as { bytes: Buffer; head: Head };
    this.head = head;
    if (!head.headers.has('transfer-encoding') && !Number(head.headers.get('content-length'))) this.finish(head);
    return bytes.length;
  }

  private lineEnd(data: Buffer, mark: string | number): number {
    const at = data.indexOf(mark);
    if (at < 0 && data.length > MAX_HEAD_BYTES) throw new Error('Line too long');
    return at < 0 ? 0 : at + (typeof mark === 'string' ? mark.length : 1);
  }

  private finish(head: Head): void {
    this.head = undefined;
    this.events.end(head);
  }
}
