import { CirclePause, Eye, Hand, type LucideIcon, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { AGENT_MODES, type AgentMode as Mode } from '../../shared/agent-mode';
import { setAgentMode } from '../state/api';
import { useServer } from '../state/server';

const LOOKS: Record<Mode, [icon: LucideIcon, tone: string]> = {
  allow: [Zap, 'muted'],
  ask: [Hand, 'warn'],
  read_only: [Eye, 'warn'],
  paused: [CirclePause, 'bad'],
};

/** Shows the mode that the server holds, never one that was only chosen. */
export function AgentMode(): ReactNode {
  const { mode, connection } = useServer();
  if (!mode) return null;
  const [Icon, tone] = LOOKS[mode];
  const choose = (chosen: Mode): void => {
    if (chosen === 'ask' && Notification.permission === 'default') void Notification.requestPermission();
    void setAgentMode(chosen);
  };
  return (
    <label className="control mode">
      <Icon size={14} className={tone} aria-hidden />
      <span className="muted">Agents</span>
      <select
        aria-label="Agent mode"
        value={mode}
        disabled={connection !== 'connected'}
        onChange={(event) => choose(event.target.value as Mode)}
      >
        {Object.entries(AGENT_MODES).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}
