import { Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  onChange(search: string): void;
}

export function SearchBox({ label, onChange, ...rest }: Props): ReactNode {
  return (
    <label className="control search">
      <Search size={14} className="muted" aria-hidden />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
    </label>
  );
}
