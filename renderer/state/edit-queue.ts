import type { ErrorBody } from '../../shared/reply';

export const EDIT_FAILED: ErrorBody = {
  code: 'edit_failed',
  message: 'Your last edit was refused, so this was not done.',
  fix: 'Correct it, or try again to go on without it.',
  outcome: 'not_run',
};

const pending = new Set<Promise<ErrorBody | undefined>>();

/** Hand edits run in order, each on what the last one left. Resolves to its error, if it throws one. */
export function queueEdit(edit: () => Promise<unknown>): Promise<ErrorBody | undefined> {
  const ended = Promise.all(pending)
    .then(edit)
    .then(
      () => undefined,
      (error: ErrorBody) => error,
    )
    .finally(() => pending.delete(ended));
  pending.add(ended);
  return ended;
}

/** A click on Save is also what commits the field that was being typed in, and must not overtake it. */
export async function editsWritten(): Promise<boolean> {
  return (await Promise.all(pending)).every((error) => !error);
}
