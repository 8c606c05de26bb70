import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { EDITOR_NAMES, type EditorKind } from '../../../shared/editors';
import { Failure } from '../calls/failure';
import type { Config } from '../state/config';
import { findBlender, findPython, thisMachine } from './locate';

// Given a file that it cannot read as an argument, Blender shows the default scene under that file's name, and the next
// save destroys it. This raises instead.
const OPEN_PROJECT =
  "import bpy, json, os; bpy.ops.wm.open_mainfile(filepath=json.loads(os.environ['BACKLOT_LAUNCH'])['project'])";

export interface LaunchRequest {
  kind: EditorKind;
  project?: string;
  headless?: boolean;
  tick_hz?: number;
  /** The program that ran it before, for a restart. */
  executable?: string;
}

export interface LaunchPlan {
  kind: EditorKind;
  project: string | null;
  executable: string;
  args: string[];
  tick_hz?: number;
}

interface Surroundings {
  config: Config;
  listenerFile: string;
  openProjects: (string | null)[];
}

export async function planLaunch(request: LaunchRequest, surroundings: Surroundings): Promise<LaunchPlan> {
  if (request.kind === 'blender') return planBlender(request, surroundings);
  if (request.kind === 'simulator') return planSimulator(request, surroundings);
  throw new Failure(
    'unsupported',
    `Backlot cannot launch ${EDITOR_NAMES[request.kind]}.`,
    `Open the project with Python enabled, then choose Tools > Execute Python Script and pick ${surroundings.listenerFile}.`,
  );
}

function absolute(project: string, config: Config): string {
  return resolve(project.replace(/^~(?=[\\/]|$)/, () => config.userHome));
}

function planBlender(request: LaunchRequest, { config, listenerFile }: Surroundings): LaunchPlan {
  if (request.tick_hz !== undefined) {
    throw new Failure('invalid_arguments', 'tick_hz is for the simulator.', 'Leave it out for Blender.');
  }
  const project = request.project ? absolute(request.project, config) : null;
  if (project && !statSync(project, { throwIfNoEntry: false })?.isFile()) {
    throw new Failure(
      'not_found',
      `There is no file at ${project}.`,
      'Leave project out, and use bl_save to make a new file.',
    );
  }
  const hasDisplay = config.platform !== 'linux' || Boolean(config.env.DISPLAY || config.env.WAYLAND_DISPLAY);
  if (request.headless === false && !hasDisplay) {
    throw new Failure(
      'no_display',
      'There is no display for a window.',
      'Pass headless: true, or set DISPLAY for this server.',
    );
  }
  const headless = request.headless ?? !hasDisplay;
  const executable = request.executable ?? findBlender(thisMachine(config.platform, config.env));
  const args = [
    ...(headless ? ['-b'] : []),

    '--python-exit-code',
    '1',
    ...(project ? ['--python-expr', OPEN_PROJECT] : []),
    '--python',
    listenerFile,
  ];
  return { kind: 'blender', project, executable, args };
}

async function planSimulator(request: LaunchRequest, surroundings: Surroundings): Promise<LaunchPlan> {
  const { config, listenerFile, openProjects } = surroundings;
  const demo = (number: number): string =>
    join(config.stateFolder, 'simulator', `Demo Island${number > 1 ? ` ${number}` : ''}`);
  let number = 1;
  while (openProjects.includes(demo(number))) number++;
  const project = request.project ? absolute(request.project, config) : demo(number);
  const executable = request.executable ?? (await findPython(thisMachine(config.platform, config.env)));
  const script = join(config.assets, 'listener', 'simulator', 'run.py');
  const { tick_hz = 60 } = request;
  const args = ['-B', '-X', 'utf8', script, `--project=${project}`, `--script=${listenerFile}`, `--tick-hz=${tick_hz}`];
  return { kind: 'simulator', project, executable, args, tick_hz };
}
