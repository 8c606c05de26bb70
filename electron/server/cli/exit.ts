import type { Backlot } from '../backlot';

/** Returns a function that ends the process once the server has closed. A live timer or socket must not keep it. */
export function exitCleanly(backlot: Backlot): (code?: number) => void {
  let exiting = false;
  return (code = 0) => {
    if (exiting) return;
    exiting = true;
    // A turn later, so that calls which were just cancelled can log their end.
    setImmediate(() => backlot.close().finally(() => process.exit(code)));
  };
}

export function onStopSignal(stop: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, stop);
}
