import { useMutation } from '@tanstack/react-query';
import { Check, Copy, Eye, EyeOff, RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { EDITOR_NAMES } from '../../shared/editors';
import type { ErrorBody } from '../../shared/reply';
import { Button } from '../common/Button';
import { Problem } from '../common/Problem';
import { useAction } from '../state/tools';
import { askSetup } from './api';
import { Finding, Findings, type StepProps } from './parts';

const USUAL_PORT = 8765;

function Port({ status: { port, running } }: StepProps): ReactNode {
  const { pinned, holder, fromEnvironment } = port;
  const { mutate, isPending, error, data } = useAction<{ note?: string }>();
  const [typed, setTyped] = useState<string>();
  const value = typed ?? String(pinned ?? running[0]?.port ?? USUAL_PORT);
  const holders = running.map(({ kind, port }) => `${EDITOR_NAMES[kind]} holds ${port}.`).join(' ');
  const held = holder ? `It is held by ${holder.name}${holder.pid ? `, process ${holder.pid}` : ''}.` : 'It is free.';
  return (
    <>
      <Findings title="Port">
        <Finding
          state={holder && !holder.editor ? 'fault' : 'ok'}
          title={pinned ? `Pinned to ${pinned}${fromEnvironment ? ' by UEFN_MCP_PORT' : ''}` : 'Automatic'}
          detail={
            pinned ? `${held} ${data?.note ?? ''}` : `Each editor takes a free port, and Backlot finds it. ${holders}`
          }
        >
          {pinned && !fromEnvironment && <Button onClick={() => mutate(['setup_port'])}>Make automatic</Button>}
        </Finding>
        {!fromEnvironment && (
          <Finding title="Pin a port" detail="For a firewall rule, or an editor under another account.">
            <form
              className="row"
              onSubmit={(event) => {
                event.preventDefault();
                mutate(['setup_port', { port: Number(value) }]);
              }}
            >
              <input
                className="control port-input"
                type="number"
                aria-label="Port to pin"
                required
                min={1024}
                max={65535}
                value={value}
                onChange={(event) => setTyped(event.target.value)}
              />
              <Button type="submit" busy={isPending}>
                Pin
              </Button>
            </form>
          </Finding>
        )}
      </Findings>
      <Problem error={error} />
    </>
  );
}

function Token({ status: { token: place, steps } }: StepProps): ReactNode {
  // The token is fetched only when it is asked for, and kept only while it is on show.
  const [shown, setShown] = useState<string>();
  const { mutate, error, variables, isSuccess, reset } = useMutation<void, ErrorBody, 'reveal' | 'copy' | 'rotate'>({
    async mutationFn(action) {
      const { token } = await askSetup<{ token: string }>(action === 'rotate' ? 'rotate' : 'token');
      if (action === 'copy') await navigator.clipboard.writeText(token);
      if (action === 'reveal' || shown) setShown(token);
    },
  });
  const did = isSuccess ? variables : undefined;
  return (
    <>
      <Findings title="Token">
        <Finding
          state={steps.connection.done ? 'ok' : 'open'}
          title={<code>{shown ?? '•'.repeat(24)}</code>}
          detail={`Backlot and the editor both read it from ${place.fromEnvironment ? 'UEFN_MCP_TOKEN' : place.file}. No client needs it.`}
        >
          <Button
            icon={shown ? EyeOff : Eye}
            label={shown ? 'Hide the token' : 'Reveal the token'}
            onClick={() => (shown ? setShown(undefined) : mutate('reveal'))}
          />
          <Button
            icon={did === 'copy' ? Check : Copy}
            label="Copy the token"
            onClick={() => mutate('copy')}
            onBlur={() => did && reset()}
          />
          <Button
            icon={did === 'rotate' ? Check : RefreshCw}
            disabled={place.fromEnvironment}
            onClick={() => mutate('rotate')}
          >
            {did === 'rotate' ? 'Rotated' : 'Rotate'}
          </Button>
        </Finding>
      </Findings>
      <Problem error={error} />
    </>
  );
}

export function ConnectionStep({ status }: StepProps): ReactNode {
  return (
    <>
      {status.problems.map((problem) => (
        <Problem key={problem.message} error={problem} />
      ))}
      <Port status={status} />
      <Token status={status} />
    </>
  );
}
