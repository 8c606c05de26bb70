import type { ReactNode } from 'react';
import type { ErrorBody } from '../../shared/reply';
import { Code, Json } from './Code';
import { Problem } from './Problem';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="part">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** An error with all that it carries. */
export function ErrorReport({ error }: { error: ErrorBody }): ReactNode {
  const { code: _c, outcome: _o, type: _t, line: _l, message, fix, undo, traceback, stdout, ...details } = error;
  return (
    <>
      <Problem error={{ message, fix: typeof undo === 'string' ? `${fix} ${undo}` : fix }} />
      {typeof traceback === 'string' && (
        <Section title="Traceback">
          <Code text={traceback.trimEnd()} />
        </Section>
      )}
      {typeof stdout === 'string' && stdout && (
        <Section title="Output">
          <Code text={stdout.trimEnd()} />
        </Section>
      )}
      {Object.keys(details).length > 0 && (
        <Section title="Details">
          <Json value={details} />
        </Section>
      )}
    </>
  );
}
