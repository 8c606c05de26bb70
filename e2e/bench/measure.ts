import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

export interface ServerEntry {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface ToolCall {
  name: string;
  arguments: Record<string, unknown>;
}

/** A stdio server behind the official client. */
export class Session {
  private constructor(
    readonly client: Client,
    readonly pid: number,
  ) {}

  static async open(entry: ServerEntry): Promise<Session> {
    const transport = new StdioClientTransport({ ...entry, stderr: 'ignore' });
    const client = new Client({ name: 'bench', version: '1' });
    await client.connect(transport);
    return new Session(client, transport.pid as number);
  }

  /** A failure must not pass for a fast call. */
  async call(request: ToolCall): Promise<string> {
    const result: any = await this.client.callTool(request as any, undefined, { timeout: 600_000 });
    if (result.isError) throw new Error(`${request.name} failed: ${result.content[0].text}`);
    return result.content[0].text;
  }
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

/** The median of each contender's runs, taken in turns so that a noisy moment hits them alike. */
export async function inTurns<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const names = Object.keys(contenders) as Name[];
  const runs = new Map(names.map((name) => [name, [] as number[]]));
  for (let round = 0; round < rounds; round++) {
    for (const name of names) runs.get(name)?.push(await contenders[name]());
  }
  return Object.fromEntries(names.map((name) => [name, median(runs.get(name) ?? [])])) as Record<Name, number>;
}

export async function meanInSequence(count: number, work: () => Promise<unknown>): Promise<number> {
  const total = await timed(async () => {
    for (let index = 0; index < count; index++) await work();
  });
  return total / count;
}

export function atOnce(count: number, work: () => Promise<unknown>): Promise<number> {
  return timed(() => Promise.all(Array.from({ length: count }, work)));
}
