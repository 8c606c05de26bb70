import type { ServerResponse } from 'node:http';
import type { ActivityDetail, PanelEvent, Write } from '../../../shared/activity';
import { rowOf } from '../activity/format';
import { ActivityTail } from '../activity/tail';
import type { Backlot } from '../backlot';
import { VERSION } from '../state/config';
import { messageOf } from '../state/files';

const EDITOR_POLL_MS = 300;
const PERMISSION_POLL_MS = 100;
/** A page that has stopped reading is dropped. It starts afresh when it wakes. */
const MAX_BACKLOG_BYTES = 64 * 1024 * 1024;

const MAX_TARGETS = 10_000;

function writeOf({ editor, agent, effect, outcome, changes }: ActivityDetail): Write[] {
  if (!editor || effect === 'read' || outcome === 'running' || outcome === 'not_run') return [];
  const targets = changes && [...new Set(changes.map(({ target }) => target))];
  return [{ editor, agent, targets: targets && targets.length <= MAX_TARGETS ? targets : undefined }];
}

/** Server-sent events for one open panel: the activity so far, then changes to it, the editors and approvals. */
export function streamEvents(backlot: Backlot, response: ServerResponse): void {
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' });
  response.write('retry: 500\n\n');
  const send = (event: PanelEvent): void => {
    if (response.writableLength > MAX_BACKLOG_BYTES) response.destroy();
    else response.write(`data: ${JSON.stringify(event)}\n\n`);
  };
  const report = (error: unknown): void =>
    backlot.config.warn(`The panel cannot read the state folder: ${messageOf(error)}`);

  const shown = new Map<string, string>();
  const sendIfChanged = (event: PanelEvent): void => {
    const current = JSON.stringify(event);
    if (current !== shown.get(event.type)) send(event);
    shown.set(event.type, current);
  };
  const sendEditors = async (): Promise<void> =>
    sendIfChanged({ type: 'editors', editors: (await backlot.editors.survey()).editors });
  const sendPermission = async (): Promise<void> => {
    sendIfChanged({ type: 'permission', mode: backlot.mode.get(), waiting: backlot.approvals.waiting() });
    backlot.approvals.notePanelOpen();
  };
  let isLive = false;
  const tail = new ActivityTail(backlot.history.folder, backlot.config.platform, (calls) => {
    send({ type: 'rows', rows: calls.map(rowOf) });
    const writes = isLive ? calls.flatMap(writeOf) : [];
    if (writes.length) send({ type: 'writes', writes });
  });
  const timers = [
    setInterval(() => sendEditors().catch(report), EDITOR_POLL_MS),
    setInterval(() => sendPermission().catch(report), PERMISSION_POLL_MS),
  ];
  response.once('close', () => {
    for (const timer of timers) clearInterval(timer);
    tail.close();
    try {
      backlot.approvals.notePanelClosed();
    } catch (error) {
      report(error);
    }
  });
  send({ type: 'hello', version: VERSION });
  sendEditors().catch(report);
  sendPermission().catch(report);
  tail
    .start()
    .catch(report)
    .then(() => {
      isLive = true;
      send({ type: 'caught_up' });
    });
}
