import { type HTMLAttributes, type ReactNode, useRef, useState } from 'react';

interface Props extends HTMLAttributes<HTMLElement> {
  /** It may hold line breaks, which Shift+Enter adds. */
  isText?: boolean;
  placeholder?: string;
  /** Undefined where the selected devices differ. */
  value: string | undefined;
  commit(text: string): Promise<boolean>;
  onDiscard(): void;
}

/** Follows the editor's value, except while it holds typing. That stays until it is written, or dropped with Escape. */
export function DraftInput({ value, isText, commit, onDiscard, className = '', ...rest }: Props): ReactNode {
  const [draft, setDraft] = useState<string>();
  const sent = useRef<string>(undefined);
  const writes = useRef(0);
  const finish = async (): Promise<void> => {
    if (draft === undefined) return;
    sent.current = draft;
    // While an earlier write is under way, `value` is about to change.
    const isSame = draft === value && writes.current === 0;
    if (isSame) onDiscard();
    writes.current++;
    const isHeld = isSame || (await commit(draft));
    writes.current--;
    if (isHeld) setDraft((now) => (now === draft ? undefined : now));
  };
  const Input = isText ? 'textarea' : 'input';
  return (
    <Input
      rows={isText ? 1 : undefined}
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
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        if (event.key === 'Enter' && !event.shiftKey) {
          event.preventDefault();
          void finish();
        }
        if (event.key !== 'Escape') return;
        setDraft(undefined);
        onDiscard();
      }}
      {...rest}
    />
  );
}
