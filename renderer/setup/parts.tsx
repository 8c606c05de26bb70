import { CircleCheck, CircleDashed, CircleX, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SetupStatus } from '../../shared/setup';
import { CopyButton } from '../common/CopyButton';
import './parts.css';

export interface StepProps {
  status: SetupStatus;
}

const MARKS = {
  ok: [CircleCheck, 'good', 'Done'],
  open: [CircleDashed, 'muted', 'Not yet'],
  waiting: [LoaderCircle, 'muted', 'Waiting'],
  warning: [TriangleAlert, 'warn', 'Warning'],
  fault: [CircleX, 'bad', 'Fault'],
} satisfies Record<string, [LucideIcon, string, string]>;

export type MarkState = keyof typeof MARKS;

export function Mark({ state }: { state: MarkState }): ReactNode {
  const [Icon, className, label] = MARKS[state];
  return <Icon size={16} className={className} role="img" aria-label={label} aria-hidden={undefined} />;
}

interface FindingProps {
  state?: MarkState;
  title: ReactNode;
  detail?: ReactNode;
  /** Its buttons. */
  children?: ReactNode;
}

/** One line of a checklist. */
export function Finding({ state, title, detail, children }: FindingProps): ReactNode {
  return (
    <li className="checklist-row">
      {state && <Mark state={state} />}
      <div className="grow">
        <div>{title}</div>
        {detail && <div className="muted">{detail}</div>}
      </div>
      {children}
    </li>
  );
}

export function Findings({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="part">
      <h3>{title}</h3>
      <ul className="checklist" aria-label={title}>
        {children}
      </ul>
    </section>
  );
}

export function CopyPath({ path }: { path: string }): ReactNode {
  return <CopyButton text={() => path}>Copy path</CopyButton>;
}
