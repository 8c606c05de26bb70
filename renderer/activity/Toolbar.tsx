import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { SearchBox } from '../common/SearchBox';
import { type Entry, FACETS, type Filter } from './filter';
import { OUTCOME_LABELS } from './Outcome';
import { setFilter, useActivity } from './store';

function Choice({ field, choices }: { field: keyof Filter; choices: string[][] }): ReactNode {
  const value = useActivity((state) => String(state.filter[field]));
  const label = field.charAt(0).toUpperCase() + field.slice(1);
  return (
    <select
      className="control"
      aria-label={label}
      data-chosen={value !== ''}
      value={value}
      onChange={(event) => setFilter({ [field]: event.target.value })}
    >
      <option value="">{value ? `All ${field}s` : label}</option>
      {choices.map(([choice, text = choice]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}

function exportRows(entries: Entry[]): void {
  const lines = new Blob(entries.map(({ row }) => `${JSON.stringify(row)}\n`));
  const href = URL.createObjectURL(lines);
  Object.assign(document.createElement('a'), { href, download: 'backlot-activity.jsonl' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function Toolbar({ matching, total }: { matching: Entry[]; total: number }): ReactNode {
  const { search, writesOnly } = useActivity((state) => state.filter);
  const seen = useActivity((state) => state.seen);
  return (
    <search className="toolbar">
      <SearchBox label="Search calls" value={search} onChange={(search) => setFilter({ search })} />
      {FACETS.map((facet) => (
        <Choice key={facet} field={facet} choices={seen[facet].map((value) => [value])} />
      ))}
      <Choice field="outcome" choices={[['failed', 'Any failure'], ...OUTCOME_LABELS]} />
      <button
        type="button"
        className="control"
        aria-pressed={writesOnly}
        onClick={() => setFilter({ writesOnly: !writesOnly })}
      >
        Writes
      </button>
      <span className="count muted figure clip">
        {matching.length < total && `${matching.length.toLocaleString()} of `}
        {total.toLocaleString()} {total === 1 ? 'call' : 'calls'}
      </span>
      <button
        type="button"
        className="control quiet"
        aria-label="Export these calls"
        title="Export these calls"
        onClick={() => exportRows(matching)}
      >
        <Download size={15} aria-hidden />
      </button>
    </search>
  );
}
