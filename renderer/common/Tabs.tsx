import type { KeyboardEvent, ReactNode } from 'react';

interface Props<Id extends string> {
  label: string;
  tabs: [id: Id, title: ReactNode][];
  chosen: Id;
  onChoose(id: Id): void;
}

export function Tabs<Id extends string>({ label, tabs, chosen, onChoose }: Props<Id>): ReactNode {
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = currentTarget.children[(tabs.findIndex(([id]) => id === chosen) + step + tabs.length) % tabs.length];
    (next as HTMLElement).focus();
    (next as HTMLElement).click();
  };
  return (
    <div className="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map(([id, title]) => (
        <button
          key={id}
          type="button"
          role="tab"
          className="tab"
          aria-selected={id === chosen}
          tabIndex={id === chosen ? 0 : -1}
          onClick={() => onChoose(id)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
