import type { CodedTrouble } from '../../../shared/setup';
import { describeError } from '../calls/failure';

/** An error as a finding: set-up reports what is broken, and carries on. */
export function troubleOf(error: unknown): CodedTrouble {
  const { code, message, fix } = describeError(error, 'not_run');
  return { code, message, fix };
}
