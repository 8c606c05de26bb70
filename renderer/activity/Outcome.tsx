import { Ban, Check, CircleHelp, LoaderCircle, type LucideIcon, TriangleAlert, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CallOutcome } from '../../shared/activity';

const LOOKS: Record<CallOutcome, [icon: LucideIcon, tone: string, label: string]> = {
  running: [LoaderCircle, 'running', 'Running'],
  ok: [Check, 'muted', 'Done'],
  not_run: [Ban, 'bad', 'Not run'],
  rolled_back: [Undo2, 'bad', 'Rolled back'],
  partial: [TriangleAlert, 'bad', 'Partly done'],
  unknown: [CircleHelp, 'warn', 'Unknown'],
};

export function Outcome({ outcome }: { outcome: CallOutcome }): ReactNode {
  const [Icon, tone, label] = LOOKS[outcome];
  return (
    <span className={`outcome ${tone}`}>
      <Icon size={13} className={{ running: 'spin', ok: 'good' }[outcome as string]} aria-hidden />
      {label}
    </span>
  );
}
