import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { EditorKind } from '../../shared/editors';
import type { Effect, ErrorBody } from '../../shared/reply';
import { matcherFor } from '../common/search';
import { callTool } from '../state/api';
import { succeeded } from '../state/tools';

export interface Schema {
  type?: string;
  title?: string;
  description?: string;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

export interface Signature {
  name: string;
  pack: string;
  description: string;
  effect: Effect;
  editors: EditorKind[];
  evidence: string | Record<string, string>;
  input: Schema;
}

async function fetchCatalog(): Promise<Signature[]> {
  const { packs } = await succeeded<{ packs: { name: string }[] }>(callTool('list_packs', {}, 'read'));
  const inPack = async (pack: string): Promise<Signature[]> => {
    const { tools } = await succeeded<{ tools: Signature[] }>(callTool('enable_pack', { pack }, 'read'));
    return tools.filter((tool) => tool.pack === pack);
  };
  return (await Promise.all(packs.map(({ name }) => inPack(name)))).flat();
}

export function useCatalog(): UseQueryResult<Signature[], ErrorBody> {
  return useQuery({ queryKey: ['catalog'], queryFn: fetchCatalog, staleTime: 30_000 });
}

/** Those whose name matches come first, the shortest name before the others. */
export function findTools(tools: Signature[], search: string): Signature[] {
  if (!search.trim()) return tools;
  const matches = matcherFor(search);
  const named = tools.filter(({ name }) => matches(name)).sort((a, b) => a.name.length - b.name.length);
  return [
    ...new Set([...named, ...tools.filter(({ name, pack, description }) => matches(`${name} ${pack} ${description}`))]),
  ];
}
