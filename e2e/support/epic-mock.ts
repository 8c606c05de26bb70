import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';

export interface MockTool {
  inputs?: string[];
  reads?: boolean;
  run(args: any): unknown;
}

export type Toolsets = Record<string, Record<string, MockTool>>;

const text = (value: unknown) => ({
  content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }],
});

/**
 * Epic's MCP server as its recorded replies show it: a blank serverInfo, three meta-tools, errors as HTTP 400, 404 for
 * a stale session, 405 for GET, and answers on an event stream with CRLF that is never closed. Its list is also paged.
 */
export class EpicMock {
  readonly calls: string[] = [];
  requests = 0;
  openStreams = 0;
  /** Replaces the result of `initialize`. */
  greeting: object = {
    protocolVersion: '2025-06-18',
    capabilities: { resources: {}, tools: { listChanged: true } },
    serverInfo: { name: '', title: '', version: '' },
  };
  private sessions = new Set<string>();
  private server: Server | undefined;

  constructor(
    public toolsets: Toolsets,
    public port = 0,
  ) {}

  get url(): string {
    return `http://127.0.0.1:${this.port}/mcp`;
  }

  async start(): Promise<this> {
    this.server = createServer(async (request, response) => {
      this.requests++;
      if (request.method !== 'POST') return void response.writeHead(405).end();
      const message = JSON.parse(Buffer.concat(await request.toArray()).toString());
      await this.answer(message, request.headers['mcp-session-id'] as string, response);
    }).listen(this.port, '127.0.0.1');
    await once(this.server, 'listening');
    this.port = (this.server.address() as any).port;
    return this;
  }

  forgetSessions(): void {
    this.sessions = new Set();
  }

  async stop(): Promise<void> {
    this.forgetSessions();
    this.server?.closeAllConnections();
    await new Promise((done) => this.server?.close(done));
  }

  private async answer(
    { id, method, params }: any,
    session: string | undefined,
    response: ServerResponse,
  ): Promise<unknown> {
    const json = (status: number, body: object, headers = {}) =>
      response
        .writeHead(status, { 'Content-Type': 'application/json', ...headers })
        .end(JSON.stringify({ jsonrpc: '2.0', id, ...body }, null, '\t'));
    if (method === 'initialize') {
      const fresh = randomUUID();
      this.sessions.add(fresh);
      return json(200, { result: this.greeting }, { 'Mcp-Session-Id': fresh });
    }
    if (method === 'ping') return json(200, { result: {} });
    if (!this.sessions.has(session as string)) return response.writeHead(session ? 404 : 400).end();
    if (id === undefined) return response.writeHead(202).end();
    if (method === 'tools/list') {
      const names = params?.cursor ? ['call_tool'] : ['list_toolsets', 'describe_toolset'];
      return json(200, {
        result: {
          tools: names.map((name) => ({ name, inputSchema: { type: 'object' } })),
          nextCursor: params?.cursor ? undefined : 'more',
        },
      });
    }
    const { toolset_name, tool_name, arguments: args } = params.arguments;
    const tool = this.toolsets[toolset_name]?.[tool_name];
    if (params.name === 'call_tool' && !tool)
      return json(400, { error: { code: -32602, message: `Unknown tool ${tool_name}` } });
    this.openStreams++;
    response
      .on('close', () => this.openStreams--)
      .writeHead(200, { 'Content-Type': 'text/event-stream' })
      .write(': keep-alive\r\n\r\n');
    const result = params.name === 'call_tool' ? await this.call(tool_name, tool, args) : this.describe(toolset_name);
    return response.write(`event: message\r\ndata: ${JSON.stringify({ jsonrpc: '2.0', id, result })}\r\n\r\n`);
  }

  private async call(name: string, tool: MockTool, args: unknown): Promise<object> {
    this.calls.push(name);
    try {
      return text({ returnValue: (await tool.run(args)) ?? null });
    } catch (error) {
      return { ...text((error as Error).message), isError: true };
    }
  }

  private describe(toolset: string | undefined): object {
    if (!toolset)
      return text(
        Object.keys(this.toolsets)
          .map((name) => `- ${name}: Herramientas.\n- Graph: not a toolset\n`)
          .join(''),
      );
    const tools = Object.entries(this.toolsets[toolset]).map(([name, { inputs = [], reads }]) => ({
      name: `${toolset}.${name}`,
      description: `Does ${name}.`,
      inputSchema: { type: 'object', properties: Object.fromEntries(inputs.map((input) => [input, {}])) },
      annotations: { accessMode: reads ? 'read' : 'write' },
    }));
    return text({ name: toolset, version: '1.0', tools });
  }
}
