import type { ActivityDetail } from '../../shared/activity';
import type { AgentMode } from '../../shared/agent-mode';
import type { Fields, Reply } from '../../shared/reply';
import type { ServerState } from '../../shared/server';

// Addresses are relative, which keeps them under the key in the page's own address.

/** A browser has six connections to a server. The event stream takes one, and one is kept free for Pause and Cancel. */
const MAX_CALLS_AT_ONCE = 4;
const turns: (() => void)[] = [];
let underWay = 0;

async function inTurn<T>(send: () => Promise<T>): Promise<T> {
  if (underWay++ >= MAX_CALLS_AT_ONCE) await new Promise<void>((go) => turns.push(go));
  try {
    return await send();
  } finally {
    underWay--;
    turns.shift()?.();
  }
}

/** Goes through the same pipeline as an agent's call. Never throws. A `read` is left out of the log. */
export async function callTool(
  name: string,
  args: Fields = {},
  kind: 'call' | 'read' = 'call',
  signal?: AbortSignal,
): Promise<Reply> {
  try {
    const send = (): Promise<Response> =>
      fetch(`api/${kind}`, { method: 'POST', body: JSON.stringify({ name, args }), signal });
    const response = await (name === 'request_cancel' ? send() : inTurn(send));
    if (!response.ok) {
      const message = await response.text();
      return { ok: false, error: { code: 'refused', message, fix: 'Nothing was run.', outcome: 'not_run' } };
    }
    const _picture = response.headers.get('Backlot-Picture');
    return { ...(await response.json()), ...(_picture && { _picture }) };
  } catch {
    const fix = 'Check Activity once it is back.';
    return { ok: false, error: { code: 'no_server', message: 'The server did not answer.', fix, outcome: 'unknown' } };
  }
}

export async function fetchCall(id: string, signal: AbortSignal): Promise<ActivityDetail> {
  const response = await fetch(`api/calls/${encodeURIComponent(id)}`, { signal });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

export function pictureUrl(name: string): string {
  return `api/pictures/${encodeURIComponent(name)}`;
}

/** What came of it shows in the event stream. */
async function post(path: string, body: Fields): Promise<void> {
  await fetch(path, { method: 'POST', body: JSON.stringify(body) }).catch(() => {});
}

export function setAgentMode(mode: AgentMode): Promise<void> {
  return post('api/mode', { mode });
}

export function answerCall(id: string, allowed: boolean): Promise<void> {
  return post('api/answer', { id, allowed });
}

export async function fetchServerState(): Promise<ServerState> {
  return (await fetch('api/server')).json();
}

/** False if it was refused, because calls are running. */
export async function restartServer(regardless: boolean): Promise<boolean> {
  const response = await fetch('api/server/restart', { method: 'POST', body: JSON.stringify({ regardless }) }).catch(
    () => undefined,
  );
  return response?.status !== 409;
}
