import type { ClientStatus } from '../../../../shared/setup';
import type { Check } from '../../../../shared/setup-checks';
import type { Config } from '../../state/config';
import { testClient } from '../clients/probe';
import { lastSighting } from '../clients/sightings';
import { clientStatuses } from '../clients/status';
import { findRegistration } from '../journal';
import { troubleOf } from '../trouble';

const area = 'Clients';

async function startCheck(
  config: Config,
  { client, project }: ClientStatus,
  label: string,
  byPerson: boolean,
): Promise<Check> {
  try {
    const { trouble, startMs, reached } = await testClient(config, { client, project }, byPerson);
    if (trouble) return { area, state: 'fault', ...trouble, message: `${label}: ${trouble.message}` };
    const further = reached.length > 0 ? `, and reaches ${reached.join(', ')}` : '';
    return {
      area,
      code: 'entry_starts',
      state: 'ok',
      message: `${label}: its entry starts in ${startMs} ms${further}.`,
    };
  } catch (error) {
    const { code, message, fix } = troubleOf(error);
    return { area, code, state: 'warning', message: `${label}: ${message}`, fix };
  }
}

async function checkClient(config: Config, status: ClientStatus, byPerson: boolean): Promise<Check[]> {
  const { client, project, name, entry, trouble, connectedAt, reload } = status;
  const label = project ? `${name} in ${project}` : name;
  const isUnrelated = entry === 'unreadable' && !findRegistration(config, client, project);
  const checks: Check[] = [];
  if (trouble) {
    checks.push({
      area,
      code: `${entry}_entry`,
      state: entry === 'other' || isUnrelated ? 'warning' : 'fault',
      message: `${label}: ${trouble.message}`,
      fix: trouble.fix,
      repair: entry === 'unreadable' ? undefined : { tool: 'setup_client', args: { client, project } },
    });
  }
  if (entry !== 'current' && entry !== 'other') return checks;
  const message = connectedAt
    ? `${label} has called, in a session of ${new Date(connectedAt).toLocaleString()}.`
    : `${label} has not called since its entry was written.`;
  const called: Check = connectedAt
    ? { area, code: 'connected', state: 'ok', message }
    : { area, code: 'not_connected', state: 'warning', message, fix: `${reload} Then ask it for Backlot's status.` };
  return [...checks, await startCheck(config, status, label, byPerson), called];
}

export async function checkClients(config: Config, byPerson: boolean, project: string | undefined): Promise<Check[]> {
  const checks: Check[] = [];
  // One at a time, so that each start is timed alone.
  for (const status of await clientStatuses(config, project)) {
    if (status.entry !== 'none') checks.push(...(await checkClient(config, status, byPerson)));
  }
  const other = lastSighting(config, 'other');
  if (other) checks.push({ area, code: 'connected', state: 'ok', message: `"${other.name}" has called.` });
  if (checks.length > 0) return checks;
  const fix = 'Add one in Setup, or run: backlot setup --client NAME';
  return [{ area, code: 'no_client', state: 'warning', message: 'No client has an entry for Backlot.', fix }];
}
