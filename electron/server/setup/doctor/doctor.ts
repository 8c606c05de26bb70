import { release } from 'node:os';
import { join } from 'node:path';
import type { Check, Diagnosis } from '../../../../shared/setup-checks';
import type { Backlot } from '../../backlot';
import { type Config, VERSION } from '../../state/config';
import { messageOf, removeQuietly, replaceFile } from '../../state/files';
import { pinnedPort } from '../../state/settings';
import { enabledUpstreams } from '../../upstream/settings';
import { troubleOf } from '../trouble';
import { checkClients } from './clients';
import { checkConnection } from './connection';
import { checkEditors } from './editors';

const area = 'Backlot';

function checkStateFolder({ stateFolder }: Config): Check {
  const trial = join(stateFolder, `doctor-${process.pid}`);
  try {
    replaceFile(trial, '');
    removeQuietly(trial);
    const message = `Backlot ${VERSION} runs on Node ${process.versions.node}, and can write to ${stateFolder}.`;
    return { area, code: 'state_folder', state: 'ok', message };
  } catch (error) {
    const fix = 'Free some space, correct its permissions, or set BACKLOT_HOME to another folder.';
    return {
      area,
      code: 'state_folder',
      state: 'fault',
      message: `Cannot write to ${stateFolder}: ${messageOf(error)}`,
      fix,
    };
  }
}

/** Read afresh, since a server remembers a warning long after its cause is gone. */
function settingsWarnings(config: Config): string[] {
  const found = new Set([...config.warnings].filter((warning) => warning.includes('BACKLOT_')));
  const listening = { ...config, warn: (message: string) => void found.add(message) };
  pinnedPort(listening);
  enabledUpstreams(listening);
  return [...found];
}

async function checkBacklot({ config, mode, editors }: Backlot): Promise<Check[]> {
  const checks = settingsWarnings(config).map(
    (message): Check => ({ area, code: 'setting', state: 'warning', message, fix: 'Correct it, or take it out.' }),
  );
  if (['paused', 'read_only'].includes(mode.get())) {
    const message = `Agents are ${mode.get() === 'paused' ? 'paused' : 'read-only'}.`;
    checks.push({ area, code: 'agent_mode', state: 'warning', message, fix: "Change the mode in the panel's header." });
  }
  if (config.platform === 'linux' && (config.env.WSL_DISTRO_NAME || /microsoft/i.test(release()))) {
    checks.push({
      area,
      code: 'wsl',
      state: (await editors.running()).editors.length > 0 ? 'warning' : 'fault',
      message: 'This Backlot runs inside WSL, which shares neither its loopback nor its home with editors on Windows.',
      fix: 'Install Backlot on Windows, and give the client in WSL the WSL snippet from Setup > Clients.',
    });
  }
  return checks;
}

/** Follows every link from a client's config to the editor's tick. It changes no config and no editor. */
export async function diagnose(backlot: Backlot, byPerson: boolean, project?: string): Promise<Diagnosis> {
  const { config } = backlot;
  const checks = [checkStateFolder(config)];
  const parts: [Check['area'], () => Promise<Check[]>][] = [
    ['Backlot', () => checkBacklot(backlot)],
    ['Clients', () => checkClients(config, byPerson, project)],
    ['Connection', () => checkConnection(backlot)],
    ['Editors', () => checkEditors(backlot)],
  ];
  for (const [area, check] of parts) {
    try {
      checks.push(...(await check()));
    } catch (error) {
      // One broken link must not hide the state of the others.
      checks.push({ area, state: 'fault', ...troubleOf(error) });
    }
  }
  return { healthy: checks.every(({ state }) => state !== 'fault'), checks };
}
