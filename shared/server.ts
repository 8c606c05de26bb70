/** The process that serves the panel. */
export interface ServerState {
  pid: number;
  /** In milliseconds since 1970. */
  started: number;
  /** In bytes. */
  memory: number;
  stateFolder: string;
  /** Its last lines, with those of earlier runs. */
  log: string;
}
