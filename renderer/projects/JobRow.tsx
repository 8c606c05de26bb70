import { ChartColumn, ChevronDown, ChevronRight, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diagnostic, JobSummary, TraceReport } from '../../shared/project-jobs';
import type { Fields, Reply } from '../../shared/reply';
import { Button } from '../common/Button';
import { Code } from '../common/Code';
import { fullTime, shortTime } from '../common/format';
import { Problem } from '../common/Problem';
import { useRead } from '../state/tools';
import { useJobAction } from './actions';
import { Diagnostics } from './Diagnostics';
import { TraceView } from './TraceView';

const STATES = {
  running: ['Running', 'warn'],
  done: ['Done', 'good'],
  failed: ['Failed', 'bad'],
  cancelled: ['Cancelled', 'muted'],
  unknown: ['Interrupted', 'muted'],
};

const clock = (seconds: number): string => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

function Files({ job: { project, log, trace } }: { job: JobSummary }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries({ Project: project, Trace: trace, Log: log }).map(
        ([name, path]) =>
          path && (
            <div key={name}>
              <dt>{name}</dt>
              <dd className="muted">{path}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Result({ job }: { job: JobSummary }): ReactNode {
  const { data, error } = useRead<{ reply?: Reply }>('job_status', { job: job.job }, { staleTime: Infinity });
  const reply = data?.reply;
  if (!reply) return <Problem error={error} />;
  const fields: Fields = reply.ok ? reply : reply.error;
  const {
    errors = [],
    warnings = [],
    errorCount = 0,
    output,
    note,
  } = fields as { errors?: Diagnostic[]; warnings?: Diagnostic[]; errorCount?: number; output?: string; note?: string };
  return (
    <>
      {!reply.ok && !errors[0]?.file && <Problem error={reply.error} />}
      <Diagnostics items={errors} project={job.project} tone="bad" />
      {errorCount > errors.length && <p className="muted">The log has {errorCount - errors.length} more errors.</p>}
      <Diagnostics items={warnings} project={job.project} tone="warn" />
      {output && <Code text={output} />}
      {note && <p>{note}</p>}
      {reply.ok && job.tool === 'analyze_trace' && <TraceView report={fields as unknown as TraceReport} />}
    </>
  );
}

export function JobRow({ job, isOpen, onToggle }: { job: JobSummary; isOpen: boolean; onToggle(): void }): ReactNode {
  const { start, pending, problem } = useJobAction();
  const [state, tone] = STATES[job.state];
  const isRunning = job.state === 'running';
  const isGame = job.tool === 'run_game';
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <li>
      <div className="row job-head">
        <button type="button" className="row grow job-toggle" aria-expanded={isOpen} onClick={onToggle}>
          <Chevron size={14} className="muted" aria-hidden />
          <span className={`row job-state ${tone}`}>
            <span className="dot" />
            {state}
          </span>
          <span className="clip job-title">{job.title}</span>
          <span className="clip grow muted">{job.progress === state ? '' : job.progress}</span>
        </button>
        {isRunning && !isGame && <progress aria-label={`Progress of ${job.title}`} value={job.fraction} />}
        {isRunning && (
          <Button
            icon={Square}
            busy={Boolean(pending)}
            onClick={() => start(isGame ? 'stop_game' : 'job_cancel', { job: job.job })}
          >
            Stop
          </Button>
        )}
        {!isRunning && job.trace && (
          <Button
            icon={ChartColumn}
            busy={Boolean(pending)}
            onClick={() => start('analyze_trace', { trace: job.trace })}
          >
            Analyse
          </Button>
        )}
        <span className="muted job-time">{clock(job.seconds)}</span>
        <time className="muted job-time" title={fullTime(job.started)}>
          {shortTime(job.started)}
        </time>
      </div>
      {(isOpen || problem) && (
        <div className="stack job-body">
          <Problem error={problem} />
          {isOpen && !isRunning && <Result job={job} />}
          {isOpen && <Files job={job} />}
        </div>
      )}
    </li>
  );
}
