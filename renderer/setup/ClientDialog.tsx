import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { ErrorBody } from '../../shared/reply';
import type { ClientChange, ClientStatus } from '../../shared/setup';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { Problem } from '../common/Problem';
import { useAction, useRead } from '../state/tools';
import { askSetup } from './api';
import { Browse } from './Browse';

/** More than this, and some clients drop tools or slow down. */
const COMFORTABLE_TOOLS = 40;
const TONES: Record<string, string> = { '+': 'good', '-': 'bad' };

function Packs({ chosen, onChange }: { chosen: string[]; onChange(packs: string[]): void }): ReactNode {
  const { data } = useRead<{ packs: { name: string; about: string; tools: number }[] }>('list_packs');
  const packs = data?.packs ?? [];
  const picked = chosen.includes('all') ? packs.map(({ name }) => name) : chosen;
  const count = packs.reduce((sum, { name, tools }) => sum + (name === 'core' || picked.includes(name) ? tools : 0), 0);
  return (
    <details>
      <summary>Tool packs: {chosen.join(', ') || 'none, which suits most people'}</summary>
      <fieldset>
        <legend className="muted">
          Agents can find and call every tool either way. A ticked pack is listed in full in every conversation.
          {picked.length > 0 && count > COMFORTABLE_TOOLS && (
            <span className="warn"> These come to about {count} tools, and some clients take fewer.</span>
          )}
        </legend>
        {packs.map(({ name, about, tools }) => (
          <label key={name} className="row" title={about}>
            <input
              type="checkbox"
              checked={picked.includes(name)}
              onChange={({ target }) =>
                onChange(target.checked ? [...picked, name] : picked.filter((other) => other !== name))
              }
            />
            {name} <span className="muted">{tools}</span>
          </label>
        ))}
      </fieldset>
    </details>
  );
}

function Diff({ text }: { text: string }): ReactNode {
  return (
    <pre className="code diff">
      {text.split('\n').map((line, index) => (
        <span key={index} className={TONES[line[0] ?? ''] ?? 'muted'}>
          {line}
        </span>
      ))}
    </pre>
  );
}

interface Props {
  status: ClientStatus;
  remove: boolean;
  onClose(): void;
}

/** Shows a change to a client's config, and makes it only when told to. */
export function ClientDialog({ status, remove, onClose }: Props): ReactNode {
  const { client, name, hasProjectScope } = status;
  const [project, setProject] = useState(status.project);
  const [packs, setPacks] = useState(status.packs);
  const wish = { client, project, packs, remove };
  const preview = useQuery<ClientChange, ErrorBody>({
    queryKey: ['preview', wish],
    queryFn: () => askSetup('preview', wish),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { mutate, isPending, error } = useAction();
  const change = preview.error ? undefined : preview.data;
  const title = `${remove ? 'Remove Backlot from' : 'Add Backlot to'} ${name}`;
  return (
    <Dialog label={title} className="stack roomy" onClose={onClose}>
      <h2>{title}</h2>
      {!remove && hasProjectScope && !status.project && (
        <div className="row">
          <span className="grow">{project ? `Only in ${project}` : 'In all your projects'}</span>
          {project ? (
            <Button onClick={() => setProject(undefined)}>In all projects</Button>
          ) : (
            <span className="muted">or only in one:</span>
          )}
          <Browse title="Browse for the project's folder" onChoose={setProject} />
        </div>
      )}
      {!remove && <Packs chosen={packs} onChange={setPacks} />}
      {change && (
        <div className="stack">
          <p>
            {change.changed ? 'This changes in' : 'Nothing needs to change in'} <code>{change.file}</code>
          </p>
          {change.diff && <Diff text={change.diff} />}
          <p className="muted">
            {['The rest of the file stays as it is, and Backlot keeps a copy.', ...change.notes].join(' ')}
          </p>
        </div>
      )}
      <Problem error={preview.error ?? error} />
      <footer>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          look="primary"
          disabled={!change || preview.isPlaceholderData}
          busy={isPending}
          onClick={() => mutate(['setup_client', wish], { onSuccess: onClose })}
        >
          {remove ? 'Remove' : 'Write it'}
        </Button>
      </footer>
    </Dialog>
  );
}
