import { appendFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Config } from '../state/config';
import { makePrivateFolder, OWNER_ONLY, readText, replaceFile } from '../state/files';
import type { Secrets } from '../state/secrets';

const KEPT_LINES = 200;

/** The starts, warnings and crashes of the panel's server, in a file, so that its successor can show why it ended. */
export class ServerLog {
  private readonly path: string;

  constructor(
    config: Config,
    private readonly secrets: Secrets,
  ) {
    this.path = join(config.stateFolder, 'logs', 'server.log');
    const { warn, warnings } = config;
    for (const message of warnings) this.note(message);
    config.warn = (message) => {
      if (!warnings.has(message)) this.note(message);
      warn(message);
    };
    process.on('uncaughtExceptionMonitor', (error) => this.note(`Crashed: ${error.stack ?? error}`));
  }

  note(message: string): void {
    try {
      makePrivateFolder(dirname(this.path));
      appendFileSync(this.path, `${new Date().toLocaleString('sv')} ${this.secrets.conceal(message)}\n`, {
        mode: OWNER_ONLY,
      });
      const lines = this.text().split('\n');
      if (lines.length > 2 * KEPT_LINES) replaceFile(this.path, lines.slice(-KEPT_LINES).join('\n'));
    } catch {
      // Warnings and crashes go to stderr too.
    }
  }

  text(): string {
    return readText(this.path) ?? '';
  }
}
