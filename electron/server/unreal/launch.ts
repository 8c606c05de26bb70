import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Backlot } from '../backlot';
import { Failure } from '../calls/failure';
import type { LaunchPlan } from '../editors/launch-plan';
import type { Config } from '../state/config';
import { readText, replaceFile } from '../state/files';
import { setAutosavesAside } from './autosaves';
import { engineProgram, unrealCommand } from './commands';
import { engineOf } from './engines';
import { holdersOf, refuseWhileWorkedOn } from './holders';
import { openUnrealProject } from './project';
import { startUpFault } from './start-up-faults';

const ALWAYS = [
  '-EnablePlugins=PythonScriptPlugin,EditorScriptingUtilities',
  '-ini:EditorSettings:[/Script/UnrealEd.EditorPerformanceSettings]:bThrottleCPUWhenNotForeground=False',
  '-AutoDeclinePackageRecovery',
  '-nosplash',
  // With this, stale binaries end the editor where they would open a dialog.
  '-stdout',
];
/** -unattended answers every dialog, including those that a person should. */
export const HEADLESS = ['-unattended', '-RenderOffscreen', '-nosound', '-nopause'];

/** Unreal runs the init_unreal.py of every folder in UE_PYTHONPATH. */
function installStartUpScript({ assets, stateFolder }: Config): string {
  const folder = join(stateFolder, 'unreal');
  const source = readFileSync(join(assets, 'listener/unreal/startup/init_unreal.py'), 'utf8');
  if (readText(join(folder, 'init_unreal.py')) !== source) replaceFile(join(folder, 'init_unreal.py'), source);
  return folder;
}

export async function planUnreal(
  given: string | undefined,
  headless: boolean,
  logFile: string,
  config: Config,
): Promise<LaunchPlan> {
  if (!given)
    throw new Failure(
      'invalid_arguments',
      'Unreal Engine needs a project.',
      'Pass project: the .uproject file or its folder.',
    );
  const { platform, env } = config;
  const project = openUnrealProject(given);
  const program = engineProgram(await engineOf(project, config), 'UnrealEditor', platform);
  const words = [project.file, ...ALWAYS, `-abslog=${logFile}`, ...(headless ? HEADLESS : [])];
  const { args, options } = unrealCommand(program, words, platform);
  const prepare = async (backlot: Backlot): Promise<{ autosaves_copy?: string }> => {
    await refuseWhileWorkedOn(project.file, backlot);
    const holder = (await holdersOf(project.file, platform))?.find(({ isGame }) => !isGame);
    if (!holder) return { autosaves_copy: await setAutosavesAside(project, config) };
    const fix = 'Close that editor, or connect it: Tools > Execute Python Script, with the file that status names.';
    throw new Failure('already_open', `${project.file} is already open in process ${holder.pid}.`, fix);
  };
  const UE_PYTHONPATH = [env.UE_PYTHONPATH, installStartUpScript(config)].filter(Boolean).join(delimiter);
  return {
    kind: 'unreal',
    project: project.file,
    executable: program,
    args,
    options,
    env: { UE_PYTHONPATH },
    ownsLog: true,
    prepare,
    faultIn: startUpFault,
  };
}
