import { Hono } from 'hono';
import type { Backlot } from '../backlot';

/** The parts of set-up that are a person's alone. */
export function setupRoutes(_backlot: Backlot): Hono {
  return new Hono();
}
