import { randomBytes } from 'node:crypto';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EDITOR_NAMES, type EditorSummary } from '../../../shared/editors';
import type { Call } from '../calls/call';
import { askEditor } from '../calls/editor-call';
import { Failure } from '../calls/failure';
import type { Config } from '../state/config';
import { makePrivateFolder, messageOf, OWNER_ONLY, pruneFolder, readText, replaceFile } from '../state/files';
import { claimProject, projectKey } from './claims';
import type { Editors } from './editors';
import { type LaunchPlan, type LaunchRequest, planLaunch } from './launch-plan';
import { type EditorRecord, type Launch, nameOf } from './record';

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** Starts editors that outlive this server. */
export class Launcher {
  constructor(
    private readonly config: Config,
    private readonly editors: Editors,
  ) {}

  /** Keeps a current copy of the listener at a path that survives upgrades, and returns that path. */
  installListener(): string {
    const path = join(this.config.stateFolder, 'uefn_listener.py');
    const source = readFileSync(join(this.config.assets, 'uefn_listener.py'), 'utf8');
    if (readText(path) !== source) replaceFile(path, source);
    return path;
  }

  async start(request: LaunchRequest, call: Call): Promise<EditorSummary> {
    const plan = await this.plan(request);
    const { project } = plan;
    if (!project) return this.launch(plan, call);
    const release = claimProject(project, this.config);
    try {
      const open = (await this.editors.running()).editors.find(
        (editor) => editor.project && projectKey(editor.project, this.config) === projectKey(project, this.config),
      );
      if (release && !open) return await this.launch(plan, call);
      // Each would save over the other's work.
      const message = `${project} is already open${open ? ` in ${nameOf(open)}` : 'ing'}.`;
      throw new Failure('already_open', message, 'Use that editor, or stop it first.', 'not_run', { editor: open?.id });
    } finally {
      release?.();
    }
  }

  async restart(
    editor: EditorRecord,
    stop: () => Promise<{ project: string | null }>,
    call: Call,
  ): Promise<EditorSummary> {
    const { kind, headless, launch } = editor;
    const again = (project: string | null): LaunchRequest => ({
      kind,
      headless,
      project: project ?? undefined,
      tick_hz: launch?.tick_hz,
      executable: launch?.executable ?? editor.executable,
    });
    // Refuse now, while it still runs, if it could not be started again.
    await this.plan(again(editor.project));
    const { project } = await stop();
    try {
      return await this.start(again(project), call);
    } catch (error) {
      if (error instanceof Failure) Object.assign(error.body, { outcome: 'partial', stopped: editor.id });
      throw error;
    }
  }

  private async plan(request: LaunchRequest): Promise<LaunchPlan> {
    const openProjects = (await this.editors.running()).editors.map((editor) => editor.project);
    return planLaunch(request, { config: this.config, listenerFile: this.installListener(), openProjects });
  }

  private async launch({ kind, project, executable, args, tick_hz }: LaunchPlan, call: Call): Promise<EditorSummary> {
    const { spawn } = await import('node:child_process');
    // The id comes back in the record, which identifies the process even behind a launcher script.
    const launch: Launch = { id: `${kind}-${randomBytes(3).toString('hex')}`, executable, project, tick_hz };
    const logs = join(this.config.stateFolder, 'logs');
    const logFile = join(logs, `${launch.id}.log`);
    makePrivateFolder(logs);
    pruneFolder(logs, WEEK_MS, 100 * 1024 * 1024);
    const log = openSync(logFile, 'a', OWNER_ONLY);
    const env = { ...this.config.env, BACKLOT_HOME: this.config.stateFolder, BACKLOT_LAUNCH: JSON.stringify(launch) };
    let ending: string | undefined;
    try {
      // windowsHide would hide Blender's own window. A detached process gets no console in any case.
      const child = spawn(executable, args, { env, detached: true, stdio: ['ignore', log, log] });
      child.once('error', (error) => (ending = `could not be started: ${messageOf(error)}`));
      child.once(
        'exit',
        (code, signal) => (ending = `exited (${signal ?? `code ${code}`}) before its listener answered`),
      );
      child.unref();
    } finally {
      closeSync(log);
    }
    call.progress(`Waiting for ${EDITOR_NAMES[kind]} to start`);
    while (Date.now() < call.deadline) {
      const record = this.editors.records.list().find(({ id }) => id === launch.id);
      if (record) {
        await askEditor(call, record, { operation: 'common.health.ping', detached: true });
        this.editors.noteUse(call.agent, record);
        call.editor = record;
        return this.editors.summarize(record);
      }
      if (ending) break;
      await sleep(15);
    }
    const details = { log: logFile, log_tail: readText(logFile)?.slice(-1500).trim() };
    throw ending
      ? new Failure(
          'start_failed',
          `${EDITOR_NAMES[kind]} ${ending}.`,
          'See log_tail for the cause.',
          'not_run',
          details,
        )
      : new Failure('timeout', `${EDITOR_NAMES[kind]} is still starting.`, 'Watch status for it.', 'unknown', details);
  }
}
