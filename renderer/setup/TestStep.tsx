import { RotateCw } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { ClientStatus, TestResult } from '../../shared/setup';
import { Button } from '../common/Button';
import { CopyButton } from '../common/CopyButton';
import { fullTime } from '../common/format';
import { useAction } from '../state/tools';
import { Finding, Findings, type StepProps } from './parts';

const FIRST_PROMPT = 'Use Backlot to tell me what is in the editor.';

function account({ tools, startMs, reached }: TestResult): string {
  const further = reached.length > 0 ? `called ${reached.join(', ')}` : 'answered a call. No editor was called';
  return `It listed ${tools} tools in ${startMs} ms and ${further}.`;
}

function EntryTest({ status: { client, project, test: earlier } }: { status: ClientStatus }): ReactNode {
  const { mutate, isPending, error, data } = useAction<TestResult>();
  const isUnproven = !earlier?.passed;
  useEffect(() => {
    if (isUnproven) mutate(['setup_test', { client, project }]);
  }, [isUnproven, mutate, client, project]);
  const test = data ?? earlier;
  const trouble = isPending ? undefined : (error ?? test?.trouble);
  const state = trouble ? 'fault' : test && !isPending ? 'ok' : 'waiting';
  return (
    <Finding
      state={state}
      title={{ ok: 'Its entry works', fault: 'Its entry failed', waiting: 'Starting its entry' }[state]}
      detail={trouble ? `${trouble.message} ${trouble.fix}` : test?.passed && account(test)}
    >
      <Button icon={RotateCw} busy={isPending} onClick={() => mutate(['setup_test', { client, project }])}>
        Test again
      </Button>
    </Finding>
  );
}

function FirstCall({ at, hint }: { at: number | undefined; hint: string }): ReactNode {
  if (at) return <Finding state="ok" title="Connected" detail={`It called on ${fullTime(at)}.`} />;
  return (
    <Finding state="waiting" title="Waiting for its first call" detail={`${hint} Then ask it: “${FIRST_PROMPT}”`}>
      <CopyButton text={() => FIRST_PROMPT}>Copy the prompt</CopyButton>
    </Finding>
  );
}

export function TestStep({ status: { clients, other_client } }: StepProps): ReactNode {
  const hasEntry = ({ entry }: ClientStatus): boolean => entry === 'current' || entry === 'other';
  // Claude Desktop with the .mcpb bundle calls with no entry.
  const shown = clients.filter((status) => hasEntry(status) || (status.entry === 'none' && status.connectedAt));
  return (
    <>
      {shown.map((status) => (
        <Findings
          key={`${status.client} ${status.project}`}
          title={[status.name, status.project].filter(Boolean).join(' in ')}
        >
          {hasEntry(status) && <EntryTest status={status} />}
          <FirstCall at={status.connectedAt} hint={status.reload} />
        </Findings>
      ))}
      {(other_client || shown.length === 0) && (
        <Findings title={other_client?.name ?? 'Your client'}>
          <FirstCall at={other_client?.at} hint="Add a client in the step before, or paste the snippet into one." />
        </Findings>
      )}
    </>
  );
}
