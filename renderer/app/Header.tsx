import type { ReactNode } from 'react';
import { EDITOR_NAMES, type EditorSummary, projectName } from '../../shared/editors';
import { useServer } from '../state/server';
import { AgentMode } from './AgentMode';

const CONNECTION = {
  connecting: ['muted', 'Connecting'],
  connected: ['good', 'Server running'],
  lost: ['bad', 'Reconnecting'],
  refused: ['bad', 'Key refused'],
} as const;

const TONES = { ready: 'good', busy: 'warn', throttled: 'warn', blocked: 'bad', unknown: 'muted' } as const;

function pace({ state, tick_hz, running }: EditorSummary): string {
  if (running) return `busy with ${running.tool}`;
  if (state === 'blocked') return 'blocked';
  return tick_hz === null ? '' : `${Math.round(tick_hz)} Hz`;
}

function EditorChip({ editor }: { editor: EditorSummary }): ReactNode {
  const { id, kind, version, project, port, state, problem } = editor;
  return (
    <li className="chip" title={problem ?? `${id} on port ${port}`}>
      <span className={`dot ${TONES[state]}`} />
      <span className="clip">
        {kind === 'simulator' ? projectName(project) : `${EDITOR_NAMES[kind]} ${version.split('-')[0]}`}
      </span>
      {kind === 'simulator' ? (
        <span className="tag">Simulated</span>
      ) : (
        <span className="muted clip">{projectName(project) ?? 'Untitled'}</span>
      )}
      {pace(editor) && <span className="muted figure">{pace(editor)}</span>}
    </li>
  );
}

export function Header({ children }: { children: ReactNode }): ReactNode {
  const { connection, editors, version } = useServer();
  const [tone, label] = CONNECTION[connection];
  return (
    <header className="header">
      <img src="icon.svg" alt="" width={20} height={20} />
      <h1 title={version}>Backlot</h1>
      <nav aria-label="Screens">{children}</nav>
      <ul className="chips" aria-label="Editors">
        {editors?.length === 0 && <li className="muted">No editor</li>}
        {editors?.map((editor) => (
          <EditorChip key={editor.id} editor={editor} />
        ))}
      </ul>
      <AgentMode />
      <div className="server" role="status">
        <span className={`dot ${tone}`} /> {label}
      </div>
    </header>
  );
}
