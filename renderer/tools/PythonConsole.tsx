import { LoaderCircle, Pencil, Play, SquareTerminal } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { displayName } from '../../shared/editors';
import type { Reply } from '../../shared/reply';
import { NoEditor } from '../app/NoEditor';
import { Button } from '../common/Button';
import { Code, Json } from '../common/Code';
import { ErrorReport } from '../common/ErrorReport';
import { Placeholder } from '../common/Placeholder';
import { callTool } from '../state/api';
import { useServer } from '../state/server';
import { PythonEditor } from './PythonEditor';
import { useTools } from './store';

const KEPT_RUNS = 100;
const MAX_OUTPUT_CHARS = 100_000;

async function runCode(editor: string): Promise<void> {
  const { code, runs } = useTools.getState();
  if (!code.trim()) return;
  const id = (runs.at(-1)?.id ?? 0) + 1;
  useTools.setState({ code: '', runs: [...runs.slice(1 - KEPT_RUNS), { id, code }] });
  const reply = await callTool('execute_python', { code, namespace: 'console', _editor: editor });
  useTools.setState((state) => ({ runs: state.runs.map((run) => (run.id === id ? { ...run, reply } : run)) }));
}

function Output({ reply }: { reply: Reply | undefined }): ReactNode {
  if (!reply) return <LoaderCircle size={14} className="muted" aria-label="Running" />;
  if (!reply.ok) return <ErrorReport error={reply.error} />;
  const stdout = String(reply.stdout ?? '');
  return (
    <>
      {stdout && (
        <Code text={(stdout.length > MAX_OUTPUT_CHARS ? `…${stdout.slice(-MAX_OUTPUT_CHARS)}` : stdout).trimEnd()} />
      )}
      {reply.result !== null && <Json value={reply.result} />}
    </>
  );
}

export function PythonConsole(): ReactNode {
  const editor = useServer((state) => state.current);
  const { code, runs } = useTools();
  const history = useRef<HTMLDivElement>(null);
  // It follows new output.
  useEffect(() => void history.current?.scrollTo({ top: history.current.scrollHeight }), [runs]);
  if (!editor) return <NoEditor />;
  const run = (): unknown => runCode(editor.id);
  return (
    <section className="pane grow console" aria-label="Python console">
      {runs.length === 0 ? (
        <Placeholder icon={SquareTerminal} title="Python console">
          <p>
            Code runs inside the editor, with <code>{editor.kind === 'blender' ? 'bpy' : 'unreal'}</code> in scope, and
            variables last from one run to the next. Print, or set <code>_result</code>, to see a value.
          </p>
        </Placeholder>
      ) : (
        <div ref={history} className="scrolls" role="log" aria-label="Earlier runs">
          {runs.map(({ id, code, reply }) => (
            <div key={id} className="run stack">
              <div className="row">
                <Code text={code} language="python" />
                <Button
                  icon={Pencil}
                  look="quiet"
                  label="Edit this code"
                  onClick={() =>
                    useTools.setState((state) => ({ code: state.code.trim() ? `${state.code}\n${code}` : code }))
                  }
                />
              </div>
              <Output reply={reply} />
            </div>
          ))}
        </div>
      )}
      <footer className="stack">
        <PythonEditor
          label="Python"
          hint="Ctrl+Enter runs it"
          value={code}
          onChange={(code) => useTools.setState({ code })}
          onRun={run}
        />
        <div className="row">
          <Button icon={Play} look="primary" onClick={run}>
            Run
          </Button>
          <span className="muted">in {displayName(editor)}</span>
        </div>
      </footer>
    </section>
  );
}
