import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, CornerDownRight } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { ActivityRow } from '../../shared/activity';
import { duration, shortTime } from '../common/format';
import { Outcome } from './Outcome';
import { type Entry, select } from './store';

const ROW_HEIGHT = 28;
const STEPS: Partial<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -20,
  PageDown: 20,
  Home: -Infinity,
  End: Infinity,
};

const CallRow = memo(function CallRow({ row, top, selected }: { row: ActivityRow; top: number; selected: boolean }) {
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
        {row.replayed && <span className="tag">Replayed</span>}
        {row.late && <span className="tag">Late</span>}
      </span>
      <code className="muted clip optional">{row.tool}</code>
      <code className="muted clip optional">{row.editor}</code>
      <span className="muted figure end secondary">{duration(row.ms)}</span>
      <Outcome row={row} />
    </div>
  );
});

/** Newest at the bottom. It follows new calls until the person scrolls away from them. */
export function CallList({ entries, selected }: { entries: Entry[]; selected: string | undefined }): ReactNode {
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

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') select(undefined);
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const current = entries.findLastIndex(({ row }) => row.id === selected);
    const index = Math.max(0, Math.min(entries.length - 1, (current < 0 ? entries.length : current) + step));
    select(entries[index]?.row.id);
    list.scrollToIndex(index);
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
            return <CallRow key={row.id} row={row} top={start} selected={row.id === selected} />;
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
