import { CLIENT_INFO_META_KEY, type Tool as McpTool, Server, type ServerContext } from '@modelcontextprotocol/server';
import type { Via } from '../../../shared/activity';
import type { Backlot } from '../backlot';
import { VERSION } from '../state/config';
import { toJsonSchema } from '../tools/schema';
import type { Tool } from '../tools/tool';

const INSTRUCTIONS =
  'Backlot works in UEFN, Unreal Engine and Blender. Call status first, find the tool for a task with find_tools, ' +
  'then run it with query_tool (reads) or call_tool. Prefer one call with a list to many small calls. ' +
  'A failure gives its cause, a fix and an outcome: not_run, rolled_back, partial or unknown.';

function describe(tool: Tool): McpTool {
  const annotations =
    tool.effect === 'read' ? { readOnlyHint: true } : { destructiveHint: tool.effect === 'destructive' };
  const inputSchema = toJsonSchema(tool.schema()) as McpTool['inputSchema'];
  return { name: tool.name, description: tool.description, inputSchema, annotations };
}

function progressReporter({ mcpReq }: ServerContext): ((message: string) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return (message) => {
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
}

/** The low-level server, because the pipeline does its own validation and must see arguments as they were sent. */
export function createMcpServer(backlot: Backlot, via: Via): Server {
  const server = new Server(
    { name: 'backlot', version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler('tools/list', () => ({ tools: backlot.catalog.listed().map(describe) }));
  server.setRequestHandler('tools/call', async ({ params }, context) => {
    const { envelope, signal } = context.mcpReq;
    // The 2026 revision names the client in each request, the 2025 ones once at the start.
    const client = (envelope as Record<string, { name?: string }> | undefined)?.[CLIENT_INFO_META_KEY];
    const hungUp = context.http?.req?.signal;
    const { ok, text, picture } = await backlot.call({
      name: params.name,
      args: params.arguments,
      agent: backlot.config.agent ?? client?.name ?? server.getClientVersion()?.name ?? via,
      via,
      signal: hungUp ? AbortSignal.any([signal, hungUp]) : signal,
      progress: progressReporter(context),
    });
    const content = [{ type: 'text', text } as const, ...(picture ? [{ type: 'image', ...picture } as const] : [])];
    return ok ? { content } : { content, isError: true };
  });
  return server;
}
