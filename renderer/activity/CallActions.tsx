import { Check, Copy, Crosshair, RotateCw, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ActivityDetail, REDACTED } from '../../shared/activity';
import { commandFor } from '../../shared/command';
import { canRevert, type ErrorBody, type Fields, isFields } from '../../shared/reply';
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
  const [state, setState] = useState<'running' | 'confirming' | 'copied' | Pick<ErrorBody, 'message' | 'fix'>>();
  const args = wholeArguments(detail);
  const actor = changes.find(({ target, property, after }) => target.includes(':') && (property !== 'exists' || after));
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
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(commandFor(tool, args, navigator.userAgent.includes('Windows')));
    setState('copied');
  };
  const isRevertible =
    innerCount(detail.id) > 0 ||
    (editor && changes.every(canRevert) && changes.some(({ target }) => target !== 'viewport'));
  const incomplete = args ? undefined : 'The log does not hold its arguments whole.';
  const closed = _editor && !editor ? 'Its editor has closed.' : undefined;
  return (
    <div className="actions">
      <button
        type="button"
        className="control"
        title={incomplete ?? closed}
        disabled={Boolean(incomplete ?? closed) || state === 'running' || detail.outcome === 'running'}
        onClick={runAgain}
        onBlur={() => state === 'confirming' && setState(undefined)}
      >
        <RotateCw size={13} className={state === 'running' ? 'spin' : undefined} aria-hidden />
        {state === 'confirming' ? <span className="bad">It can delete work. Run it?</span> : 'Run again'}
      </button>
      <button type="button" className="control" title={incomplete} disabled={!args} onClick={copy}>
        {state === 'copied' ? <Check size={13} className="good" aria-hidden /> : <Copy size={13} aria-hidden />}
        Copy command
      </button>
      {isRevertible &&
        [false, true].map((onward) => (
          <button
            key={String(onward)}
            type="button"
            className="control"
            title={onward ? `Revert this and every later call by ${detail.agent}` : undefined}
            disabled={state === 'running'}
            onClick={() => send('activity_revert', { request: detail.id, onward })}
          >
            <Undo2 size={13} aria-hidden /> {onward ? 'Revert from here' : 'Revert'}
          </button>
        ))}
      {actor && editor && editor.kind !== 'blender' && (
        <button type="button" className="control" onClick={() => send('focus_on_actor', { label: actor.target })}>
          <Crosshair size={13} aria-hidden /> Show in editor
        </button>
      )}
      {typeof state === 'object' && (
        <p className="bad" role="alert">
          {state.message} {state.fix}
        </p>
      )}
    </div>
  );
}
