import type { Health } from '../../../shared/editors';
import { type EditorRecord, nameOf, type Pulse } from './record';

/** Three missed heartbeats. */
export const SILENT_MS = 3000;
const BUSY_MS = 250;
const THROTTLED_HZ = 10;

/** Why an editor is slow or silent. It works from the heartbeat alone, since a busy editor answers nothing. */
export function healthOf(editor: EditorRecord, pulse: Pulse | undefined, now = Date.now()): Health {
  if (!pulse) return { state: 'unknown', tick_hz: null };
  const { tick_hz, call } = pulse;
  const age = now - pulse.at;
  const seconds = Math.round(age / 100) / 10;
  if (call && age > BUSY_MS) {
    const [request, tool, agent] = call;
    return {
      state: 'busy',
      tick_hz,
      running: { request, tool, agent, seconds },
      problem: `${nameOf(editor)} has been busy for ${seconds} s with ${tool}, called by ${agent} (request ${request}).`,
      fix: 'Wait for it to finish, and look at the editor in case it has opened a dialog.',
    };
  }
  if (age > SILENT_MS) {
    return {
      state: 'blocked',
      tick_hz,
      problem: `${nameOf(editor)} is blocked: it has not ticked for ${seconds} s, and no call is running.`,
      fix: 'Look at the editor: close any dialog, or wait for it to finish loading.',
    };
  }
  if (tick_hz !== null && tick_hz < THROTTLED_HZ) {
    const fixes: Partial<Record<string, string>> = {
      blender: 'Stop playback or choose a lighter viewport shading.',
      simulator: 'Start it with a higher tick_hz.',
    };
    return {
      state: 'throttled',
      tick_hz,
      problem: `${nameOf(editor)} is throttled to ${tick_hz} frames a second, so a lone call waits for a frame.`,
      fix: fixes[editor.kind] ?? 'In Editor Preferences, untick "Use Less CPU when in Background".',
    };
  }
  return { state: 'ready', tick_hz };
}
