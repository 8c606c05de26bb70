import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { Agent } from './agent';
import { Home } from './home';

/** Whatever would lead a client's or an editor's settings out of the temporary home. */
const REDIRECTS = /^(CLAUDE_CONFIG_DIR|CODEX_HOME|GEMINI_CLI_HOME|APPDATA|LOCALAPPDATA|BLENDER_USER_\w+|WSL_\w+)$/i;

/** A home in which writing a client's config cannot reach the real one. */
export class ClientHome extends Home {
  constructor(env: Record<string, string> = {}) {
    super();
    for (const name of Object.keys(this.env)) if (REDIRECTS.test(name)) delete this.env[name];
    // Outside Linux, Blender asks the system for the user's folders and ignores the home.
    const blender = join(this.path, 'Blender');
    if (process.platform !== 'linux')
      Object.assign(this.env, {
        BLENDER_USER_CONFIG: join(blender, 'config'),
        BLENDER_USER_SCRIPTS: join(blender, 'scripts'),
      });
    for (const folder of [this.env.BLENDER_USER_CONFIG, this.env.BLENDER_USER_SCRIPTS])
      if (folder) mkdirSync(folder, { recursive: true });
    Object.assign(this.env, env);
  }

  put(name: string, content: string | Buffer): string {
    const path = join(this.path, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  read(name: string): string {
    return readFileSync(join(this.path, name), 'utf8');
  }
}

/** A real MCP client that starts the server from a config's entry, with only the SDK's short list of variables. */
export async function connectAs(home: Home, entry: any, name: string): Promise<Agent> {
  const client = new Client({ name, version: '1' });
  const env = { HOME: home.path, USERPROFILE: home.path, APPDATA: '', LOCALAPPDATA: '', ...entry.env };
  const transport = new StdioClientTransport({ command: entry.command, args: entry.args, env, cwd: home.path });
  await client.connect(transport);
  home.onClose(() => client.close());
  return new Agent(client, transport, '2025');
}
