import { connect } from 'node:net';
import { type Fields, isFields } from '../../../shared/reply';
import type { Call } from '../calls/call';
import { Failure } from '../calls/failure';
import { messageOf } from '../state/files';
import { encodeFrame, FrameReader } from './frames';

const [NOTIFICATION, REQUEST, RESPONSE] = [0, 1, 2];
const BUILD_STATES = ['success', 'warnings', 'errors', 'building', 'none'] as const;
/** The server sends both of its states on connect. One that does not is asked all the same. */
const GREETING_MS = 1000;

export interface ServerState {
  build?: (typeof BUILD_STATES)[number];
  canPush?: boolean;
}

export interface Exchange {
  /** With no response, the request was sent and the connection then broke or stayed silent. */
  response?: Fields;
  /** Types are 1 error, 2 warning, 3 info and 4 log. */
  messages: { type: unknown; text: string }[];
}

export interface WorkflowRequest {
  port: number;
  command: string;
  params: unknown;
  /** Milliseconds since 1970 at which to stop waiting. */
  until: number;
  /** Whether to send now or wait for the next change of state. It may throw. */
  ready(state: ServerState): boolean;
}

/** Sends one request, at most once, on a connection of its own: holding one would keep VS Code out. */
export function exchange(request: WorkflowRequest, call: Pick<Call, 'signal' | 'progress'>): Promise<Exchange> {
  const { port, command, params, until, ready } = request;
  return new Promise((resolve, reject) => {
    const state: ServerState = {};
    const messages: Exchange['messages'] = [];
    const frames = new FrameReader();
    const socket = connect({ port, host: '127.0.0.1', noDelay: true });
    let sent = false;
    let greeting: NodeJS.Timeout | undefined;

    const end = (unsent: unknown, response?: Fields): void => {
      clearTimeout(deadline);
      clearTimeout(greeting);
      call.signal.removeEventListener('abort', cancel);
      socket.destroy();
      if (sent) resolve({ response, messages });
      else reject(unsent);
    };
    const cancel = (): void => end(new Failure('cancelled', 'The caller cancelled the call.', 'Nothing was sent.'));
    const deadline = setTimeout(() => end(busy()), until - Date.now());
    const sendIfReady = (): void => {
      try {
        if (sent || socket.destroyed || !ready(state)) return;
        sent = true;
        socket.write(encodeFrame({ seq: 1, type: REQUEST, command, params }));
      } catch (error) {
        end(error);
      }
    };
    const receive = (message: Fields): void => {
      if (message.type === RESPONSE && sent && message.command === command) end(undefined, message);
      if (message.type !== NOTIFICATION) return;
      const value = message.params;
      if (message.command === 'updateBuildState') state.build = BUILD_STATES[Number(value)];
      if (message.command === 'canPushVerseChanges') state.canPush = value === true;
      if (message.command === 'logMessage' && sent && isFields(value)) {
        messages.push({ type: value.type, text: String(value.message) });
        call.progress(String(value.message).slice(0, 200));
      }
    };

    socket.on('connect', () => (greeting = setTimeout(sendIfReady, GREETING_MS)));
    socket.on('data', (chunk) => {
      try {
        frames.push(chunk).forEach(receive);
        if (state.build && state.canPush !== undefined) sendIfReady();
      } catch (error) {
        end(unreachable(port, `it is another program: ${messageOf(error)}`));
      }
    });
    socket.on('error', (error) => end(unreachable(port, messageOf(error))));
    socket.on('close', () => end(unreachable(port, 'it closed the connection')));
    call.signal.addEventListener('abort', cancel);
    if (call.signal.aborted) cancel();
  });
}

function unreachable(port: number, cause: string): Failure {
  const fix = 'Open the project in UEFN. If its Verse server uses another port, set BACKLOT_VERSE_PORT.';
  return new Failure('not_running', `No Verse workflow server answers on port ${port} (${cause}).`, fix);
}

function busy(): Failure {
  const message = 'UEFN was still busy when the time ran out, so nothing was sent.';
  return new Failure('busy', message, 'Try again once verse_compile_status shows a verdict.');
}
