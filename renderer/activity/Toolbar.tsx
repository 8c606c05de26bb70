import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { setFilter, useActivity } from './store';

export function Toolbar({ shown, total }: { shown: number; total: number }): ReactNode {
  const { search, agent, failedOnly, writesOnly } = useActivity((state) => state.filter);
  const agents = useActivity((state) => state.agents);
  return (
    <search className="toolbar">
      <label className="control search">
        <Search size={14} className="muted" aria-hidden />
        <input
          type="search"
          aria-label="Search calls"
          placeholder="Search calls"
          value={search}
          onChange={(event) => setFilter({ search: event.target.value })}
        />
      </label>
      <select
        className="control"
        aria-label="Agent"
        value={agent}
        onChange={(event) => setFilter({ agent: event.target.value })}
      >
        <option value="">All agents</option>
        {agents.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <button
        type="button"
        className="control"
        aria-pressed={writesOnly}
        onClick={() => setFilter({ writesOnly: !writesOnly })}
      >
        Writes
      </button>
      <button
        type="button"
        className="control"
        aria-pressed={failedOnly}
        onClick={() => setFilter({ failedOnly: !failedOnly })}
      >
        Failed
      </button>
      <span className="count muted figure clip">
        {shown < total && `${shown.toLocaleString()} of `}
        {total.toLocaleString()} {total === 1 ? 'call' : 'calls'}
      </span>
    </search>
  );
}
