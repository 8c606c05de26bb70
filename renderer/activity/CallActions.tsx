import { CircleStop, Crosshair, RotateCw, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ActivityDetail, REDACTED } from '../../shared/activity';
import { commandFor } from '../../shared/command';
import { canRevert, type ErrorBody, type Fields, isFields } from '../../shared/reply';
import { Button } from '../common/Button';
import { CopyButton } from '../common/CopyButton';
import { showActor } from '../scene/store';
import { callTool } from '../state/api';
import { useServer } from '../state/server';
import { innerCount } from './store';

/** Undefined where the log does not hold them whole, since sending what it holds would do something else. */
function wholeArguments({ args }: ActivityDetail): Fields | undefined {
  if (!isFields(args) || 'too_large_to_log' in args || JSON.stringify(args).includes(REDACTED)) return undefined;
  return args;
}

export function CallActions({ detail }: { detail: ActivityDetail }): ReactNode {
  const { tool, effect, editor: _editor, changes = [] } = detail;
  const editor = useServer(({ editors }) => editors?.find(({ id }) => id === _editor));
  const [state, setState] = useState<'running' | 'confirming' | Pick<ErrorBody, 'message' | 'fix'>>();
  const args = wholeArguments(detail);
  const actor = changes.find(
    ({ target, property, after }) =>
      (editor?.kind === 'blender' ? target !== 'viewport' : target.includes(':')) && (property !== 'exists' || after),
  );
  const send = async (name: string, given: Fields): Promise<void> => {
    setState('running');
    // Always to the same editor: another may have a different project open.
    const reply = await callTool(name, { ...given, _editor });
    const left = reply.ok ? (reply.not_reverted as { summary: string; reason: string }[] | undefined) : undefined;
    const partly = left?.[0] && {
      message: `${left.length} not reverted, such as “${left[0].summary}”.`,
      fix: left[0].reason,
    };
    setState(reply.ok ? partly : reply.error);
  };
  const runAgain = (): unknown =>
    effect === 'destructive' && state !== 'confirming' ? setState('confirming') : send(tool, args ?? {});
  const showInScene = (): void => {
    if (editor && actor) showActor(editor, actor.target);
  };
  const isRevertible =
    innerCount(detail.id) > 0 ||
    (editor && changes.every(canRevert) && changes.some(({ target }) => target !== 'viewport'));
  const incomplete = args ? undefined : 'The log does not hold its arguments whole.';
  const closed = _editor && !editor ? 'Its editor has closed.' : undefined;
  return (
    <div className="actions">
      {detail.outcome === 'running' ? (
        !detail.parent && (
          <Button
            icon={CircleStop}
            busy={state === 'running'}
            onClick={() => send('request_cancel', { id: detail.id })}
          >
            Cancel
          </Button>
        )
      ) : (
        <Button
          icon={RotateCw}
          title={incomplete ?? closed}
          disabled={Boolean(incomplete ?? closed)}
          busy={state === 'running'}
          onClick={runAgain}
          onBlur={() => state === 'confirming' && setState(undefined)}
        >
          {state === 'confirming' ? <span className="bad">It can delete work. Run it?</span> : 'Run again'}
        </Button>
      )}
      <CopyButton
        title={incomplete}
        disabled={!args}
        text={() => commandFor(tool, args, navigator.userAgent.includes('Windows'))}
      >
        Copy command
      </CopyButton>
      {isRevertible &&
        [false, true].map((onward) => (
          <Button
            key={String(onward)}
            icon={Undo2}
            title={onward ? `Revert this and every later call by ${detail.agent}` : undefined}
            disabled={state === 'running'}
            onClick={() => send('activity_revert', { request: detail.id, onward })}
          >
            {onward ? 'Revert from here' : 'Revert'}
          </Button>
        ))}
      {actor && editor && (
        <Button icon={Crosshair} onClick={showInScene}>
          Show in Scene
        </Button>
      )}
      {typeof state === 'object' && (
        <p className="bad" role="alert">
          {state.message} {state.fix}
        </p>
      )}
    </div>
  );
}
