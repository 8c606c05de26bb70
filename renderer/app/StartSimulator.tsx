import { LoaderCircle, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ErrorBody } from '../../shared/reply';
import { callTool } from '../state/api';

export function StartSimulator(): ReactNode {
  const [starting, setStarting] = useState(false);
  const [error, setError] = useState<ErrorBody>();
  const start = async (): Promise<void> => {
    setStarting(true);
    const reply = await callTool('editor_start', { kind: 'simulator' });
    setError(reply.ok ? undefined : reply.error);
    // On success it stays disabled: the button goes away as soon as the editor is listed.
    setStarting(reply.ok);
  };
  return (
    <>
      <button type="button" className="control primary" disabled={starting} onClick={start}>
        {starting ? <LoaderCircle size={14} className="spin" aria-hidden /> : <Play size={14} aria-hidden />}
        Open a simulated island
      </button>
      {error && (
        <p className="bad" role="alert">
          {error.message} {error.fix}
        </p>
      )}
    </>
  );
}
