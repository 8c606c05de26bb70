import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { ActivityDetail, ActivityRow } from '../../shared/activity';
import { brief } from '../../shared/brief';
import { type Change, type Fields, isFields } from '../../shared/reply';
import { Code, Json } from '../common/Code';
import { ErrorReport, Section } from '../common/ErrorReport';
import { Facts } from '../common/Facts';
import { duration, fullTime } from '../common/format';
import { fetchCall, pictureUrl } from '../state/api';
import { useServer } from '../state/server';
import { CallActions } from './CallActions';
import { Outcome } from './Outcome';
import { select } from './store';

const MAX_CHANGES_SHOWN = 100;

function describeChange({ property, before, after }: Change): string {
  if (property === 'exists') return after ? 'created' : 'deleted';
  return `${property}: ${brief(before)} → ${brief(after)}`;
}

function Changes({ changes }: { changes: Change[] }): ReactNode {
  return (
    <Section title="Changes">
      <dl className="facts">
        {changes.slice(0, MAX_CHANGES_SHOWN).map((change, index) => (
          <div key={index}>
            <dt title={change.target}>{change.label ?? change.target}</dt>
            <dd>{describeChange(change)}</dd>
          </div>
        ))}
      </dl>
      {changes.length > MAX_CHANGES_SHOWN && <p className="muted">And {changes.length - MAX_CHANGES_SHOWN} more.</p>}
    </Section>
  );
}

function Contents({ detail: { args, reply, changes, picture } }: { detail: ActivityDetail }): ReactNode {
  const { script, code = script, ...rest } = isFields(args) ? args : ({ args } as Fields);
  const others = typeof code === 'string' ? rest : args;
  return (
    <>
      {reply?.ok === false && <ErrorReport error={reply.error} />}
      {picture && <img className="picture" src={pictureUrl(picture)} alt="What the call returned" />}
      {changes && <Changes changes={changes} />}
      {typeof code === 'string' && (
        <Section title="Code">
          <Code text={code} language="python" />
        </Section>
      )}
      {JSON.stringify(others) !== '{}' && (
        <Section title="Arguments">
          <Json value={others} />
        </Section>
      )}
      {reply && reply.ok !== false && (
        <Section title="Result">
          <Json value={reply} />
        </Section>
      )}
    </>
  );
}

export function CallDetail({ row }: { row: ActivityRow }): ReactNode {
  const [detail, setDetail] = useState<ActivityDetail | 'missing'>();
  const connected = useServer((state) => state.connection === 'connected');
  // `row` is replaced when the call ends, which fetches its result.
  useEffect(() => {
    if (!connected) return;
    const stale = new AbortController();
    fetchCall(row.id, stale.signal).then(setDetail, () => stale.signal.aborted || setDetail('missing'));
    return () => stale.abort();
  }, [row, connected]);
  const facts = {
    Tool: <code>{row.tool}</code>,
    Agent: `${row.agent} (${row.via})`,
    Editor: row.editor && <code>{row.editor}</code>,
    Started: fullTime(row.at),
    Took: duration(row.ms),
    Progress: row.progress,
    Request: <code>{row.id}</code>,
  };
  return (
    <aside className="detail" aria-label="Call details">
      <header>
        <h2 className="clip" title={row.summary}>
          {row.summary}
        </h2>
        <Outcome row={row} />
        <button type="button" className="control quiet" aria-label="Close details" onClick={() => select(undefined)}>
          <X size={15} aria-hidden />
        </button>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div className="detail-body" tabIndex={0}>
        {typeof detail === 'object' && <CallActions detail={detail} />}
        <Facts facts={facts} />
        {detail === 'missing' ? (
          <p className="muted">The log no longer holds this call's details.</p>
        ) : (
          detail && <Contents detail={detail} />
        )}
      </div>
    </aside>
  );
}
