import type { ReactNode } from 'react';

/** The newest line is at the bottom, and stays in view. */
export function LogTail({ label, text }: { label: string; text: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="log" aria-label={label} tabIndex={0}>
      <pre>{text}</pre>
    </section>
  );
}
