import { CircleStop, Crosshair, RotateCw, Undo2 } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { type ActivityDetail, REDACTED } from '../../shared/activity';
import { commandFor } from '../../shared/command';
import { canRevert, type Fields, isFields } from '../../shared/reply';
import { Button } from '../common/Button';
import { ConfirmButton } from '../common/ConfirmButton';
import { CopyButton } from '../common/CopyButton';
import { Problem } from '../common/Problem';
import { showActor } from '../scene/store';
import { useServer } from '../state/server';
import { useAction } from '../state/tools';
import { editorsOf, innerCount, writesSince } from './store';

interface Reverted {
  restored?: number;
  files?: string[];
  removed?: number;
  not_reverted?: { request: string; summary: string; reason: string }[];
}

const MAX_LISTED = 5;

/** Undefined where the log does not hold them whole, since sending what it holds would do something else. */
function wholeArguments({ args }: ActivityDetail): Fields | undefined {
  if (!isFields(args) || 'too_large_to_log' in args || JSON.stringify(args).includes(REDACTED)) return undefined;
  return args;
}

function RevertReport({ restored = 0, removed = 0, files, not_reverted: left = [] }: Reverted): ReactNode {
  return (
    <div role="status">
      <p>
        {files && `Files put back: ${files.length}. `}
        {(!files || restored + removed > 0) && `Values put back: ${restored}. Removed: ${removed}.`}{' '}
        {left.length > 0 && <span className="warn">Not reverted: {left.length}.</span>}
      </p>
      {left.slice(0, MAX_LISTED).map(({ request, summary, reason }) => (
        <p key={request}>
          {summary} <span className="muted">{reason}</span>
        </p>
      ))}
    </div>
  );
}

export function CallActions({ detail }: { detail: ActivityDetail }): ReactNode {
  const { id, tool, effect, agent, outcome, changes = [] } = detail;
  const { mutate, isPending, variables, data, error } = useAction<Reverted>();
  const used = useMemo(() => editorsOf(detail), [detail]);
  const open = useServer((state) => state.editors)?.filter((editor) => used.includes(editor.id)) ?? [];
  const [editor] = open;
  const args = wholeArguments(detail);
  const incomplete = args ? undefined : 'The log does not hold its arguments whole.';
  const obstacle = incomplete ?? (open.length < used.length ? 'Its editor has closed.' : undefined);
  const lasting = changes.filter(({ target }) => target !== 'viewport');
  const actor = lasting.find(
    ({ target, property, after }) =>
      (editor?.kind === 'blender' ? !/[[.]\D/.test(target) : target.includes(':')) && (property !== 'exists' || after),
  );
  const isRevertible =
    open.length === used.length && (innerCount(id) > 0 || (lasting.length > 0 && changes.every(canRevert)));
  // Always in the same editor: another may have a different project open.
  const runAgain = (): void => mutate([tool, { ...args, ...(used.length === 1 && { _editor: used[0] }) }]);
  return (
    <div className="stack">
      <div className="actions">
        {outcome === 'running' ? (
          !detail.parent && (
            <Button icon={CircleStop} busy={isPending} onClick={() => mutate(['request_cancel', { id }])}>
              Cancel
            </Button>
          )
        ) : (
          <ConfirmButton
            icon={RotateCw}
            title={obstacle}
            disabled={Boolean(obstacle)}
            busy={isPending}
            question={effect === 'destructive' ? () => 'It can delete work. Run it?' : undefined}
            onConfirm={runAgain}
          >
            Run again
          </ConfirmButton>
        )}
        <CopyButton
          title={incomplete}
          disabled={!args}
          text={() => commandFor(tool, args, navigator.userAgent.includes('Windows'))}
        >
          Copy command
        </CopyButton>
        {isRevertible && (
          <>
            <ConfirmButton
              icon={Undo2}
              disabled={isPending}
              onConfirm={() => mutate(['activity_revert', { request: id }])}
            >
              Revert
            </ConfirmButton>
            <ConfirmButton
              icon={Undo2}
              title={`Revert this and every later call by ${agent}`}
              disabled={isPending}
              question={() => `Revert all writes by ${agent} since (${writesSince(detail).toLocaleString()})?`}
              onConfirm={() => mutate(['activity_revert', { request: id, onward: true }])}
            >
              Revert from here
            </ConfirmButton>
          </>
        )}
        {actor && editor && (
          <Button icon={Crosshair} onClick={() => showActor(editor, actor.target)}>
            Show in Scene
          </Button>
        )}
      </div>
      <Problem error={error} />
      {data && variables[0] === 'activity_revert' && <RevertReport {...data} />}
    </div>
  );
}
