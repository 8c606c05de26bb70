import { Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Diagnostic } from '../../shared/project-jobs';
import { Button } from '../common/Button';
import { useRead } from '../state/tools';

const CONTEXT_LINES = 4;

const plain = (path: string): string => path.replaceAll('\\', '/').toLowerCase();

/** The lines round a diagnostic, as the file is now. */
function Source({ file, line, project }: { file: string; line: number; project: string }): ReactNode {
  const isOwn = plain(file).startsWith(plain(project).replace(/[^/]*\.uproject$/, ''));
  const fromLine = Math.max(1, line - CONTEXT_LINES);
  const { data, error } = useRead<{ text: string }>(isOwn ? 'read_cpp_source' : 'read_engine_header', {
    project,
    path: file,
    fromLine,
    toLine: line + CONTEXT_LINES,
  });
  const lines = data?.text
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .map((text, index) => ({ text, number: fromLine + index }));
  return (
    <div className="source">
      <div className="row">
        <span className="clip grow muted">{file}</span>
        <Button
          icon={Copy}
          look="quiet"
          label="Copy path and line"
          onClick={() => navigator.clipboard.writeText(`${file}:${line}`)}
        />
      </div>
      {error && <p className="muted">{error.message}</p>}
      {lines?.map(({ text, number }) => (
        <code key={number} aria-current={number === line || undefined}>
          <span className="muted">{number}</span>
          {text}
        </code>
      ))}
    </div>
  );
}

function Item({ item, project, tone }: { item: Diagnostic; project: string | undefined; tone: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { file, line, object, code, message, notes = [] } = item;
  const place = file ? `${file.split(/[\\/]/).at(-1)}:${line}` : object;
  const text = (
    <>
      {place && <code className={`diagnostic-place ${tone}`}>{place}</code>}
      <span className={place ? undefined : tone}>{message}</span>
      {code && <span className="tag">{code}</span>}
    </>
  );
  if (!file || !line || !project) return <li className="diagnostic">{text}</li>;
  return (
    <li>
      <button type="button" className="diagnostic" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {text}
      </button>
      {isOpen && <Source file={file} line={line} project={project} />}
      {isOpen && <Diagnostics items={notes} project={project} tone="muted" />}
    </li>
  );
}

/** Clicking one shows its source. */
export function Diagnostics({
  items,
  ...rest
}: {
  items: Diagnostic[];
  project: string | undefined;
  tone: 'bad' | 'warn' | 'muted';
}): ReactNode {
  if (items.length === 0) return null;
  return (
    <ul className="diagnostics" aria-label={{ bad: 'Errors', warn: 'Warnings', muted: 'Notes' }[rest.tone]}>
      {items.map((item) => (
        <Item key={JSON.stringify(item)} item={item} {...rest} />
      ))}
    </ul>
  );
}
