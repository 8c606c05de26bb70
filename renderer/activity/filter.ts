import { type ActivityRow, hasFailed } from '../../shared/activity';

export interface Entry {
  row: ActivityRow;
  /** What a search looks through. */
  text: string;
}

export function entryOf(row: ActivityRow): Entry {
  return { row, text: [row.summary, row.tool, row.agent, row.editor, row.code, row.id].join(' ').toLowerCase() };
}

/** The fields that can be narrowed to one of the values seen. */
export const FACETS = ['agent', 'editor', 'tool'] as const;
export type Facet = (typeof FACETS)[number];

export interface Filter extends Record<Facet, string> {
  search: string;
  /** An outcome, or `failed` for any but done and running. */
  outcome: string;
  writesOnly: boolean;
}

export const NO_FILTER: Filter = { search: '', agent: '', editor: '', tool: '', outcome: '', writesOnly: false };

export function isFiltering({ search, ...rest }: Filter): boolean {
  return search.trim() !== '' || Object.values(rest).some(Boolean);
}

export function applyFilter(entries: Entry[], filter: Filter): Entry[] {
  const { outcome, writesOnly } = filter;
  const words = filter.search.toLowerCase().split(/\s+/).filter(Boolean);
  const facets = FACETS.filter((facet) => filter[facet]);
  return entries.filter(({ row, text }) => {
    if (facets.some((facet) => row[facet] !== filter[facet])) return false;
    if (outcome && (outcome === 'failed' ? !hasFailed(row) : row.outcome !== outcome)) return false;
    if (writesOnly && row.effect === 'read') return false;
    return words.every((word) => text.includes(word));
  });
}
