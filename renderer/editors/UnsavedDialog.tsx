import { type ReactNode, useState } from 'react';
import { displayName } from '../../shared/editors';
import type { ErrorBody } from '../../shared/reply';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { Problem } from '../common/Problem';
import { SaveButton } from './SaveButton';
import { end, type Question, useEditors } from './store';

const MAX_LISTED = 6;

export function UnsavedDialog({ editor, tool, error }: Question): ReactNode {
  const [saveError, setSaveError] = useState<ErrorBody>();
  const [name, verb] = [displayName(editor), tool === 'editor_stop' ? 'stop' : 'restart'];
  const unsaved = error.unsaved as string[] | undefined;
  const cancel = (): void => useEditors.setState({ question: undefined });
  return (
    <Dialog label="Unsaved work" onClose={cancel}>
      <h2>{unsaved ? `${name} has unsaved work` : `${name} may have unsaved work`}</h2>
      {unsaved ? (
        <div className="muted">
          {unsaved.slice(0, MAX_LISTED).map((item) => (
            <p key={item} className="clip" title={item}>
              {item.split('/').at(-1)}
            </p>
          ))}
          {unsaved.length > MAX_LISTED && <p>And more.</p>}
        </div>
      ) : (
        <p className="muted">{error.message}</p>
      )}
      <Problem error={saveError} />
      <footer>
        <Button onClick={cancel}>Cancel</Button>
        <Button className="danger" onClick={() => end(editor, tool, true)}>
          Discard and {verb}
        </Button>
        {unsaved && (
          <SaveButton
            editor={editor}
            look="primary"
            onEnd={(failure) => (failure ? setSaveError(failure) : end(editor, tool))}
          >
            Save and {verb}
          </SaveButton>
        )}
      </footer>
    </Dialog>
  );
}
