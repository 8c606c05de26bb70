import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Home } from '../../../e2e/support/home';
import { logText, writeFiles, writeProject } from '../../../e2e/support/verse-project';
import { buildTargetOf } from './target';

// Choosing a target opens no connection, so the default port is only ever a number here.
function machine() {
  const home = new Home();
  onTestFinished(() => home.close());
  const [open, other] = ['Open', 'Other'].map((name) => writeProject(home.path, name)) as [string, string];
  const opened = `LogValkyrie: Display: Successfully opened project '${join(open, 'Open.uefnproject')}'`;
  writeFiles(home.path, { 'UnrealEditorFortnite/Saved/Logs/UnrealEditorFortnite.log': logText(opened) });
  const target = (project: string | undefined, uefnProjects: string[] = [], env = {}) => {
    const running = uefnProjects.map((folder) => ({ id: folder, kind: 'uefn', project: folder }));
    const editors = { running: async () => ({ editors: running }), choose: async () => running[0] };
    const config = { platform: process.platform, env: { LOCALAPPDATA: home.path, ...env } };
    return buildTargetOf(project, { reserved: {}, backlot: { config, editors } } as any).catch((error) => error.body);
  };
  return { open, other, target };
}

test('with no editor connected, the project must be named and be the one in the log', async () => {
  const { open, other, target } = machine();
  expect(await target(open)).toMatchObject({ port: 1962, project: open });
  expect(await target(undefined)).toMatchObject({ code: 'no_project', message: expect.stringContaining(open) });
  expect(await target(other)).toMatchObject({ code: 'wrong_project' });
  expect(await target(open, [], { BACKLOT_VERSE_PORT: 'x' })).toMatchObject({ code: 'bad_config' });
});

test('a connected UEFN is built only if no other may hold the port', async () => {
  const { open, other, target } = machine();
  expect(await target(undefined, [open])).toMatchObject({ project: open });
  expect(await target(undefined, [other])).toMatchObject({ code: 'wrong_project' });
  expect(await target(open, [open, other])).toMatchObject({ code: 'ambiguous_editor' });
});
