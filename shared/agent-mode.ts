export const AGENT_MODES = {
  allow: 'Allow',
  ask: 'Ask before writes',
  read_only: 'Read-only',
  paused: 'Paused',
} as const;

export type AgentMode = keyof typeof AGENT_MODES;

export function isAgentMode(value: unknown): value is AgentMode {
  return typeof value === 'string' && Object.hasOwn(AGENT_MODES, value);
}
