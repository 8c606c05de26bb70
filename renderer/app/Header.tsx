import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../common/Button';
import { useServer } from '../state/server';
import { AgentMode } from './AgentMode';
import { EditorChip } from './EditorChip';

const CONNECTION = {
  connecting: ['muted', 'Connecting'],
  connected: ['good', 'Server'],
  lost: ['bad', 'Reconnecting'],
  refused: ['bad', 'Key refused'],
} as const;

export function Header({ children, onSearch }: { children: ReactNode; onSearch(): void }): ReactNode {
  const { connection, editors, current, version } = useServer();
  const [tone, label] = CONNECTION[connection];
  return (
    <header className="header">
      <img src="icon.svg" alt="" width={20} height={20} />
      <h1 title={version}>Backlot</h1>
      <nav aria-label="Screens">{children}</nav>
      <Button icon={Search} look="quiet" label="Go to anything" aria-keyshortcuts="Control+K" onClick={onSearch}>
        <kbd>Ctrl K</kbd>
      </Button>
      <ul className="chips" aria-label="Editors">
        {editors?.length === 0 && <li className="muted">No editor</li>}
        {editors?.map((editor) => (
          <EditorChip key={editor.id} editor={editor} isCurrent={editor.id === current?.id} />
        ))}
      </ul>
      <AgentMode />
      <div className="server" role="status" data-state={connection}>
        <span className={`dot ${tone}`} />{' '}
        <span>
          {label}
          <span className="spare">{connection === 'connected' && ' running'}</span>
        </span>
      </div>
    </header>
  );
}
