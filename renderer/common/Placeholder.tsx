import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}

/** What a screen shows when it has nothing to list. */
export function Placeholder({ icon: Icon, title, children }: Props): ReactNode {
  return (
    <div className="placeholder">
      <Icon size={28} strokeWidth={1.5} aria-hidden />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
