import type { ActivityRow, Via } from '../../../shared/activity';
import type { Change, Fields, Picture, Reply } from '../../../shared/reply';
import type { Backlot } from '../backlot';
import type { EditorRecord } from '../editors/record';
import type { Tool } from '../tools/tool';
import type { Reserved } from './arguments';

/** An MCP connection whose tool list may grow. */
export interface Session {
  packs: Set<string>;
  enable(pack: string): void;
}

/** A call as it arrives, by any way in. */
export interface Request {
  name: string;
  args: unknown;
  agent: string;
  via: Via;
  signal?: AbortSignal;
  progress?(message: string): void;
  /** Wait to the end, however long, instead of returning a job id. */
  patient?: boolean;
  /** A read that only keeps the panel's screens current, and would drown the log. */
  unlogged?: boolean;
  session?: Session;
  /** The script or batch that makes this call. It gets the whole reply, unpaged. */
  parent?: Call;
}

/** A valid call, as a tool sees it. */
export interface Call {
  backlot: Backlot;
  id: string;
  tool: Tool;
  args: Fields;
  reserved: Reserved;
  agent: string;
  via: Via;
  /** Milliseconds since 1970, after which the call must not start anything. */
  deadline: number;
  /** Aborted when the caller cancels. */
  signal: AbortSignal;
  progress(message: string): void;
  session?: Session;
  parent?: Call;
  /** The panel will ask again, so it does not wait for an editor that holds calls back. */
  unlogged?: boolean;
  /** It must not start until the person has allowed it. */
  asks?: boolean;
  /** To be called once its work has a process of its own. */
  noteDetached?(): void;
  /** Its caller has been given a job id. */
  isJob?: boolean;
  /** It is one operation in `editor`, whose listener sees that it runs at most once. */
  inEditor?: boolean;
  /** The editor that it acts on, once that is known. */
  editor?: EditorRecord;
}

/** How a call ended. A tool returns `_image` and `_changes` among its fields to fill these. */
export interface Result {
  reply: Reply;
  picture?: Picture;
  changes?: Change[];
}

/** A result as it is delivered. */
export interface Answer {
  ok: boolean;
  text: string;
  row: Pick<ActivityRow, 'id' | 'effect' | 'summary' | 'outcome'>;
  picture?: Picture;
  /** Call this on learning that the answer never reached its caller. */
  disown?(): void;
  /** Where the activity log keeps the picture. */
  pictureFile?: string;
}

export function success(fields: Fields, more?: Fields): Result {
  const reply: Reply = Object.assign({ ok: true as const }, fields, more);
  const { _image, _changes } = reply;
  if (_image || _changes) reply._image = reply._changes = undefined;
  return { reply, picture: _image as Picture, changes: _changes as Change[] };
}

/** Marks a reply as that of an earlier call. */
export function replayOf(request: string): Fields {
  return { replayed: true, request, replay_note: 'This is the result of that earlier request. Nothing ran now.' };
}
