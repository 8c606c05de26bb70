import type { Backlot } from '../backlot';
import { projectKey } from './claims';
import type { EditorRecord } from './record';

/** The connected editor that has a project open, however either path is written. */
export async function editorHolding(project: string, { editors, config }: Backlot): Promise<EditorRecord | undefined> {
  const key = projectKey(project, config);
  return (await editors.running()).editors.find((other) => other.project && projectKey(other.project, config) === key);
}
