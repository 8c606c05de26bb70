import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { Agent } from './agent';
import type { Home } from './home';

/** A real MCP client that starts the server from a config's entry, with only the SDK's short list of variables. */
export async function connectAs(home: Home, entry: any, name: string): Promise<Agent> {
  const client = new Client({ name, version: '1' });
  const env = { HOME: home.path, USERPROFILE: home.path, APPDATA: '', LOCALAPPDATA: '', ...entry.env };
  const transport = new StdioClientTransport({ command: entry.command, args: entry.args, env, cwd: home.path });
  await client.connect(transport);
  home.onClose(() => client.close());
  return new Agent(client, transport, '2025');
}
