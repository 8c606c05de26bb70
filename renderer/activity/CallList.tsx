import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ChevronDown, ChevronRight, CornerDownRight } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { ActivityRow } from '../../shared/activity';
import { duration, shortTime } from '../common/format';
import { LIST_STEPS, stepWithin } from '../common/keys';
import { callTool } from '../state/api';
import type { Entry } from './filter';
import { Outcome } from './Outcome';
import { innerCount, select, setUnfolded } from './store';

const ROW_HEIGHT = 28;

interface RowProps {
  row: ActivityRow;
  top: number;
  selected: boolean;
  /** How many calls it can fold away. */
  inner: number;
  isUnfolded: boolean;
}

function useSecondsRunning({ outcome, at }: ActivityRow): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (outcome !== 'running') return;
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, [outcome]);
  return outcome === 'running' ? Math.floor((now - at) / 1000) : 0;
}

const CallRow = memo(function CallRow({ row, top, selected, inner, isUnfolded }: RowProps) {
  const seconds = useSecondsRunning(row);
  const Chevron = isUnfolded ? ChevronDown : ChevronRight;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the list handles keys for all of its rows
    <div
      id={`call-${row.id}`}
      role="option"
      tabIndex={-1}
      aria-selected={selected}
      className="call columns"
      data-effect={row.effect}
      style={{ top }}
      onClick={() => select(row.id)}
      onFocus={(event) => event.currentTarget.closest<HTMLElement>('.calls')?.focus({ preventScroll: true })}
    >
      <span className="muted figure">{shortTime(row.at)}</span>
      <span className="clip secondary">{row.agent}</span>
      <span className="summary">
        {row.parent && <CornerDownRight size={13} className="muted" aria-label="Within a script or batch" />}
        <span className="clip">{row.summary}</span>
        {inner > 0 && (
          // biome-ignore lint/a11y: an option cannot hold a button, and the list has the arrow keys for this
          <span className="tag fold" onClick={() => setUnfolded(row.id, !isUnfolded)}>
            <Chevron size={12} aria-hidden /> {inner.toLocaleString()} {inner === 1 ? 'call' : 'calls'}
          </span>
        )}
        {row.replayed && <span className="tag">Replayed</span>}
        {row.late && <span className="tag">Late</span>}
        {row.outcome === 'running' && row.progress && <span className="muted clip progress">{row.progress}</span>}
        {seconds > 0 && !row.parent && (
          // biome-ignore lint/a11y: an option cannot hold a button, and the details have one for the keyboard
          <span className="tag cancel" onClick={() => callTool('request_cancel', { id: row.id })}>
            Cancel
          </span>
        )}
      </span>
      <code className="muted clip optional">{row.tool}</code>
      <code className="muted clip optional">{row.editor}</code>
      <span className="muted figure end secondary">{seconds > 0 ? `${seconds} s` : duration(row.ms)}</span>
      <Outcome row={row} />
    </div>
  );
});

interface ListProps {
  entries: Entry[];
  selected: string | undefined;
  /** Undefined while nothing is folded. */
  unfolded: ReadonlySet<string> | undefined;
}

/** Newest at the bottom. It follows new calls until the person scrolls away from them. */
export function CallList({ entries, selected, unfolded }: ListProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [following, setFollowing] = useState(true);
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const items = list.getVirtualItems();

  useLayoutEffect(() => {
    if (following) scroller.current?.scrollTo({ top: entries.length * ROW_HEIGHT });
  }, [following, entries]);

  // Only for a new selection, such as one made on the timeline: new calls must not pull the list back to it.
  useLayoutEffect(() => {
    const index = selected ? entries.findLastIndex(({ row }) => row.id === selected) : -1;
    if (index >= 0) list.scrollToIndex(index);
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') select(undefined);
    if (selected && ['ArrowLeft', 'ArrowRight'].includes(event.key)) setUnfolded(selected, event.key === 'ArrowRight');
    const step = LIST_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const current = entries.findLastIndex(({ row }) => row.id === selected);
    const index = stepWithin(entries.length, current < 0 ? entries.length : current, step);
    select(entries[index]?.row.id);
  };

  return (
    <div className="call-list">
      <div className="columns headings" aria-hidden>
        <span>Time</span>
        <span className="secondary">Agent</span>
        <span>Call</span>
        <span className="optional">Tool</span>
        <span className="optional">Editor</span>
        <span className="end secondary">Took</span>
        <span>Outcome</span>
      </div>
      <div
        ref={scroller}
        className="calls"
        role="listbox"
        aria-label="Calls"
        aria-activedescendant={
          items.some(({ index }) => entries[index]?.row.id === selected) ? `call-${selected}` : undefined
        }
        tabIndex={0}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget: box }) =>
          setFollowing(box.scrollHeight - box.scrollTop - box.clientHeight < ROW_HEIGHT / 2)
        }
      >
        <div className="rows" style={{ height: list.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const { row } = entries[index] as Entry;
            return (
              <CallRow
                key={row.id}
                row={row}
                top={start}
                selected={row.id === selected}
                inner={unfolded ? innerCount(row.id) : 0}
                isUnfolded={unfolded?.has(row.id) ?? false}
              />
            );
          })}
        </div>
      </div>
      {!following && (
        <button type="button" className="control follow" onClick={() => setFollowing(true)}>
          <ArrowDown size={14} aria-hidden /> Follow new calls
        </button>
      )}
    </div>
  );
}
