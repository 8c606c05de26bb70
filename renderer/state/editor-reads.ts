import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Write } from '../../shared/activity';
import type { EditorSummary } from '../../shared/editors';
import type { ErrorBody, Fields } from '../../shared/reply';
import { rowById } from '../activity/store';
import { useServer } from './server';
import { queries, type ReadOptions, useRead } from './tools';

/** Refreshing gets about a fifth of the time, however fast agents write. */
const REST_FACTOR = 4;
const MIN_REST_MS = 100;
const MAX_REST_MS = 2000;

/** The panel's own reads are in no row, and may take as long as they need. */
export function isResponsive(editor: EditorSummary | undefined): boolean {
  return editor !== undefined && editor.state !== 'blocked' && !rowById(editor.running?.request.split('.')[0]);
}

/** A read from one editor, which follows every write to it. */
export function useEditorRead<T>(
  _editor: string,
  name: string,
  args: Fields = {},
  { enabled = true, ...options }: ReadOptions<T> = {},
): UseQueryResult<T, ErrorBody> {
  const responds = useServer(({ editors }) => isResponsive(editors?.find(({ id }) => id === _editor)));
  // A browser has six connections, and reads that wait for a busy editor must not keep Cancel from getting one.
  useEffect(() => {
    if (!responds) void queries.cancelQueries({ queryKey: [name, { _editor }] });
  }, [responds, name, _editor]);
  return useRead<T>(name, { ...args, _editor }, { ...options, enabled: responds && enabled });
}

export function pause(ms: number): Promise<void> {
  return new Promise((done) => setTimeout(done, ms));
}

const written = new Set<string>();
let isRefreshing = false;

export async function refreshAfter(writes: Write[]): Promise<void> {
  for (const { editor } of writes) written.add(editor);
  if (isRefreshing) return;
  isRefreshing = true;
  while (written.size > 0) {
    const [editors, began] = [[...written], performance.now()];
    written.clear();
    await queries.invalidateQueries({
      predicate: ({ queryKey: [, args] }) => editors.includes((args as Fields | undefined)?._editor as string),
    });
    await pause(Math.min(Math.max(MIN_REST_MS, (performance.now() - began) * REST_FACTOR), MAX_REST_MS));
  }
  isRefreshing = false;
}
