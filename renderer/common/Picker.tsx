import { Command } from 'cmdk';
import { type LucideIcon, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Dialog } from './Dialog';

export interface Choice {
  key: string;
  icon: LucideIcon;
  label: string;
  hint?: string;
  choose(): void;
}

interface Props {
  label: string;
  /** The choices for a search, under their headings. */
  find(search: string): Record<string, Choice[]>;
  /** Shown when there are none. */
  empty?: string;
  onClose(): void;
}

export function Picker({ label, find, empty = 'Nothing matches.', onClose }: Props): ReactNode {
  const [search, setSearch] = useState('');
  const [pointed, setPointed] = useState('');
  const groups = Object.entries(find(search)).filter(([, choices]) => choices.length > 0);
  // Choices may arrive after the search was typed, and Enter must still take the first.
  const keys = groups.flatMap(([heading, choices]) => choices.map(({ key }) => `${heading} ${key}`.trim()));
  return (
    <Dialog label={label} className="picker" onClose={onClose}>
      <Command
        label={label}
        shouldFilter={false}
        vimBindings={false}
        loop
        value={keys.includes(pointed) ? pointed : (keys[0] ?? '')}
        onValueChange={setPointed}
      >
        <div className="row">
          <Search size={15} className="muted" aria-hidden />
          <Command.Input placeholder={label} value={search} onValueChange={setSearch} />
        </div>
        <Command.List>
          {groups.map(([heading, choices]) => (
            <Command.Group key={heading} heading={heading}>
              {choices.map(({ key, icon: Icon, label, hint, choose }) => (
                <Command.Item
                  key={key}
                  value={`${heading} ${key}`}
                  className="row"
                  onSelect={() => {
                    onClose();
                    choose();
                  }}
                >
                  <Icon size={14} className="muted" aria-hidden />
                  <span className="clip">{label}</span>
                  <span className="muted clip grow">{hint}</span>
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
        {groups.length === 0 && <p className="muted">{empty}</p>}
      </Command>
    </Dialog>
  );
}
