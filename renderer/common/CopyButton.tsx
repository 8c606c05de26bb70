import { Check, Copy } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { Button } from './Button';

export function CopyButton({ text, ...rest }: ComponentProps<typeof Button> & { text(): string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = (): unknown => navigator.clipboard.writeText(text()).then(() => setCopied(true));
  return <Button icon={copied ? Check : Copy} onClick={copy} onBlur={() => setCopied(false)} {...rest} />;
}
