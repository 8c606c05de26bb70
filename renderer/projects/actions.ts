import type { ErrorBody, Fields } from '../../shared/reply';
import { useAction } from '../state/tools';

interface JobAction {
  /** Resolves to the reply, or to nothing after a failure. */
  start(tool: string, args: Fields): Promise<Fields | undefined>;
  /** The tool whose call is under way. */
  pending: string | undefined;
  problem: ErrorBody | undefined;
}

/** A job tells of its own failure in its row, so `problem` is only for a call that started none. */
export function useJobAction(): JobAction {
  const { mutateAsync, isPending, variables, error } = useAction();
  const hasRow = error?.job !== undefined && !['project_busy', 'still_running'].includes(error.code);
  return {
    start: (tool, args) => mutateAsync([tool, args]).catch(() => undefined),
    pending: isPending ? variables[0] : undefined,
    problem: hasRow ? undefined : (error ?? undefined),
  };
}
