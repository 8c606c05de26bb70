import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from '../calls/call';
import { Failure } from '../calls/failure';

const POLL_MS = 50;
const PROGRESS_MS = 5000;
const WAIT_MS = 5 * 60 * 1000;
const THEIRS = "Tell the user. Only they can change that, in Backlot's panel.";

/** One answer covers a script or batch with all of its calls. */
const asked = new WeakMap<Call, Promise<void>>();

function cancelled(): Failure {
  return new Failure('cancelled', 'The call was cancelled before it was approved.', 'Send it again if it is wanted.');
}

function outermost(call: Call): Call {
  return call.parent ? outermost(call.parent) : call;
}

/** Throws if the agent mode forbids the call. Returns whether it must be approved first. */
export function needsApproval({ backlot, tool, via, reserved }: Call): boolean {
  if (via === 'panel' || via === 'internal' || tool.inModes === 'any') return false;
  const mode = backlot.mode.get();
  if (mode === 'paused') throw new Failure('paused', 'The user has paused all agents.', THEIRS);
  if (mode === 'allow' || tool.effect === 'read' || reserved._request) return false;
  if (mode === 'ask' || tool.inModes === 'read_only') return mode === 'ask';
  throw new Failure('read_only_mode', `Agents are read-only, and ${tool.name} can make changes.`, THEIRS);
}

/** Resolves once the person has allowed the call, and rejects otherwise. */
export async function approval(call: Call): Promise<void> {
  const subject = outermost(call);
  const answered = asked.get(subject) ?? askPerson(subject);
  asked.set(subject, answered);
  const began = Date.now();
  await answered;
  // A script may have ended while one of its calls waited.
  if (call.signal.aborted) throw cancelled();
  call.deadline += Date.now() - began;
}

async function askPerson(call: Call): Promise<void> {
  const { approvals } = call.backlot;
  const end = Date.now() + WAIT_MS;
  try {
    approvals.ask(call.id);
    for (let reported = 0; ; await sleep(POLL_MS)) {
      if (call.signal.aborted) throw cancelled();
      // The mode may have tightened meanwhile.
      needsApproval(call);
      const answer = approvals.answerTo(call.id);
      if (answer === true) return;
      if (answer === false)
        throw new Failure('declined', 'The user declined this call.', 'Ask what they want. Do not try it another way.');
      if (!approvals.isPanelOpen())
        throw new Failure('no_panel', 'Writes need approval, and no panel is open.', 'Ask the user to open Backlot.');
      if (Date.now() > end)
        throw new Failure(
          'unanswered',
          'Nobody approved this call in five minutes.',
          'Ask the user, then send it again.',
        );
      if (Date.now() - reported < PROGRESS_MS) continue;
      reported = Date.now();
      call.progress("Waiting for the user's approval in Backlot");
    }
  } catch (error) {
    throw error instanceof Failure
      ? error
      : new Failure('no_panel', `Approval could not be asked for: ${String(error)}`, 'Check the state folder.');
  } finally {
    approvals.withdraw(call.id);
  }
}
