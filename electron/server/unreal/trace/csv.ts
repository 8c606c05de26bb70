import { createReadStream } from 'node:fs';

const FIELD = /,(?:"((?:[^"]|"")*)"|([^,]*))/g;

function fieldsOf(line: string): string[] {
  if (!line.includes('"')) return line.split(',');
  return [...`,${line}`.matchAll(FIELD)].map(([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? plain ?? '');
}

/** Finds a column by its name in any case. It is -1 where there is none. */
export type Columns = (name: string) => number;

interface Options {
  onBytes?(read: number): void;
  /** Rows without this text are left out, which spares splitting them. */
  holding?: string;
}

/**
 * Streams a table of any size. `begin` gets the columns and returns what takes each row, or nothing to stop there.
 * Insights quotes few rows, and splitting the rest is several times faster than a general CSV parser.
 */
export async function readTable(
  path: string,
  begin: (column: Columns) => ((row: string[]) => void) | undefined,
  { onBytes, holding = '' }: Options = {},
): Promise<void> {
  const stream = createReadStream(path, 'utf8');
  let take: ((row: string[]) => void) | undefined;
  let rest = '';
  const read = (line: string): boolean => {
    if (take) {
      if (line !== '' && line.includes(holding)) take(fieldsOf(line));
      return true;
    }
    const names = fieldsOf(line.trim()).map((name) => name.trim().toLowerCase());
    take = begin((name) => names.indexOf(name.toLowerCase()));
    return take !== undefined;
  };
  for await (const chunk of stream) {
    const text: string = rest + chunk;
    let from = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', from)) {
      if (!read(text.slice(from, text.charCodeAt(end - 1) === 13 ? end - 1 : end))) return;
      from = end + 1;
    }
    // No row is this long, so such a file is not a table.
    rest = text.slice(from, from + 65_536);
    onBytes?.(stream.bytesRead);
  }
  if (rest || !take) read(rest.trimEnd());
}
