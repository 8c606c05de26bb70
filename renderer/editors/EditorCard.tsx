import { Boxes, RotateCw, Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { displayName, type EditorSummary } from '../../shared/editors';
import type { ErrorBody } from '../../shared/reply';
import type { SceneStatus } from '../../shared/scene';
import { paceOf, TONES, titleOf } from '../app/EditorChip';
import { goTo } from '../app/route';
import { Button } from '../common/Button';
import { Facts } from '../common/Facts';
import { Problem } from '../common/Problem';
import { useEditorRead } from '../state/editor-reads';
import { chooseEditor } from '../state/server';
import { useRead } from '../state/tools';
import { LogTail } from './LogTail';
import { SaveButton } from './SaveButton';
import { end, isUnderWay, useEditors } from './store';

const POLL = { refetchInterval: 1500 };
const STATES = { ready: 'Ready', busy: 'Busy', throttled: 'Throttled', blocked: 'Blocked', unknown: 'Connected' };

function describeUnsaved(unsaved: string[] | undefined): ReactNode {
  if (!unsaved) return <span className="muted">Not known</span>;
  return unsaved.length ? (
    <span className="warn">{unsaved.length === 1 ? 'Yes' : `${unsaved.length} packages`}</span>
  ) : (
    'None'
  );
}

export function EditorCard({ editor }: { editor: EditorSummary }): ReactNode {
  const { id, kind, project, port, pid, state, problem, fix, headless } = editor;
  const status = useEditorRead<SceneStatus>(id, 'scene_status', {}, POLL);
  const log = useRead<{ lines: string[] }>('read_editor_log', { lines: 100, _editor: id }, POLL);
  const isEnding = useEditors(({ tasks }) => isUnderWay(tasks, id));
  const [saveError, setSaveError] = useState<ErrorBody>();
  const name = displayName(editor);
  const unsaved = status.error ? undefined : status.data?.unsaved;
  const openScene = (): void => {
    chooseEditor(editor);
    goTo('scene');
  };
  return (
    <article className="card stack" aria-label={name}>
      <header className="row">
        <span className={`dot ${TONES[state]}`} />
        <h3 className="clip">{name}</h3>
        {kind === 'simulator' && <span className="tag">Simulated</span>}
        {headless && kind !== 'simulator' && <span className="tag">No window</span>}
        <span className="grow" />
        <Button icon={Boxes} onClick={openScene}>
          Scene
        </Button>
        <SaveButton editor={editor} unsaved={unsaved} onEnd={setSaveError} />
        <Button icon={RotateCw} disabled={isEnding} onClick={() => end(editor, 'editor_restart')}>
          Restart
        </Button>
        <Button icon={Square} disabled={isEnding} onClick={() => end(editor, 'editor_stop')}>
          Stop
        </Button>
      </header>
      <Problem error={saveError} />
      {problem && (
        <p className="warn">
          {problem} <span className="muted">{fix}</span>
        </p>
      )}
      <div className="halves">
        <Facts
          facts={{
            Editor: titleOf(editor),
            Health: [STATES[state], !problem && paceOf(editor)].filter(Boolean).join(', '),
            'Unsaved work': describeUnsaved(unsaved),
            Port: `${port}, process ${pid}`,
            Project: project,
          }}
        />
        <LogTail label={`Log of ${name}`} text={log.data?.lines.join('\n') || (log.error?.message ?? '')} />
      </div>
    </article>
  );
}
