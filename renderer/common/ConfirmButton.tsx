import { type ComponentProps, type ReactNode, useState } from 'react';
import { Button } from './Button';

interface Props extends ComponentProps<typeof Button> {
  /** Asked on the button itself. With none, one click is enough. */
  question?(): string;
  onConfirm(): void;
}

export function ConfirmButton({ question, onConfirm, children, ...rest }: Props): ReactNode {
  const [asked, setAsked] = useState<string>();
  const onClick = ({ detail: clicks }: { detail: number }): void => {
    if (clicks > 1) return;
    setAsked(asked ? undefined : question?.());
    if (asked || !question) onConfirm();
  };
  return (
    <Button onClick={onClick} onBlur={() => setAsked(undefined)} {...rest}>
      {asked ? <span className="bad">{asked}</span> : children}
    </Button>
  );
}
