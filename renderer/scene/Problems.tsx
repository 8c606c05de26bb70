import { CircleCheck, CircleX, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ErrorBody } from '../../shared/reply';
import { Button } from '../common/Button';
import { Section } from '../common/ErrorReport';
import { Loading } from '../common/Loading';
import { Placeholder } from '../common/Placeholder';
import { Problem } from '../common/Problem';
import { useEditorRead } from '../state/editor-reads';
import { type Diagnostic, select, useScene } from './store';

export interface Audit {
  findings: { id?: string; ids?: string[]; message: string }[];
  not_checked: string[];
}

const PAGE = 200;
const CONTEXT_LINES = 3;

interface FindingProps {
  isError: boolean;
  children: ReactNode;
  onClick?(): void;
}

function Finding({ isError, children, onClick }: FindingProps): ReactNode {
  const Icon = isError ? CircleX : TriangleAlert;
  return (
    <button type="button" className="finding" disabled={!onClick} onClick={onClick}>
      <Icon size={14} className={isError ? 'bad' : 'warn'} aria-hidden />
      <span>{children}</span>
    </button>
  );
}

function Excerpt({ editor, file, line }: { editor: string; file: string; line: number }): ReactNode {
  const first = Math.max(1, line - CONTEXT_LINES);
  const { data, error } = useEditorRead<{ text: string }>(editor, 'verse_read_file', {
    path: file,
    from_line: first,
    to_line: line + CONTEXT_LINES,
  });
  if (!data) return <Problem error={error} />;
  return (
    <pre className="code excerpt">
      {data.text
        .trimEnd()
        .split(/\r?\n/)
        .map((text, index) => {
          const number = first + index;
          return (
            <div key={number} data-fault={number === line}>
              <span className="muted">{number}</span> {text}
            </div>
          );
        })}
    </pre>
  );
}

function VerseFinding({
  editor,
  found: { file, line, message },
  isError,
}: {
  editor: string;
  found: Diagnostic;
  isError: boolean;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Finding isError={isError} onClick={file && line ? () => setOpen(!isOpen) : undefined}>
        {file && <code title={file}>{`${file.split('/').at(-1)}:${line}`}</code>} {message}
      </Finding>
      {isOpen && file && line && <Excerpt editor={editor} file={file} line={line} />}
    </>
  );
}

function Findings({ title, items }: { title: string; items: ReactNode[] }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  return (
    items.length > 0 && (
      <Section title={`${title} (${items.length.toLocaleString()})`}>
        {items.slice(0, shown)}
        {items.length > shown && <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>}
      </Section>
    )
  );
}

export function useProblemCount(audit: Audit | undefined): number {
  const others = useScene(
    ({ build, validation }) =>
      (build ? build.errors.length + build.warnings.length : 0) + (validation?.problems.length ?? 0),
  );
  return others + (audit?.findings.length ?? 0);
}

interface Props {
  editor: string;
  /** Null in an editor that has no devices to audit. */
  audit: Audit | undefined | null;
  error: ErrorBody | null;
}

export function Problems({ editor, audit, error }: Props): ReactNode {
  const { build, validation } = useScene();
  const count = useProblemCount(audit ?? undefined);
  const notChecked = audit?.not_checked.map((text) => (
    <p key={text} className="muted">
      Not checked: {text}
    </p>
  ));
  if (count === 0 && audit === undefined) return <Loading what="the audit" error={error} />;
  if (count === 0) {
    return (
      <Placeholder icon={CircleCheck} title="No problems found">
        <p>
          {validation
            ? `${validation.checked.toLocaleString()} assets and actors are valid.`
            : 'Validate also checks the assets.'}
        </p>
        {notChecked}
      </Placeholder>
    );
  }
  const selecting = (ids: string[] | undefined): (() => void) | undefined => ids && (() => select(ids));
  const verse = [...(build?.errors ?? []), ...(build?.warnings ?? [])];
  return (
    <div className="scrolls stack problems">
      <Problem error={error} />
      <Findings
        title="Verse"
        items={verse.map((found, index) => (
          <VerseFinding
            key={JSON.stringify(found)}
            editor={editor}
            found={found}
            isError={index < (build?.errors.length ?? 0)}
          />
        ))}
      />
      <Findings
        title="Validation"
        items={(validation?.problems ?? []).map(({ id, label, path, errors, warnings }) => (
          <Finding key={id ?? path} isError={errors.length > 0} onClick={selecting(id ? [id] : undefined)}>
            {label ?? path?.split('/').at(-1)}: <span className="muted">{[...errors, ...warnings].join(' ')}</span>
          </Finding>
        ))}
      />
      <Findings
        title="Devices"
        items={(audit?.findings ?? []).map(({ id, ids, message }) => (
          <Finding key={`${id} ${message}`} isError={false} onClick={selecting(id ? [id] : ids)}>
            {message}
          </Finding>
        ))}
      />
      {notChecked}
    </div>
  );
}
