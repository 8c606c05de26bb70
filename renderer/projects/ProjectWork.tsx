import { type ReactNode, useState } from 'react';
import type { JobSummary } from '../../shared/project-jobs';
import { Problem } from '../common/Problem';
import { useServer } from '../state/server';
import { useRead } from '../state/tools';
import { JobRow } from './JobRow';
import { ProjectActions } from './ProjectActions';
import './projects.css';

const BUSY_POLL_MS = 500;
const IDLE_POLL_MS = 2000;

/** Builds, runs and traces of Unreal projects, on the Editors screen. */
export function ProjectWork(): ReactNode {
  const isConnected = useServer(({ connection }) => connection === 'connected');
  const { data, error } = useRead<{ jobs: JobSummary[] }>(
    'job_list',
    { limit: 30 },
    {
      enabled: isConnected,
      refetchInterval: ({ state }) =>
        state.data?.jobs.some((job) => job.state === 'running') ? BUSY_POLL_MS : IDLE_POLL_MS,
    },
  );
  // Other long calls have no title, and are shown in Activity.
  const jobs = data?.jobs.filter(({ title }) => title);
  const [opened, setOpened] = useState<Record<string, boolean>>({});
  return (
    <section aria-labelledby="project-work">
      <h2 id="project-work">Unreal builds and runs</h2>
      <div className="stack">
        <ProjectActions known={(jobs ?? []).flatMap(({ project }) => project ?? [])} />
        {isConnected && <Problem error={error} />}
        {jobs?.length ? (
          <ul className="jobs" aria-label="Builds and runs">
            {jobs.map((job, index) => {
              const isOpen = opened[job.job] ?? index === 0;
              return (
                <JobRow
                  key={job.job}
                  job={job}
                  isOpen={isOpen}
                  onToggle={() => setOpened({ ...opened, [job.job]: !isOpen })}
                />
              );
            })}
          </ul>
        ) : (
          <p className="muted">
            {jobs ? 'Builds, game runs and traces appear here, whoever starts them.' : 'Waiting for the server…'}
          </p>
        )}
      </div>
    </section>
  );
}
