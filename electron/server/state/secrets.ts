import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { REDACTED } from '../../../shared/activity';
import { Failure } from '../calls/failure';
import type { Config } from './config';
import { createOnce, readText, replaceFile } from './files';

const REFRESH_MS = 1000;

const newSecret = (): string => randomBytes(32).toString('hex');

/** The listener's token and the two keys of `backlot serve`. */
export class Secrets {
  private readonly known = new Set<string>();
  private refreshed = 0;
  readonly tokenFile: string;

  constructor(private readonly config: Config) {
    this.tokenFile = join(config.userHome, '.uefn_mcp_token');
  }

  /** Read afresh each time, so that a new token needs no restart. */
  token(): string {
    const fromEnv = this.config.env.UEFN_MCP_TOKEN?.trim();
    if (!fromEnv) return this.readOrCreate(this.tokenFile);
    if (!/^[\x20-\x7e]+$/.test(fromEnv)) {
      throw new Failure('bad_token', 'UEFN_MCP_TOKEN holds characters that are not ASCII.', 'Use 64 hex characters.');
    }
    return fromEnv;
  }

  /** Listeners take it up at their next heartbeat, and servers at their next connection. */
  rotateToken(): string {
    if (this.config.env.UEFN_MCP_TOKEN?.trim()) {
      const fix = 'Change that variable, or unset it to use the token file.';
      throw new Failure('token_from_environment', 'The token comes from UEFN_MCP_TOKEN.', fix);
    }
    replaceFile(this.tokenFile, newSecret());
    return this.token();
  }

  key(name: 'panel' | 'mcp'): string {
    return this.readOrCreate(this.keyFile(name));
  }

  /** Blanks every secret of ours in a text. */
  conceal(text: string): string {
    if (Date.now() - this.refreshed > REFRESH_MS) this.refresh();
    let result = text;
    for (const secret of this.known) {
      if (result.includes(secret)) result = result.replaceAll(secret, REDACTED);
    }
    return result;
  }

  private keyFile(name: string): string {
    return join(this.config.stateFolder, `${name}.key`);
  }

  private refresh(): void {
    this.refreshed = Date.now();
    const files = [this.tokenFile, this.keyFile('panel'), this.keyFile('mcp')];
    for (const text of [this.config.env.UEFN_MCP_TOKEN, ...files.map(readText)]) this.remember(text?.trim() ?? '');
  }

  private remember(secret: string): void {
    // Blanking a very short one would eat ordinary words.
    if (secret.length >= 12) this.known.add(secret).add(secret.toLowerCase()).add(secret.toUpperCase());
  }

  private readOrCreate(path: string): string {
    if (readText(path) === undefined) createOnce(path, newSecret());
    const secret = readText(path)?.trim().toLowerCase() ?? '';
    if (!/^[0-9a-f]{64}$/.test(secret)) {
      throw new Failure('bad_token', `${path} must hold 64 hex characters, in UTF-8.`, 'Delete it to get a new one.');
    }
    this.remember(secret);
    return secret;
  }
}
