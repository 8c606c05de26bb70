import { type ComponentProps, type ReactNode, useRef, useState } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'value'> {
  /** Undefined where the selected devices differ. */
  value: string | undefined;
  commit(text: string): Promise<boolean>;
  onDiscard(): void;
}

/** Follows the editor's value, except while it holds typing. That stays until it is written, or dropped with Escape. */
export function DraftInput({ value, commit, onDiscard, className = '', ...rest }: Props): ReactNode {
  const [draft, setDraft] = useState<string>();
  const sent = useRef<string>(undefined);
  const finish = async (): Promise<void> => {
    if (draft === undefined) return;
    sent.current = draft;
    if (draft === value) onDiscard();
    if (draft === value || (await commit(draft))) setDraft((now) => (now === draft ? undefined : now));
  };
  return (
    <input
      className={`control ${className}`}
      spellCheck={false}
      autoComplete="off"
      placeholder={value === undefined ? 'Mixed' : undefined}
      value={draft ?? value ?? ''}
      data-draft={draft === undefined ? undefined : true}
      onChange={(event) => {
        sent.current = undefined;
        setDraft(event.target.value);
      }}
      // Switching to another window blurs it too, and the typing may be half done.
      onBlur={() => document.hasFocus() && sent.current !== draft && finish()}
      onKeyDown={({ key, nativeEvent }) => {
        if (key === 'Enter' && !nativeEvent.isComposing) void finish();
        if (key !== 'Escape') return;
        setDraft(undefined);
        onDiscard();
      }}
      {...rest}
    />
  );
}
