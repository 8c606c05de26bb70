import { Hono } from 'hono';
import type { ServerState } from '../../../shared/server';
import type { Backlot } from '../backlot';
import { VERSION } from '../state/config';
import { ServerLog } from './server-log';

/** The process that serves the panel. An agent's own server is its client's to restart, so these are no tools. */
export function serverRoutes({ config, secrets, running }: Backlot, restart: () => void): Hono {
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
  routes.post('/restart', async (c) => {
    if (running.count > 0 && !(await c.req.json()).regardless) return c.text('Calls are running.', 409);
    log.note('Restarting, as asked in the panel.');
    setImmediate(restart);
    return c.body(null, 204);
  });
  return routes;
}
