import type { PanelEvent, Write } from '../../shared/activity';
import { addRows, useActivity } from '../activity/store';
import { refreshAfter } from './editor-reads';
import { noteWrites } from './outline';
import { setEditors, useServer } from './server';
import { queries } from './tools';

const RETRY_MS = 2000;

function follow(writes: Write[]): void {
  const lasting = writes.filter(({ targets }) => !targets?.every((target) => target === 'viewport'));
  noteWrites(lasting);
  void refreshAfter(lasting);
}

function handle(event: PanelEvent): void {
  if (event.type === 'hello') {
    useServer.setState({ connection: 'connected', version: event.version });
    void queries.invalidateQueries(undefined, { cancelRefetch: false });
  } else if (event.type === 'editors') setEditors(event.editors);
  else if (event.type === 'permission') useServer.setState({ mode: event.mode, waiting: event.waiting });
  else if (event.type === 'rows') addRows(event.rows);
  else if (event.type === 'writes') follow(event.writes);
  else useActivity.setState({ caughtUp: true });
}

/** Keeps the stores current, through restarts of the server. */
export function followServer(): void {
  const source = new EventSource('api/events');
  source.onmessage = ({ data }) => handle(JSON.parse(data));
  source.onerror = () => {
    // The browser retries a lost connection by itself, but gives up on one that is turned away.
    const refused = source.readyState === EventSource.CLOSED;
    useServer.setState({ connection: refused ? 'refused' : 'lost', editors: undefined, waiting: [] });
    if (refused) setTimeout(followServer, RETRY_MS);
  };
}
