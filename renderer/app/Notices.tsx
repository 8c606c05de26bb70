import { MonitorOff, TriangleAlert, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActivity } from '../activity/store';
import { useServer } from '../state/server';
import { StartSimulator } from './StartSimulator';

/** What needs the person's attention, on whichever screen they are. */
export function Notices({ screen }: { screen: string }): ReactNode {
  const { connection, editors } = useServer();
  const hasCalls = useActivity((state) => state.entries.length > 0);
  if (connection === 'lost' || connection === 'refused') {
    return (
      <div className="notice" role="alert">
        <Unplug size={15} className="bad" aria-hidden />
        <p>
          {connection === 'lost'
            ? 'The server is not answering. Calls that agents make meanwhile will appear here once it is back.'
            : "The server does not accept this page's key. Open Backlot again for its current address."}
        </p>
      </div>
    );
  }
  // The other screens make this offer themselves, as does Activity with no calls yet.
  if (editors?.length === 0 && hasCalls && screen === 'activity') {
    return (
      <div className="notice">
        <MonitorOff size={15} className="muted" aria-hidden />
        <p>No editor is running.</p>
        <StartSimulator />
      </div>
    );
  }
  return editors
    ?.filter(({ state }) => state === 'blocked')
    .map(({ id, problem, fix }) => (
      <div key={id} className="notice">
        <TriangleAlert size={15} className="warn" aria-hidden />
        <p>
          {problem} <span className="muted">{fix}</span>
        </p>
      </div>
    ));
}
