import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { EDITOR_NAMES, type EditorKind } from '../../../../shared/editors';
import type { Fields } from '../../../../shared/reply';
import type { CodedTrouble, Hook, HookStatus } from '../../../../shared/setup';
import type { Call } from '../../calls/call';
import { Failure } from '../../calls/failure';
import type { Config } from '../../state/config';
import { hasHook, writeHook } from '../../uefn/hook';
import { findUefn } from '../../uefn/install';
import { nextStepForListener } from '../../uefn/start';
import { unrealProjectOf } from '../../unreal/project';
import { openProject, projectOf } from '../../verse/project';
import { noteHook, readJournal } from '../journal';
import { troubleOf } from '../trouble';
import { addonState, setUpAddon } from './addon';

const ENGINE_HOOK = 'Engine/Plugins/Experimental/Toolsets/EditorToolset/Content/Python/init_unreal.py';
const BLOCKS_PUBLISHING =
  'A .py file in the project can block Launch Session and publishing (ContainsPythonData). Remove the hook before those.';
const SKIPPED_HOOK: CodedTrouble = {
  code: 'skipped_hook',
  message: 'This project has UEFN MCP Toolsets on, which makes UEFN skip its init_unreal.py silently.',
  fix: "Turn that off, or enable Epic's server in Backlot and use no hook.",
};

export interface ListenerWish {
  hook?: 'project' | 'engine';
  project?: string;
  remove?: boolean;
}

function changeHook(hook: Hook, remove: boolean | undefined, warnings: string[], { backlot }: Call): Fields {
  const { launcher, config } = backlot;
  const { file, kind } = hook;
  const changed = writeHook(file, remove ? undefined : launcher.installListener(), config.stateFolder);
  noteHook(config, file, remove ? undefined : hook);
  const next = `Restart ${EDITOR_NAMES[kind]}. The hook works if status then lists it and diagnostics says autostart: true.`;
  return remove ? { file, changed } : { file, changed, warnings, next };
}

async function attachOrExplain({ backlot }: Call): Promise<Fields> {
  await backlot.catalog.everything();
  const attached = await backlot.attacher.attach(true);
  const editor = attached ?? (await backlot.editors.running()).editors.find(({ kind }) => kind === 'uefn');
  const listener_file = backlot.launcher.installListener();
  if (!editor) return { state: 'waiting_for_listener', listener_file, next: nextStepForListener(backlot) };
  return { state: attached ? 'attached' : 'connected', editor: backlot.editors.summarize(editor), listener_file };
}

export async function setUpUefnListener({ hook, project, remove }: ListenerWish, call: Call): Promise<Fields> {
  if (!hook && remove) throw new Failure('invalid_arguments', 'remove needs hook.', 'Say which hook to remove.');
  if (!hook) return attachOrExplain(call);
  if (hook === 'engine') {
    const file = join(findUefn(call.backlot.config).folder, ENGINE_HOOK);
    if (!existsSync(file) && !remove) throw new Failure('not_found', `This UEFN has no ${file}.`, 'Use another route.');
    return changeHook({ kind: 'uefn', route: hook, file }, remove, ['Each Fortnite update erases this hook.'], call);
  }
  const opened = await projectOf(project, call);
  const file = join(opened.content, 'Python', 'init_unreal.py');
  const warnings = [
    BLOCKS_PUBLISHING,
    ...(opened.toolsetsEnabled ? [`${SKIPPED_HOOK.message} ${SKIPPED_HOOK.fix}`] : []),
  ];
  return changeHook({ kind: 'uefn', route: hook, file, project: opened.file ?? opened.root }, remove, warnings, call);
}

/** Whatever is left out comes from the editor that was chosen in set-up. */
export async function setUpListener(
  given: ListenerWish & { kind?: EditorKind; executable?: string },
  call: Call,
): Promise<Fields> {
  const { editor: chosen, hooks } = readJournal(call.backlot.config);
  const kind = given.kind ?? chosen?.kind;
  if (!kind) throw new Failure('invalid_arguments', 'No editor has been chosen.', 'Give kind, or call setup_editor.');
  const wish = { ...given, project: given.project ?? (chosen?.kind === kind ? chosen.project : undefined) };
  if (kind === 'uefn') return setUpUefnListener(wish, call);
  if (wish.hook && (kind !== 'unreal' || wish.hook === 'engine'))
    throw new Failure('invalid_arguments', `${EDITOR_NAMES[kind]} has no ${wish.hook} hook.`, 'Leave hook out.');
  if (kind === 'simulator')
    return { changed: false, next: 'The simulator has its listener built in. Call editor_start {kind: "simulator"}.' };
  if (kind === 'blender') {
    if (given.executable && !hooks.some(({ executable }) => executable === given.executable)) {
      const message = 'executable only names a Blender that setup_status lists under hooks.';
      throw new Failure('invalid_arguments', message, 'Choose a new one with setup_editor.');
    }
    const result = await setUpAddon(wish.remove ?? false, call, given.executable);
    return wish.remove ? result : { ...result, next: 'Open Blender, or restart it if it is open and not connected.' };
  }
  const { file: project, root } = await unrealProjectOf(wish.project, call);
  const file = join(root, 'Content', 'Python', 'init_unreal.py');
  const warnings = ['The hook holds a path of this computer. On others it only prints one line.'];
  return changeHook({ kind, route: 'project', file, project }, wish.remove, warnings, call);
}

function troubleWith(hook: Hook): CodedTrouble | undefined {
  const code = 'missing_hook';
  const { kind, route, file, project } = hook;
  const again = 'Install it again, in Setup or with setup_listener.';
  if (route === 'addon') {
    const state = addonState(hook);
    if (state === 'missing') return { code, message: `Blender's add-on has gone from ${file}.`, fix: again };
    const fix = `Tick Backlot in Blender's Preferences > Add-ons, or close Blender and install it again.`;
    return state === 'off' ? { code, message: `Blender's add-on, ${file}, is switched off.`, fix } : undefined;
  }
  const cause = route === 'engine' ? ' Each Fortnite update erases it.' : '';
  if (!hasHook(file)) return { code, message: `The hook has gone from ${file}.${cause}`, fix: again };
  return kind === 'uefn' && project && openProject(project).toolsetsEnabled ? SKIPPED_HOOK : undefined;
}

/** The hooks that were installed, for projects and Blenders that are still there. */
export function hookStatuses(config: Config): HookStatus[] {
  const isWanted = ({ project, executable }: Hook): boolean => existsSync(project ?? executable ?? config.stateFolder);
  return readJournal(config)
    .hooks.filter(isWanted)
    .map((hook) => {
      try {
        return { ...hook, trouble: troubleWith(hook) };
      } catch (error) {
        return { ...hook, trouble: troubleOf(error) };
      }
    });
}
