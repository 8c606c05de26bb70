import { useQuery } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../common/Button';
import { Facts } from '../common/Facts';
import { fullTime } from '../common/format';
import { fetchServerState, restartServer } from '../state/api';
import { useServer } from '../state/server';
import { LogTail } from './LogTail';

export function ServerCard(): ReactNode {
  const { connection, version } = useServer();
  const isUp = connection === 'connected';
  const { data } = useQuery({ queryKey: ['server'], queryFn: fetchServerState, refetchInterval: 2000, enabled: isUp });
  const [isConfirming, setConfirming] = useState(false);
  const restart = async (): Promise<void> => setConfirming(!(await restartServer(isConfirming)));
  return (
    <section aria-label="Server">
      <h2>Server</h2>
      <div className="card stack">
        <header className="row">
          <span className={`dot ${isUp ? 'good' : 'bad'}`} />
          <h3>Backlot {version}</h3>
          <span className="muted grow">
            {isUp ? 'Restarting it affects no editor, and no agent that uses stdio.' : 'Not answering'}
          </span>
          <Button icon={RotateCw} disabled={!isUp} onClick={restart} onBlur={() => setConfirming(false)}>
            {isConfirming ? <span className="bad">It would cut off running calls. Restart it?</span> : 'Restart'}
          </Button>
        </header>
        {data && (
          <div className="halves">
            <Facts
              facts={{
                Started: fullTime(data.started),
                Port: `${location.port}, process ${data.pid}`,
                Memory: `${Math.round(data.memory / 2 ** 20)} MB`,
                'State folder': data.stateFolder,
              }}
            />
            <LogTail label="Log of the server" text={data.log} />
          </div>
        )}
      </div>
    </section>
  );
}
