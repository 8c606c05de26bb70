import type { Fields } from '../../../shared/reply';
import { didYouMean, Failure } from '../calls/failure';
import type { Config } from '../state/config';
import { PACKS } from './packs';
import { toJsonSchema } from './schema';
import { editorsOf, type Tool } from './tool';

const DEFAULT_TOOLS = ['status', 'find_tools', 'query_tool', 'call_tool', 'execute_python', 'run_script'];

export function packsOf(tool: Tool): string[] {
  return [tool.pack, ...(tool.alsoIn ?? [])];
}

/** All that an agent needs in order to call a tool. */
export function signatureOf(tool: Tool): Fields {
  const { name, pack, description, effect, evidence } = tool;
  return { name, pack, description, effect, editors: editorsOf(tool), evidence, input: toJsonSchema(tool.schema()) };
}

export class Catalog {
  private readonly byName: Map<string, Tool>;

  constructor(
    readonly tools: Tool[],
    private readonly config: Config,
  ) {
    this.byName = new Map(tools.map((tool) => [tool.name, tool]));
  }

  find(name: string): Tool | undefined {
    return this.byName.get(name);
  }

  get(name: string): Tool {
    const tool = this.find(name);
    if (tool) return tool;
    const fix = `${didYouMean(name, [...this.byName.keys()])}find_tools searches every tool.`;
    throw new Failure('unknown_tool', `There is no tool named "${name.slice(0, 80)}".`, fix);
  }

  /** The tools that a client sees without searching. */
  listed(): Tool[] {
    const packs = this.configuredPacks();
    const defaults = DEFAULT_TOOLS.flatMap((name) => this.find(name) ?? []);
    const inPacks = this.tools.filter((tool) => packsOf(tool).some((pack) => packs.has(pack)));
    return [...new Set([...defaults, ...inPacks])];
  }

  private configuredPacks(): Set<string> {
    const known = Object.keys(PACKS);
    const named: string[] = (this.config.env.BACKLOT_TOOL_PACKS ?? '').toLowerCase().match(/[^\s,;]+/g) ?? [];
    if (named.includes('all')) return new Set(known);
    for (const pack of named.filter((pack) => !known.includes(pack))) {
      this.config.warn(
        `Ignoring "${pack}" in BACKLOT_TOOL_PACKS. ${didYouMean(pack, known)}Packs: ${known.join(', ')}.`,
      );
    }
    return new Set(named.length ? ['core', ...named] : []);
  }
}
