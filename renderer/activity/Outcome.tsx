import { Ban, Check, CircleHelp, Hand, LoaderCircle, type LucideIcon, TriangleAlert, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ActivityRow, CallOutcome } from '../../shared/activity';
import { useServer } from '../state/server';

const LOOKS: Record<CallOutcome | 'waiting', [icon: LucideIcon, tone: string, label: string]> = {
  waiting: [Hand, 'warn', 'Waiting'],
  running: [LoaderCircle, 'running', 'Running'],
  ok: [Check, 'muted', 'Done'],
  not_run: [Ban, 'bad', 'Not run'],
  rolled_back: [Undo2, 'bad', 'Rolled back'],
  partial: [TriangleAlert, 'bad', 'Partly done'],
  unknown: [CircleHelp, 'warn', 'Unknown'],
};

export const OUTCOME_LABELS = Object.entries(LOOKS).flatMap(([outcome, [, , label]]) =>
  outcome === 'waiting' ? [] : [[outcome, label]],
);

export function Outcome({ row }: { row: ActivityRow }): ReactNode {
  const outcome = useServer(({ waiting }) => (waiting.includes(row.id) ? 'waiting' : row.outcome));
  const [Icon, tone, label] = LOOKS[outcome];
  return (
    <span className={`outcome ${tone}`}>
      <Icon size={13} className={outcome === 'ok' ? 'good' : undefined} aria-hidden />
      {label}
    </span>
  );
}
