import { describe, expect, test } from 'vitest';
import { connect, REVISIONS } from '../support/agent';
import { newHome, PYTHON, withSimulator } from '../support/fixtures';
import { COUNT, gate, RUNS } from '../support/gate';
import { until } from '../support/home';
import { ask } from '../support/http';

test('the panel and /mcp each need their own key, a loopback Host and no foreign Origin', async () => {
  const { url, mcpUrl, mcpKey } = await newHome().serve();
  const { origin, pathname } = new URL(url);
  const panelKey = pathname.replaceAll('/', '');
  const page = await ask(url);
  expect(page.status).toBe(200);
  expect(page.headers['content-security-policy']).toContain("default-src 'none'");
  expect(page.headers['referrer-policy']).toBe('no-referrer');
  expect((await ask(url.slice(0, -1))).headers.location).toBe(pathname);

  const call = JSON.stringify({ name: 'status' });
  expect((await ask(`${url}api/call`, { Origin: origin }, call)).status).toBe(200);
  for (const path of ['/', '/api/events', `/${mcpKey}/`, `/${panelKey}x/`])
    expect((await ask(origin + path)).status).toBe(401);
  expect((await ask(`${origin}/api/call`, {}, call)).status).toBe(401);
  expect((await ask(mcpUrl, {}, '{}')).status).toBe(401);
  expect((await ask(mcpUrl, { Authorization: `Bearer ${panelKey}` }, '{}')).status).toBe(401);
  expect((await ask(`${origin}/mcp/api/call`, { Authorization: `Bearer ${mcpKey}` }, call)).status).toBe(401);
  expect((await ask(url, { Host: 'example.test' })).status).toBe(403);
  expect((await ask(`${url}api/call`, { Origin: 'http://localhost:1' }, call)).status).toBe(403);
  expect((await ask(`${url}api/pictures/..%2Fpanel.key`)).status).toBe(404);
  expect((await ask(`${url}..%2Fmcp.js`)).status).toBe(404);
  expect((await ask(`${url}api/call`, {}, '{nope')).status).toBe(400);
});

test('a port that is taken is named', async () => {
  const home = newHome();
  const { port } = new URL((await home.serve()).url);
  expect(await home.cli(['serve', '--port', port])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`port ${port}`),
  });
});

describe.skipIf(!PYTHON)('with an editor', () => {
  test.each(REVISIONS)('a call cancelled over HTTP on %s, while queued, never runs', async (revision) => {
    const { home, agent: local } = await withSimulator();
    const remote = await connect(home, { revision, name: 'remote', http: await home.serve() });
    await remote.ok('ping');
    const hold = gate(home);
    const holding = local.python(hold.code);
    await hold.entered();
    const abort = new AbortController();
    const queued = remote.call('execute_python', { code: COUNT }, { signal: abort.signal }).catch(() => 'aborted');
    await until(() => home.activityText().includes('sys.runs'));
    abort.abort();
    await until(() => home.activityText().includes('"code":"cancelled"'));
    await remote.ok('status');
    hold.release();
    expect([await holding, await queued, await local.python(RUNS)]).toEqual([null, 'aborted', 0]);
  });

  test('no reply or log line holds the token or a key', async () => {
    const { home, agent } = await withSimulator();
    const { url, mcpKey } = await home.serve();
    const secrets = [home.token(), mcpKey, new URL(url).pathname.replaceAll('/', '')];
    const reader = await connect(home);
    const code = `import glob, os
files = [os.path.expanduser("~/.uefn_mcp_token"), *glob.glob(os.path.join(glob.escape(os.environ["BACKLOT_HOME"]), "*.key"))]
_result = [open(file).read() for file in files]
print("${secrets[0]}")`;
    expect(await reader.ok('execute_python', { code })).toMatchObject({
      result: Array(3).fill('[redacted]'),
      stdout: '[redacted]\n',
    });
    await agent.python(`api_key = "hunter2-hunter2"; x = "${'x'.repeat(110)}${secrets[0]}"`);
    for (const secret of [...secrets, 'hunter2']) expect(home.activityText()).not.toContain(secret.slice(0, 12));
  });
});
