import { Hono } from 'hono';
import type { ServerState } from '../../../shared/server';
import type { Backlot } from '../backlot';
import { VERSION } from '../state/config';
import { ServerLog } from './server-log';

/** The process that serves the panel. An agent's own server is its client's to restart, so these are no tools. */
export function serverRoutes({ config, secrets }: Backlot): Hono {
  const [routes, log, started] = [new Hono(), new ServerLog(config, secrets), Date.now()];
  log.note(`Backlot ${VERSION} started as process ${process.pid}, on Node ${process.versions.node}.`);
  routes.get('/', (c) => {
    const { stateFolder } = config;
    return c.json<ServerState>({
      pid: process.pid,
      started,
      memory: process.memoryUsage.rss(),
      stateFolder,
      log: log.text().trimEnd(),
    });
  });
  return routes;
}
