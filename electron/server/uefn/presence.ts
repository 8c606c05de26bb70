import type { Fields } from '../../../shared/reply';
import type { Backlot } from '../backlot';
import { uefnIsOpen, type Windows } from './install';
import { nextStepForListener } from './start';

export async function uefnPresence(backlot: Backlot, windows: Windows): Promise<Fields> {
  if (windows.config.platform !== 'win32') return { state: 'unsupported' };
  if ((await backlot.editors.running()).editors.some(({ kind }) => kind === 'uefn')) return { state: 'connected' };
  if (!(await uefnIsOpen(windows))) return { state: 'closed' };
  const listener_file = backlot.launcher.installListener();
  return { state: 'waiting_for_listener', listener_file, next: nextStepForListener(backlot) };
}
