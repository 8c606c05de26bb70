import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { connect } from '../support/agent';
import type { Home } from '../support/home';
import { chromium, python } from '../support/programs';
import { expectSound, rows, test } from './fixtures';

const hasPython = Boolean(await python());
test.skip(!chromium() || !hasPython, 'Chromium or Python is not installed');

const move = (x: number) => ({ label: 'Ground', location: [x, 0, 0] });
const script = (...calls: string[]) => ({
  script: `async def run():\n${calls.map((call) => `    await execute_tool(${call})`).join('\n')}`,
});
const MOVE = (x: number) => `"set_actor_transform", ${JSON.stringify(move(x))}`;

async function inMode(home: Home, page: Page, mode: string) {
  const server = await home.serve();
  const agent = await connect(home);
  await agent.start('simulator');
  await page.goto(`${server.url}#activity`);
  const choose = async (chosen: string) => {
    const isSet = page.waitForResponse('**/api/mode');
    await page.getByLabel('Agent mode').selectOption(chosen);
    await isSet;
  };
  await choose(mode);
  const byHand = async (name: string, args: object) =>
    (await fetch(`${server.url}api/call`, { method: 'POST', body: JSON.stringify({ name, args }) })).json();
  const x = async () => (await byHand('get_actor_transform', { label: 'Ground' })).actor.location.x;
  const answer = (name: string) => page.getByRole('region', { name: 'Approval' }).getByRole('button', { name }).click();
  return { server, agent, choose, byHand, x, answer };
}

test('read-only and paused bind every way in, but not hand edits', async ({ home, page }) => {
  const { server, agent, choose, byHand, x } = await inMode(home, page, 'read_only');
  const overHttp = await connect(home, { http: server });
  const batch = { calls: [{ name: 'set_actor_transform', args: move(1) }] };
  const errors = [
    await agent.error('set_actor_transform', move(1)),
    await agent.error('execute_python', { code: '1' }),
    await agent.error('batch', batch),
    await agent.error('run_script', { ...script('"list_actors"'), checkpoint: true }),
    (await agent.error('run_script', script('"list_actors"', MOVE(1)))).tool_error,
    await overHttp.error('editor_stop', { discard: true }),
    JSON.parse((await home.cli(['call', 'save_level'])).stdout).error,
  ];
  expect(new Set(errors.map(({ code, outcome }) => `${code} ${outcome}`))).toEqual(new Set(['read_only_mode not_run']));
  await agent.ok('run_script', script('"list_actors"'));
  await choose('paused');
  expect((await agent.error('list_actors')).code).toBe('paused');
  expect((await agent.ok('status')).agent_mode).toBe('paused');
  expect(await x()).toBe(0);
  await byHand('set_actor_transform', move(2));
  expect(await x()).toBe(2);
  await choose('allow');
  await agent.ok('set_actor_transform', move(3));
  writeFileSync(join(home.state, 'agent-mode.json'), '{"mode": "al');
  await expect(page.getByLabel('Agent mode')).toHaveValue('paused');
});

test('a write waits with a preview, and runs only if it is allowed', async ({ home, page }) => {
  const { agent, choose, x, answer } = await inMode(home, page, 'ask');
  const declined = agent.error('set_actor_transform', move(1));
  await expect(page.getByRole('alert')).toContainText('test-agent asks: Set location of Ground');
  await expect(page.getByRole('complementary')).toContainText(/Waiting.*"location"/s);
  await expectSound(page);
  await agent.ok('list_actors');
  await answer('Decline');
  expect([(await declined).code, await x()]).toEqual(['declined', 0]);

  const { job } = await agent.ok('set_actor_transform', { ...move(2), _wait: 0 });
  await answer('Allow');
  expect([(await agent.ok('job_status', { job, _wait: 20 })).state, await x()]).toEqual(['done', 2]);

  const both = agent.ok('run_script', script(MOVE(3), MOVE(4)));
  await expect(page.getByRole('alert')).toContainText('every call in it');
  await answer('Allow');
  expect([(await both).calls, await x()]).toEqual([2, 4]);

  const overtaken = agent.error('set_actor_transform', move(5));
  await expect(rows(page, 'Waiting')).toHaveCount(1);
  await choose('read_only');
  expect([(await overtaken).code, await x()]).toEqual(['read_only_mode', 4]);
});

test('a waiting write never runs once it is cancelled, or its server or the panel is gone', async ({ home, page }) => {
  const { agent, x } = await inMode(home, page, 'ask');
  const question = page.getByRole('region', { name: 'Approval' });
  const cancel = new AbortController();
  agent.call('set_actor_transform', move(1), { signal: cancel.signal }).catch(() => {});
  await expect(question).toBeVisible();
  cancel.abort();
  await expect(question).toBeHidden();

  const doomed = await connect(home);
  doomed.call('set_actor_transform', move(2)).catch(() => {});
  await expect(question).toBeVisible();
  process.kill(doomed.transport.pid, 'SIGKILL');
  await expect(question).toBeHidden();

  const forsaken = agent.error('set_actor_transform', move(3));
  await expect(question).toBeVisible();
  await page.close();
  expect(await forsaken).toMatchObject({ code: 'no_panel', outcome: 'not_run' });
  expect([(await agent.error('save_level')).code, await x()]).toEqual(['no_panel', 0]);
});

test("an agent's key neither sets the mode nor answers", async ({ home }) => {
  const { url, mcpKey } = await home.serve();
  for (const path of ['mode', 'answer']) {
    const body = JSON.stringify({ mode: 'allow', allowed: true });
    expect((await fetch(new URL(`/${mcpKey}/api/${path}`, url), { method: 'POST', body })).status).toBe(401);
  }
});
