import { Activity, LoaderCircle, SearchX } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { NoEditor } from '../app/NoEditor';
import { Placeholder } from '../common/Placeholder';
import { useServer } from '../state/server';
import { CallDetail } from './CallDetail';
import { CallList } from './CallList';
import { applyFilter, isFiltering, NO_FILTER } from './filter';
import { fold, rowById, setFilter, useActivity } from './store';
import { Timeline } from './Timeline';
import { Toolbar } from './Toolbar';
import './activity.css';

function NoCalls(): ReactNode {
  const caughtUp = useActivity((state) => state.caughtUp);
  const editors = useServer((state) => state.editors);
  if (!caughtUp) return <Placeholder icon={LoaderCircle} title="Loading activity" />;
  if (editors?.length === 0) return <NoEditor />;
  return (
    <Placeholder icon={Activity} title="No calls yet">
      <p>Every call from every agent appears here as it happens.</p>
    </Placeholder>
  );
}

export function ActivityScreen(): ReactNode {
  const { entries, filter, selected, unfolded } = useActivity();
  // A filter looks inside scripts and batches too.
  const folds = !isFiltering(filter);
  const matching = useMemo(() => (folds ? entries : applyFilter(entries, filter)), [entries, filter, folds]);
  const shown = useMemo(() => (folds ? fold(matching, unfolded) : matching), [matching, unfolded, folds]);
  const row = rowById(selected);
  if (entries.length === 0) return <NoCalls />;
  return (
    <div className="activity">
      <div className="activity-main">
        <Toolbar matching={matching} total={entries.length} />
        <Timeline entries={matching} />
        {shown.length > 0 ? (
          <CallList entries={shown} selected={selected} unfolded={folds ? unfolded : undefined} />
        ) : (
          <Placeholder icon={SearchX} title="No calls match">
            <button type="button" className="control" onClick={() => setFilter(NO_FILTER)}>
              Clear filters
            </button>
          </Placeholder>
        )}
      </div>
      {row && <CallDetail key={row.id} row={row} />}
    </div>
  );
}
