import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface Props extends ComponentProps<'button'> {
  icon?: LucideIcon;
  look?: 'primary' | 'quiet';
  /** Shows a spinner and ignores clicks, but keeps the keyboard's focus. */
  busy?: boolean;
  /** The name of a button that has only an icon. */
  label?: string;
}

export function Button({ icon, look, busy, label, className, children, onClick, ...rest }: Props): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={['control', look, className].filter(Boolean).join(' ')}
      aria-label={label}
      title={label}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}
