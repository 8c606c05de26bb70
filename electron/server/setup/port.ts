import { setTimeout as sleep } from 'node:timers/promises';
import type { PortStatus } from '../../../shared/setup';
import type { Backlot } from '../backlot';
import type { Call } from '../calls/call';
import { askEditor } from '../calls/editor-call';
import { Failure } from '../calls/failure';
import { type EditorRecord, nameOf } from '../editors/record';
import { parsePort } from '../state/config';
import { pinnedPort } from '../state/settings';
import { portHolder } from './port-holder';
import { saveSetting } from './save-setting';

const MOVE_MS = 10_000;

async function holderOf(port: number, { editors, config }: Backlot): Promise<PortStatus['holder']> {
  const editor = (await editors.running()).editors.find((other) => other.port === port);
  return editor ? { name: nameOf(editor), pid: editor.pid, editor: editor.id } : portHolder(port, config.platform);
}

export function describeHolder({ name, pid }: NonNullable<PortStatus['holder']>): string {
  return pid ? `${name} (process ${pid})` : name;
}

export async function portStatus(backlot: Backlot): Promise<PortStatus> {
  const pinned = pinnedPort(backlot.config);
  const fromEnvironment = Boolean(parsePort(backlot.config.env.UEFN_MCP_PORT ?? ''));
  return { pinned, fromEnvironment, holder: pinned ? await holderOf(pinned, backlot) : undefined };
}

async function move(editor: EditorRecord, port: number, call: Call): Promise<boolean> {
  const { records } = call.backlot.editors;
  try {
    await askEditor(call, editor, { operation: 'setup.port.listen_again', waitMs: MOVE_MS });
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
  for (const end = Date.now() + MOVE_MS; Date.now() < end; await sleep(20)) {
    records.expire(editor.id);
    if (records.list().some((record) => record.id === editor.id && record.port === port)) return true;
  }
  return false;
}

/** Pins the listener's port, or with none lets it choose. A running listener moves there, if it is clear which. */
export async function pinPort(port: number | undefined, call: Call): Promise<PortStatus & { note?: string }> {
  const { backlot, agent, reserved } = call;
  if ((await portStatus(backlot)).fromEnvironment)
    throw new Failure('port_from_environment', 'UEFN_MCP_PORT is set, and wins.', 'Change or unset that variable.');
  const holder = port ? await holderOf(port, backlot) : undefined;
  if (holder && !holder.editor)
    throw new Failure('port_taken', `Port ${port} is held by ${describeHolder(holder)}.`, 'Choose another port.');
  const named = reserved._editor;
  const running = named
    ? [await backlot.editors.choose(agent, { named })]
    : (await backlot.editors.running()).editors.filter(({ pinned }) => !pinned);
  saveSetting(backlot.config, ['port'], port);
  const [editor, second] = port && !holder ? running : [];
  let note: string | undefined;
  if (second) note = 'Several editors are running, so none was moved. The next listener to start takes the port.';
  else if (editor && port && !(await move(editor, port, call)))
    note = `${nameOf(editor)} is still on port ${editor.port}. It may be busy, or have a UEFN_MCP_PORT of its own.`;
  return { ...(await portStatus(backlot)), note };
}
