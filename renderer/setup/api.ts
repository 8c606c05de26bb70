import type { ErrorBody, Fields } from '../../shared/reply';
import { succeeded } from '../state/tools';

const NO_SERVER: ErrorBody = {
  code: 'no_server',
  message: 'The server did not answer.',
  fix: 'Try again once it is back.',
  outcome: 'unknown',
};

/** For what is no tool: secrets, and what only the wizard needs. It rejects with an `ErrorBody`. */
export function askSetup<T>(name: string, args: Fields = {}): Promise<T> {
  const reply = fetch(`api/setup/${name}`, { method: 'POST', body: JSON.stringify(args) })
    .then((response) => response.json())
    .catch(() => ({ ok: false, error: NO_SERVER }));
  return succeeded<T>(reply);
}
