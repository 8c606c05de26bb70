import { SquareTerminal } from 'lucide-react';
import { Fragment, type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import { LIST_STEPS, stepWithin } from '../common/keys';
import { Loading } from '../common/Loading';
import { SearchBox } from '../common/SearchBox';
import { useRead } from '../state/tools';
import { findTools, type Signature, useCatalog } from './catalog';
import { PythonConsole } from './PythonConsole';
import { CONSOLE, showTool, useTools } from './store';
import { ToolForm } from './ToolForm';
import './tools.css';

function ToolList({ tools }: { tools: Signature[] }): ReactNode {
  const shown = useTools((state) => state.shown);
  const [search, setSearch] = useState('');
  const query = search.trim().slice(0, 500);
  // What an agent would find, which knows synonyms, after the plain matches.
  const ranked =
    useRead<{ tools: Signature[] }>('find_tools', { query, limit: 15 }, { enabled: query !== '' }).data?.tools ?? [];
  const found = [...new Map([...findTools(tools, query), ...ranked].map((tool) => [tool.name, tool])).values()];
  const names = [...(query ? [] : [CONSOLE]), ...found.map(({ name }) => name)];
  useEffect(() => void document.getElementById(`tool-${shown}`)?.scrollIntoView({ block: 'nearest' }), [shown]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = event.key === 'Enter' ? 0 : LIST_STEPS[event.key];
    const name = step === undefined ? undefined : names[stepWithin(names.length, names.indexOf(shown), step)];
    if (!name || (event.target instanceof HTMLInputElement && !Number.isFinite(step))) return;
    event.preventDefault();
    showTool(name);
  };
  const option = (name: string, content: ReactNode): ReactNode => (
    // biome-ignore lint/a11y: the list keeps the focus and handles keys for all of its rows
    <div
      id={`tool-${name}`}
      role="option"
      className="row"
      aria-selected={name === shown}
      onClick={() => showTool(name)}
    >
      {content}
    </div>
  );
  return (
    <section className="pane tool-list" aria-label="All tools">
      <search className="toolbar">
        <SearchBox label={`Search ${tools.length} tools`} value={search} onChange={setSearch} onKeyDown={onKeyDown} />
      </search>
      {names.length === 0 ? (
        <p className="muted pack">No tool matches.</p>
      ) : (
        <div
          className="scrolls"
          role="listbox"
          aria-label="Tools"
          aria-activedescendant={names.includes(shown) ? `tool-${shown}` : undefined}
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          {!query &&
            option(
              CONSOLE,
              <>
                <SquareTerminal size={14} className="muted" aria-hidden /> Python console
              </>,
            )}
          {found.map(({ name, pack, effect }, index) => (
            <Fragment key={name}>
              {!query && pack !== found[index - 1]?.pack && (
                <p className="muted pack" aria-hidden>
                  {pack}
                </p>
              )}
              {option(
                name,
                <>
                  <code className="clip grow">{name}</code>
                  <span className="muted">{effect === 'read' ? '' : effect}</span>
                </>,
              )}
            </Fragment>
          ))}
        </div>
      )}
    </section>
  );
}

export function ToolsScreen(): ReactNode {
  const { data: tools, error } = useCatalog();
  const shown = useTools((state) => state.shown);
  if (!tools) return <Loading what="the tools" error={error} />;
  const tool = tools.find(({ name }) => name === shown);
  return (
    <div className="panes">
      <ToolList tools={tools} />
      <div className="pane grow">{tool ? <ToolForm key={tool.name} tool={tool} /> : <PythonConsole />}</div>
    </div>
  );
}
