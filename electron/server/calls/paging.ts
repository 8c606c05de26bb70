import { type Fields, isFields, type Reply } from '../../../shared/reply';

export const PAGE_BYTES = 10_000;
export const LARGE_PAGE_BYTES = 32_000;
/** Room for `page` and `nextCursor`. */
const FOOTER_BYTES = 200;

/** A reply cut open at its longest list or text, which is then given out in slices. */
export interface Paged {
  /** The reply, with nothing at `path`. */
  frame: Fields;
  path: string[];
  content: unknown[] | string;
}

export function byteSize(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? '');
}

function withValue(root: Fields, [key, ...rest]: string[], value: unknown): Fields {
  return { ...root, [key as string]: rest.length ? withValue(root[key as string] as Fields, rest, value) : value };
}

function* candidates(node: Fields, path: string[]): Generator<Omit<Paged, 'frame'>> {
  for (const [key, value] of Object.entries(node)) {
    if (Array.isArray(value) || typeof value === 'string') yield { path: [...path, key], content: value };
    else if (isFields(value) && path.length < 3) yield* candidates(value, [...path, key]);
  }
}

function fits(paged: Paged, budget: number): boolean {
  const room = budget - FOOTER_BYTES - byteSize(paged.frame) - byteSize(paged.path);
  if (typeof paged.content === 'string') return room >= budget / 4;
  return (
    room > 0 && paged.content.every((row) => (JSON.stringify(row) ?? '').length * 3 < room || byteSize(row) < room)
  );
}

/** Chooses what to page. Failing a list or a text that will do, the pages are slices of the reply's own JSON. */
export function cutOpen(reply: Reply, text: string, budget: number): Paged {
  const all = [...candidates(reply, [])].sort((a, b) => b.content.length - a.content.length);
  const longest = [
    all.find(({ content }) => Array.isArray(content)),
    all.find(({ content }) => !Array.isArray(content)),
  ];
  for (const candidate of longest) {
    const paged = candidate && { ...candidate, frame: withValue(reply, candidate.path, null) };
    if (paged && fits(paged, budget)) return paged;
  }
  const brief = (words: string): string => words.slice(0, 500).toWellFormed();
  const { error } = reply as Reply & { ok: false };
  const core = error && {
    code: error.code,
    message: brief(error.message),
    fix: brief(error.fix),
    outcome: error.outcome,
  };
  const note = 'The reply is too large for one page. Join `json` from every page to get it, or narrow it with _select.';
  return { frame: { ok: reply.ok, error: core, note }, path: ['json'], content: text };
}

function textEnd(text: string, from: number, room: number): number {
  let end = Math.min(text.length, from + room);
  for (let size = byteSize(text.slice(from, end)); size > room; size = byteSize(text.slice(from, end))) {
    end = from + Math.floor(((end - from) * room) / size);
  }
  const splitsPair = end < text.length && /[\ud800-\udbff]/.test(text[end - 1] ?? '');
  return splitsPair ? end - 1 : end;
}

function listEnd(rows: unknown[], from: number, room: number, maxRows: number): number {
  let end = from;
  for (let used = 0; end < rows.length && end - from < maxRows; end++) {
    used += byteSize(rows[end] ?? null) + 1;
    if (used > room && end > from) break;
  }
  return end;
}

export function slicePage(
  { frame, path, content }: Paged,
  from: number,
  budget: number,
  maxRows: number,
  cursorAt: (offset: number) => string,
): Fields {
  const room = budget - FOOTER_BYTES - byteSize(frame) - byteSize(path);
  const to = typeof content === 'string' ? textEnd(content, from, room) : listEnd(content, from, room, maxRows);
  return {
    ...withValue(frame, path, content.slice(from, to)),
    page: { of: path.join('.'), from, to, length: content.length },
    nextCursor: to < content.length ? cursorAt(to) : undefined,
  };
}
