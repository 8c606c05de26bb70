import { Info, LoaderCircle, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { PANEL_AGENT } from '../../shared/activity';
import { useActivity } from '../activity/store';
import { StartSimulator } from '../app/StartSimulator';
import { Button } from '../common/Button';
import { ProjectWork } from '../projects/ProjectWork';
import { useServer } from '../state/server';
import { EditorCard } from './EditorCard';
import { Launch } from './Launch';
import { LogTail } from './LogTail';
import { ServerCard } from './ServerCard';
import { replaceTask, type Task, useEditors } from './store';
import { UnsavedDialog } from './UnsavedDialog';
import './editors.css';

function TaskCard({ task: { key, tool, title, error, next } }: { task: Task }): ReactNode {
  const progress = useActivity(
    ({ entries }) => entries.findLast(({ row }) => row.agent === PANEL_AGENT && row.tool === tool)?.row.progress,
  );
  const Icon = error ? TriangleAlert : next ? Info : LoaderCircle;
  return (
    <div className="card stack" role={error ? 'alert' : 'status'}>
      <div className="row">
        <Icon size={14} className={error ? 'bad' : 'muted'} aria-hidden />
        <h3>{error ? `${title} failed` : title}</h3>
        <span className="muted grow">{!error && !next && progress}</span>
        {(error || next) && <Button icon={X} look="quiet" label="Dismiss" onClick={() => replaceTask(key)} />}
      </div>
      {(error || next) && <p>{next ?? `${error?.message} ${error?.log_tail ? '' : error?.fix}`}</p>}
      {typeof error?.log_tail === 'string' && error.log_tail && <LogTail label="Its log" text={error.log_tail} />}
    </div>
  );
}

export function EditorsScreen(): ReactNode {
  const { editors, connection } = useServer();
  const { tasks, question } = useEditors();
  return (
    <div className="page editors">
      <section aria-label="Running">
        <h2>Running</h2>
        <div className="stack">
          {tasks.map((task) => (
            <TaskCard key={task.key} task={task} />
          ))}
          {editors?.map((editor) => (
            <EditorCard key={editor.id} editor={editor} />
          ))}
          {!editors?.length && tasks.length === 0 && (
            <div className="card row empty">
              <p className="muted grow">
                {editors
                  ? 'No editor is running.'
                  : connection === 'connecting'
                    ? 'Looking for editors…'
                    : 'They keep running, and are listed again once the server is back.'}
              </p>
              {editors && <StartSimulator />}
            </div>
          )}
        </div>
      </section>
      <Launch />
      <ProjectWork />
      <ServerCard />
      {question && <UnsavedDialog {...question} />}
    </div>
  );
}
