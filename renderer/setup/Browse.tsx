import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ArrowUp, File, Folder } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ErrorBody } from '../../shared/reply';
import type { FolderListing } from '../../shared/setup';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { Problem } from '../common/Problem';
import { askSetup } from './api';

interface Props {
  title: string;
  /** The files to offer. A folder can always be chosen. */
  files?: RegExp;
  onChoose(path: string): void;
}

function FolderDialog({ title, files, onChoose, onClose }: Props & { onClose(): void }): ReactNode {
  const [folder, setFolder] = useState<string>();
  const [typed, setTyped] = useState<string>();
  const { data, error } = useQuery<FolderListing, ErrorBody>({
    queryKey: ['browse', folder],
    queryFn: () => askSetup('browse', { folder }),
    placeholderData: keepPreviousData,
  });
  const path = typed ?? data?.folder ?? folder ?? '';
  const entries = data?.entries.filter(({ name, isFolder }) => isFolder || files?.test(name));
  const enter = (to: string | undefined): void => {
    setFolder(to);
    setTyped(undefined);
  };
  return (
    <Dialog label={title} className="stack roomy" onClose={onClose}>
      <h2>{title}</h2>
      <div className="row">
        <Button
          icon={ArrowUp}
          label="Up one folder"
          onClick={() => enter(data ? (data.parent ?? folder) : undefined)}
        />
        <input
          className="control grow"
          aria-label="Path"
          spellCheck={false}
          value={path}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={({ key }) =>
            key === 'Enter' && (files?.test(path.replace(/"$/, '')) ? onChoose(path) : enter(path))
          }
        />
      </div>
      <Problem error={error} />
      <ul className="checklist folder" aria-label="In this folder">
        {entries?.map(({ name, path, isFolder }) => (
          <li key={path}>
            <button
              type="button"
              className="row folder-entry"
              onClick={() => (isFolder ? enter(path) : onChoose(path))}
            >
              {isFolder ? <Folder size={14} className="muted" aria-hidden /> : <File size={14} aria-hidden />}
              <span className="clip">{name}</span>
            </button>
          </li>
        ))}
        {entries?.length === 0 && <li className="muted">Nothing to choose here.</li>}
        {Boolean(data?.more) && <li className="muted">{data?.more} more. Type the path of the one that you want.</li>}
      </ul>
      <footer>
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" disabled={!path} onClick={() => onChoose(path)}>
          Choose
        </Button>
      </footer>
    </Dialog>
  );
}

/** A button that opens a browser of this computer's folders. */
export function Browse({ onChoose, ...props }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const choose = (path: string): void => {
    setOpen(false);
    onChoose(path);
  };
  return (
    <>
      <Button label={props.title} onClick={() => setOpen(true)}>
        Browse…
      </Button>
      {isOpen && <FolderDialog {...props} onChoose={choose} onClose={() => setOpen(false)} />}
    </>
  );
}
