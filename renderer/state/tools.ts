import {
  QueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import type { ErrorBody, Fields, Reply } from '../../shared/reply';
import { callTool } from './api';

// The server is on this computer, so the browser's idea of being offline does not apply. The server does the retrying.
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});

// By itself it notices only a page that was hidden, and the editor is often beside this one.
addEventListener('focus', () => void queries.invalidateQueries(undefined, { cancelRefetch: false }));

/** The reply, or its `ErrorBody` as a rejection. */
export async function succeeded<T>(pending: Promise<Reply>): Promise<T> {
  const reply = await pending;
  if (reply.ok) return reply as T;
  throw reply.error;
}

export type ReadOptions<T> = Omit<UseQueryOptions<T, ErrorBody>, 'queryKey'>;

/** A read tool's reply. It is fetched again when the window regains focus, and after the server restarts. */
export function useRead<T>(name: string, args: Fields = {}, options?: ReadOptions<T>): UseQueryResult<T, ErrorBody> {
  return useQuery({
    queryKey: [name, args],
    queryFn: ({ signal }) => succeeded<T>(callTool(name, args, 'read', signal)),
    ...options,
  });
}

/** Something that the person does. It is logged, and every read on screen is refreshed after it. */
export function useAction<T = Fields>(): UseMutationResult<T, ErrorBody, [name: string, args?: Fields]> {
  return useMutation({
    mutationFn: ([name, args]) => succeeded<T>(callTool(name, args)),
    onSettled: () => void queries.invalidateQueries(),
  });
}
