import { Client as Client2026, StreamableHTTPClientTransport as Http2026 } from '@modelcontextprotocol/client';
import { StdioClientTransport as Stdio2026 } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { BACKLOT, type Home } from './home';

export const REVISIONS = ['2025', '2026'] as const;

export interface AgentOptions {
  name?: string;
  revision?: (typeof REVISIONS)[number];
  env?: Record<string, string>;
  /** A running `backlot serve`, to use in place of stdio. */
  http?: { mcpUrl: string; mcpKey: string };
}

interface CallOptions {
  signal?: AbortSignal;
  timeout?: number;
  onprogress?(progress: { message?: string }): void;
}

/** A real MCP client. */
export class Agent {
  constructor(
    readonly client: any,
    readonly transport: any,
    private readonly revision: string,
  ) {}

  /** Calls a listed tool and returns the MCP result. */
  raw(name: string, args: unknown = {}, options: CallOptions = {}): Promise<any> {
    const request = { name, arguments: args };
    const settings = { timeout: 120_000, ...options };
    return this.revision === '2026'
      ? this.client.callTool(request, settings)
      : this.client.callTool(request, undefined, settings);
  }

  /** Calls any tool through call_tool and returns the reply. */
  async call(name: string, args: unknown = {}, options?: CallOptions): Promise<any> {
    const result = await this.raw('call_tool', { name, args }, options);
    const reply = JSON.parse(result.content[0].text);
    if (Boolean(result.isError) === reply.ok) throw new Error(`isError disagrees with ${result.content[0].text}`);
    return reply;
  }

  async ok(name: string, args: unknown = {}): Promise<any> {
    const reply = await this.call(name, args);
    if (!reply.ok) throw new Error(`${name} failed: ${JSON.stringify(reply.error)}`);
    return reply;
  }

  async error(name: string, args: unknown = {}): Promise<any> {
    const reply = await this.call(name, args);
    if (reply.ok) throw new Error(`${name} should have failed, but gave ${JSON.stringify(reply)}`);
    return reply.error;
  }

  async python(code: string, rest = {}): Promise<any> {
    return (await this.ok('execute_python', { code, ...rest })).result;
  }

  async start(kind: string, rest = {}): Promise<any> {
    return (await this.ok('editor_start', { kind, ...rest })).editor;
  }
}

export async function connect(
  home: Home,
  { name = 'test-agent', revision = '2025', env, http }: AgentOptions = {},
): Promise<Agent> {
  const modern = revision === '2026';
  const info = { name, version: '1' };
  const client: any = modern
    ? new Client2026(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } })
    : new Client(info);
  const transport = http
    ? new (modern ? Http2026 : StreamableHTTPClientTransport)(new URL(http.mcpUrl), {
        requestInit: { headers: { Authorization: `Bearer ${http.mcpKey}` } },
      })
    : new (modern ? Stdio2026 : StdioClientTransport)({
        command: process.execPath,
        args: [BACKLOT, 'mcp'],
        env: { ...home.env, ...env },
        stderr: 'pipe',
      });
  await client.connect(transport);
  home.onClose(() => client.close());
  return new Agent(client, transport, revision);
}
