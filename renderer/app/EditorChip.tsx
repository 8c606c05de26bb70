import type { ReactNode } from 'react';
import { displayName, EDITOR_NAMES, type EditorSummary } from '../../shared/editors';
import { chooseEditor } from '../state/server';

export const TONES = { ready: 'good', busy: 'warn', throttled: 'warn', blocked: 'bad', unknown: 'muted' } as const;

export function paceOf({ state, tick_hz, running }: EditorSummary): string {
  if (running) return `busy with ${running.tool}`;
  if (state === 'blocked') return 'blocked';
  return tick_hz === null ? '' : `${Math.round(tick_hz)} Hz`;
}

export function titleOf({ kind, version }: EditorSummary): string {
  return kind === 'simulator' ? 'Simulator' : `${EDITOR_NAMES[kind]} ${version.split('-')[0]}`;
}

export function EditorChip({ editor, isCurrent }: { editor: EditorSummary; isCurrent: boolean }): ReactNode {
  const { id, kind, port, state, problem } = editor;
  return (
    <li>
      <button
        type="button"
        className="chip"
        title={problem ?? `${id} on port ${port}`}
        aria-pressed={isCurrent}
        onClick={() => chooseEditor(editor)}
      >
        <span className={`dot ${TONES[state]}`} />
        <span className="clip">{kind === 'simulator' ? displayName(editor) : titleOf(editor)}</span>
        {kind === 'simulator' ? (
          <span className="tag spare">Simulated</span>
        ) : (
          <span className="muted clip spare">{displayName(editor)}</span>
        )}
        {paceOf(editor) && <span className="muted figure clip spare">{paceOf(editor)}</span>}
      </button>
    </li>
  );
}
