import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../support/agent';
import { newHome, PYTHON } from '../support/fixtures';
import { freePort, until } from '../support/home';
import { errorLines, finished, logText, STARTED, writeFiles, writeProject } from '../support/verse-project';
import { MockWorkflowServer } from '../support/verse-server';

const LOG = 'UnrealEditorFortnite/Saved/Logs/UnrealEditorFortnite.log';

/** A UEFN with no listener, whose last build succeeded. */
async function withUefn(env: Record<string, string> = {}) {
  const home = newHome();
  const server = await MockWorkflowServer.start(home);
  const project = writeProject(home.path, 'Isle');
  const opened = `LogValkyrie: Display: Successfully opened project '${join(project, 'Isle.uefnproject')}' and 0`;
  writeFiles(home.path, { [LOG]: logText(opened, STARTED, finished('SUCCESS')) });
  const agent = await connect(home, {
    env: { LOCALAPPDATA: home.path, BACKLOT_VERSE_PORT: String(server.port), ...env },
  });
  const log = (...lines: string[]) => appendFileSync(join(home.path, LOG), logText(...lines));
  return { home, server, project, agent, log };
}

test('a build waits for the running one, is sent once and lets go of the port', async () => {
  const { server, project, agent } = await withUefn();
  let sentEarly: number | undefined;
  server.buildState = 3;
  server.onConnect = (peer) =>
    setTimeout(() => {
      sentEarly = server.requests.length;
      peer.notify('updateBuildState', 0);
    }, 200);
  expect(await agent.ok('verse_build_trigger', { project })).toMatchObject({ verdict: 'success', errors: [], project });
  expect(sentEarly).toBe(0);
  expect(server.requests).toEqual([{ seq: 1, type: 1, command: 'compileProject', params: {} }]);
  await until(() => server.open.size === 0);
});

test.each(['summary', 'notification', 'log', 'reset'])('a failed build gives its errors, from a %s', async (way) => {
  const { server, agent, log } = await withUefn();
  const message = errorLines(12).join('\n').replaceAll('VerseBuild: Error: ', '');
  server.onRequest = (peer) => {
    if (way === 'notification') peer.notify('logMessage', { type: 1, message });
    if (way === 'reset') peer.socket.resetAndDestroy();
    else peer.answer({ result: { message: way === 'summary' ? message : '', numErrors: 1, numWarnings: 0 } });
    if (way === 'log' || way === 'reset') setTimeout(log, 300, STARTED, ...errorLines(12), finished('FAILED'));
  };
  expect(await agent.error('verse_build_trigger')).toMatchObject({
    code: 'build_failed',
    errors: [
      { file: 'C:/Zoë (2)/Content/a.verse', line: 12, column: 5, code: 3506, message: 'Unknown identifier `Foo`.' },
    ],
  });
  expect(server.requests).toHaveLength(1);
});

test('silence is unknown: an older verdict does not stand in, and nothing is sent again', async () => {
  const { server, agent } = await withUefn({ BACKLOT_TIMEOUT: '1.5' });
  server.onRequest = (peer) => peer.socket.resetAndDestroy();
  expect(await agent.error('verse_build_trigger')).toMatchObject({ code: 'no_verdict', outcome: 'unknown' });
  server.onRequest = () => {};
  expect(await agent.error('verse_push_changes')).toMatchObject({ code: 'no_answer', outcome: 'unknown' });
  expect(server.requests.map(({ command }) => command)).toEqual(['compileProject', 'pushChanges']);
});

test('a push goes out only when UEFN can take it', async () => {
  const { server, agent } = await withUefn();
  server.onRequest = (peer) => peer.answer({ result: 'Done' });
  expect(await agent.ok('verse_push_changes')).toMatchObject({ pushed: true, message: 'Done' });
  server.canPush = false;
  expect(await agent.error('verse_push_changes')).toMatchObject({ code: 'cannot_push', outcome: 'not_run' });
  server.onRequest = (peer) => peer.answer({ error: 'No session' });
  expect((await agent.error('verse_push_changes', { verse_only: false })).message).toContain('No session');
  expect(server.requests.map(({ params }) => params)).toEqual([true, false]);
});

test('another project, or one that cannot be confirmed, is never built', async () => {
  const { home, server, project, agent } = await withUefn();
  const other = writeProject(home.path, 'Other');
  expect((await agent.error('verse_build_trigger', { project: other })).code).toBe('wrong_project');
  rmSync(join(home.path, LOG));
  expect((await agent.error('verse_build_trigger', { project })).code).toBe('not_running');
  expect(server.requests).toEqual([]);
});

test('a closed port is explained', async () => {
  const { agent } = await withUefn({ BACKLOT_VERSE_PORT: String(await freePort()) });
  expect(await agent.error('verse_build_trigger')).toMatchObject({ code: 'not_running', outcome: 'not_run' });
});

test.skipIf(!PYTHON)("a simulator's own server and log are used, and UEFN's are not", async () => {
  const { home, server: uefn, project: other, agent } = await withUefn();
  const { project } = await agent.start('simulator');
  const own = await MockWorkflowServer.start(home);
  const log = join(home.path, 'simulated.log');
  writeFiles(home.path, { 'simulated.log': logText(...errorLines(2), finished('FAILED')) });
  writeFiles(project, { 'Saved/simulator.json': JSON.stringify({ verse_port: own.port, log }), 'Content/z.verse': '' });
  expect(await agent.ok('verse_build_trigger')).toMatchObject({ simulated: true, project });
  expect(await agent.ok('verse_compile_status')).toMatchObject({ verdict: 'failed', log });
  expect((await agent.ok('read_editor_log')).log).toBe(log);
  expect((await agent.ok('verse_list_files')).files).toContainEqual({ path: 'z.verse', bytes: 0 });
  expect((await agent.error('verse_build_trigger', { project: other })).code).toBe('wrong_project');
  rmSync(join(project, 'Saved/simulator.json'));
  expect((await agent.error('verse_build_trigger')).code).toBe('no_verse_server');
  expect([own.requests.length, uefn.requests.length]).toEqual([1, 0]);
});
