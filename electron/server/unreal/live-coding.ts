import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Diagnostic } from '../../../shared/project-jobs';
import type { Fields } from '../../../shared/reply';
import type { Call } from '../calls/call';
import { askEditor } from '../calls/editor-call';
import { Failure } from '../calls/failure';
import { POLL_MS } from '../calls/job-file';
import { editorHolding } from '../editors/holder';
import { pidExists } from '../editors/process';
import { type EditorRecord, nameOf } from '../editors/record';
import { LogFollower } from '../source/follow';
import { parseLogLine } from '../verse/log';
import { BuildLog, describe } from './build-log';
import { engineIfInstalled, settingsFolders } from './engines';
import type { UnrealProject } from './project';

/** In the order in which they must be tried, since the first three begin alike. */
const OUTCOMES = [
  ['no_changes', 'Live coding succeeded, no code changes detected'],
  ['patched_unsafe', 'Live coding succeeded, data type changes'],
  ['patched', 'Live coding succeeded'],
  ['failed', 'Live coding failed'],
  ['cancelled', 'Live coding cancel'],
  ['compiling', 'Starting Live Coding compile'],
] as const;
const FULL_BUILD =
  'Reflected types changed, which a patch cannot do safely. Call editor_stop, build and editor_start before saving assets that use them.';
const ADVICE: Partial<Record<string, string>> = {
  no_changes: 'Nothing was compiled. Check that the files are saved, and in a module that this editor has loaded.',
};
const START_MS = 60_000;

/** What an editor's log says of Live Coding so far. */
class History {
  outcome: (typeof OUTCOMES)[number][0] | 'none' = 'none';
  needsFullBuild = false;
  /** The latest error that is not an outcome, such as why it could not start. */
  complaint: string | undefined;
  private readonly log: LogFollower;

  constructor(path: string) {
    this.log = new LogFollower(path);
    this.catchUp();
  }

  catchUp(): void {
    for (const line of this.log.lines()) {
      if (!line.includes('LogLiveCoding')) continue;
      const { category, verbosity, text } = parseLogLine(line);
      if (category !== 'LogLiveCoding') continue;
      const outcome = OUTCOMES.find(([, words]) => text.startsWith(words))?.[0];
      if (outcome) this.outcome = outcome;
      else if (verbosity === 'Error') this.complaint = text;
      this.needsFullBuild ||= outcome === 'patched_unsafe';
    }
  }

  report(): Fields {
    const { outcome, needsFullBuild } = this;
    return { outcome, needsFullBuild, note: needsFullBuild ? FULL_BUILD : ADVICE[outcome] };
  }
}

async function connect(
  project: UnrealProject,
  call: Call,
): Promise<{ editor: EditorRecord; history: History } | string> {
  const { config } = call.backlot;
  const editor = await editorHolding(project.file, call.backlot);
  if (!editor) return `No connected editor has ${project.name} open.`;
  call.editor = editor;
  const { available, log, log_folder } = await askEditor(call, editor, {
    operation: 'unreal.live_coding.describe',
    waitMs: 20_000,
  });
  if (!available) return `${nameOf(editor)} has no Live Coding, which only Windows has.`;
  const path = editor.launch ? join(config.stateFolder, 'logs', `${editor.launch.id}.log`) : log;
  return { editor, history: new History(String(path ?? join(String(log_folder), `${project.name}.log`))) };
}

/** The editor logs only that it failed. UnrealBuildTool's log is shared by all projects, so it must name this one. */
async function compilerErrors(
  project: UnrealProject,
  since: number,
  { backlot: { config } }: Call,
): Promise<Diagnostic[]> {
  const engine = await engineIfInstalled(project, config);
  const folders = [settingsFolders(config).user, ...(engine ? [join(engine.root, 'Engine', 'Programs')] : [])];
  for (const path of folders.map((folder) => join(folder, 'UnrealBuildTool', 'Log.txt'))) {
    if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < since) continue;
    const log = new BuildLog();
    let isOurs = false;
    for (const line of new LogFollower(path).lines(true)) {
      isOurs ||= line.toLowerCase().includes(`${project.name.toLowerCase()}.uproject`);
      log.read(line);
    }
    if (isOurs) return log.errors.slice(0, 100);
  }
  return [];
}

export async function liveCodingStatus(project: UnrealProject, call: Call): Promise<Fields> {
  const found = await connect(project, call);
  if (typeof found === 'string') return { available: false, reason: found };
  const { editor, history } = found;
  const errors = history.outcome === 'failed' ? await compilerErrors(project, editor.since, call) : undefined;
  return { available: true, ...history.report(), errors, editor: editor.id };
}

export async function liveCodingCompile(project: UnrealProject, wait: boolean, call: Call): Promise<Fields> {
  const found = await connect(project, call);
  if (typeof found === 'string') throw new Failure('unavailable', found, 'Call build while the editor is closed.');
  const { editor, history } = found;
  if (history.outcome === 'compiling') {
    const fix = 'Wait until live_coding_status gives its outcome, then compile again.';
    throw new Failure('busy', 'Live Coding is compiling already, and would miss newer edits.', fix);
  }
  Object.assign(history, { outcome: 'none', complaint: undefined });
  const began = Date.now();
  await askEditor(call, editor, { operation: 'unreal.live_coding.start_compile' });
  call.progress('Live Coding is compiling');
  const isOver = (): boolean => !['none', ...(wait ? ['compiling'] : [])].includes(history.outcome);
  for (history.catchUp(); !isOver(); history.catchUp()) {
    if (history.outcome === 'none' && (history.complaint || Date.now() - began > START_MS)) {
      const message = `Live Coding did not start. ${history.complaint ?? 'The log says nothing of it.'}`;
      throw new Failure(
        'not_started',
        message,
        'Enable it in Editor Preferences, or close the editor and call build.',
        history.complaint ? 'not_run' : 'unknown',
      );
    }
    if (!pidExists(editor.pid)) {
      throw new Failure(
        'editor_exited',
        `${nameOf(editor)} exited during the compile.`,
        'Call build, then editor_start.',
        'unknown',
      );
    }
    if (call.signal.aborted || Date.now() + POLL_MS >= call.deadline) {
      throw new Failure(
        call.signal.aborted ? 'cancelled' : 'timeout',
        'The compile goes on in the editor.',
        'live_coding_status gives its outcome.',
        'unknown',
      );
    }
    await sleep(POLL_MS);
  }
  return conclude(
    history,
    await (history.outcome === 'failed' ? compilerErrors(project, began - 2000, call) : []),
    editor,
  );
}

function conclude(history: History, errors: Diagnostic[], editor: EditorRecord): Fields {
  if (history.outcome === 'cancelled') {
    throw new Failure(
      'compile_cancelled',
      'The compile was cancelled in the Live Coding console.',
      'Compile again.',
      'rolled_back',
    );
  }
  if (history.outcome !== 'failed') return { ...history.report(), editor: editor.id };
  const message = `Live Coding failed${errors[0] ? `: ${describe(errors[0])}` : '. Its console has the reason.'}`;
  const fix = errors[0]
    ? 'Correct the errors and compile again.'
    : 'A change to a header or a Build.cs may need editor_stop and build.';
  throw new Failure('compile_failed', message, fix, 'rolled_back', { errors });
}
