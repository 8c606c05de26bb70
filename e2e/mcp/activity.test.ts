import { appendFileSync, existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../support/agent';
import { newHome } from '../support/fixtures';
import { until } from '../support/home';

test('a call is written at its start and its end, refusals included', async () => {
  const home = newHome({ BACKLOT_AGENT: 'named' });
  await home.cli(['call', 'list_actors', '{"label":"x"}']);
  expect(
    home
      .activityText()
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { event: 'open', version: 1 },
    { event: 'start', agent: 'named', via: 'cli', tool: 'list_actors', args: { label: 'x' } },
    { event: 'end', outcome: 'not_run', code: 'not_running', ms: expect.any(Number), reply: { ok: false } },
  ]);
});

test('a torn or damaged line loses nothing else, and filters apply across files', async () => {
  const home = newHome();
  for (const tool of ['status', 'ping', 'editor_list']) await home.cli(['call', tool]);
  const [first, second] = home.files('activity', '.jsonl');
  appendFileSync(first, '{"event":"start","id":"torn-1","ag');
  writeFileSync(second, `\0\0\0\nnull\n7\n${readFileSync(second, 'utf8').replaceAll('\n', '\r\n')}`);
  const agent = await connect(home);
  const tools = async (filter) =>
    (await agent.ok('activity_list', { agent: 'cli', ...filter })).calls.map(({ tool }) => tool);
  expect(await tools({})).toEqual(['editor_list', 'ping', 'status']);
  expect(await tools({ limit: 1 })).toEqual(['editor_list']);
  expect(await tools({ outcome: 'failed' })).toEqual(['ping']);
});

test('a log in format 1 opens whole', async () => {
  const home = newHome();
  const start = {
    id: 'abc-1',
    at: 1000,
    agent: 'a',
    via: 'stdio',
    tool: 'bl_save',
    effect: 'write',
    summary: 'Save',
    editor: 'blender-1',
    args: {},
  };
  const end = {
    id: 'abc-1',
    outcome: 'ok',
    ms: 2,
    reply: { ok: true },
    changes: [{ target: 't', property: 'p', before: 1, after: 2 }],
  };
  const lines = [
    { event: 'open', version: 1, pid: 0, at: 1 },
    { event: 'start', ...start },
    { event: 'end', ...end },
  ];
  mkdirSync(join(home.state, 'activity'), { recursive: true });
  writeFileSync(join(home.state, 'activity', 'abc.jsonl'), lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  const { calls } = await (await connect(home)).ok('activity_list', { detail: true });
  expect(calls).toEqual([{ ...start, ...end, at: '1970-01-01T00:00:01.000Z' }]);
});

test('files past 30 days are removed', async () => {
  const home = newHome();
  mkdirSync(join(home.state, 'activity'), { recursive: true });
  const [recent, old] = [29, 31].map((days) => {
    const file = join(home.state, 'activity', `day${days}.jsonl`);
    const time = new Date(Date.now() - days * 86_400_000);
    writeFileSync(file, '');
    utimesSync(file, time, time);
    return file;
  });
  await (await connect(home)).ok('status');
  await until(() => !existsSync(old));
  expect(existsSync(recent)).toBe(true);
});

test('a log that cannot be written does not stop the work, and status says so', async () => {
  const home = newHome();
  mkdirSync(home.state);
  writeFileSync(join(home.state, 'activity'), 'in the way');
  expect((await (await connect(home)).ok('status')).warnings).toEqual([
    expect.stringContaining('missing from the activity log'),
  ]);
});
