import type { Fields } from '../../../shared/reply';
import type { Backlot } from '../backlot';
import { Failure } from '../calls/failure';
import { nameOf } from '../editors/record';
import { openProject } from '../verse/project';
import { findUefn, openAtStartup, openThroughLauncher, uefnIsOpen, type Windows } from './install';

/** The ways to start the listener, best first. None of them puts a file into the project. */
export function nextStepForListener({ catalog, launcher }: Backlot): string {
  const byHand = `choose Tools > Execute Python Script in UEFN and pick ${launcher.installListener()}.`;
  return catalog.gateway.isEnabled
    ? `Once the project is open, Backlot attaches through Epic's MCP server (UEFN 43 or later); watch status. Failing that, ${byHand}`
    : `Once the project is open with Python enabled, ${byHand} If the user enables Epic's MCP server in Backlot's settings, this step goes away.`;
}

/** The launcher gives no process id and UEFN takes minutes to open, so this does not wait for it. */
export async function startUefn(projectPath: string | undefined, backlot: Backlot, windows: Windows): Promise<Fields> {
  const install = findUefn(windows.config);
  const project = projectPath ? openProject(projectPath) : undefined;
  if (project && !project.file)
    throw new Failure('not_a_project', `${project.root} has no .uefnproject.`, 'Name the project file.');
  const running = (await backlot.editors.running()).editors.find(({ kind }) => kind === 'uefn');
  if (running) throw new Failure('already_open', `${nameOf(running)} is running.`, 'Use it, or stop it first.');
  const wasOpen = await uefnIsOpen(windows);
  const changed = project?.file && !wasOpen ? openAtStartup(windows.config, project.file) : undefined;
  if (!wasOpen) await openThroughLauncher(windows, install);
  const notes = [
    wasOpen && 'UEFN was open already, perhaps on another project.',
    changed && `UEFN is set to open its last project at start-up, in ${changed}.`,
    project?.pythonEnabled === false && 'Python is off in this project. Turn it on in Project Settings.',
  ];
  return { state: 'waiting_for_listener', next: nextStepForListener(backlot), notes: notes.filter(Boolean) };
}
