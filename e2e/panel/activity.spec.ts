import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect } from '@playwright/test';
import { connect } from '../support/agent';
import { gate } from '../support/gate';
import { BACKLOT } from '../support/home';
import { chromium, python } from '../support/programs';
import { expectSound, rows, test } from './fixtures';

const hasPython = Boolean(await python());
test.skip(!chromium() || !hasPython, 'Chromium or Python is not installed');

test('`backlot` without Electron says so, and one click opens a simulated island', async ({ home, page }) => {
  test.skip(process.platform !== 'linux', 'Elsewhere this would open a real window');
  const app = home.spawn(process.execPath, [BACKLOT, '--port', '0']);
  const [[line], [notice]] = await Promise.all([once(createInterface(app.stdout), 'line'), once(app.stderr, 'data')]);
  expect(String(notice)).toMatch(/Electron.*browser/);
  await page.goto(`${JSON.parse(line).url}#activity`);
  await page.getByRole('button', { name: 'Open a simulated island' }).click();
  await expect(page.getByRole('list', { name: 'Editors' })).toHaveText(/Demo IslandSimulated\d+ Hz/);
  await expect(rows(page)).toHaveText([/YouStart Simulator.*Done/]);
});

test('shows calls from every client, those from before it opened included', async ({ home, page }) => {
  await home.cli(['call', 'editor_start', '{"kind":"simulator"}']);
  const server = await home.serve();
  await page.goto(`${server.url}#activity`);
  await (await connect(home, { name: 'over-stdio' })).ok('list_actors');
  await (await connect(home, { name: 'over-http', http: server })).call('set_actor_transform', { label: 'Nothing' });
  await home.cli(['call', 'set_actor_transform', '{"label":"Tower","location":[1,2,3]}']);
  await expect(rows(page)).toHaveText([
    /cliStart Simulator/,
    /over-stdioList actors.*Done/,
    /over-http.*Not run/,
    /cliSet location on Tower: \(0, 0, 400\) → \(1, 2, 3\)/,
  ]);

  await page.getByLabel('Outcome').selectOption('Any failure');
  await expect(rows(page)).toHaveText([/over-http/]);
  await page.getByLabel('Agent', { exact: true }).selectOption('cli');
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await page.getByLabel('Search calls').fill('TOWER set');
  await expect(rows(page)).toHaveCount(1);
  await page.getByRole('listbox').press('ArrowUp');
  await expect(page.getByRole('complementary')).toContainText('location: (0, 0, 400) → (1, 2, 3)');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('complementary')).toBeHidden();
});

test('a call shows as running, and as unknown if its server is killed', async ({ home, page }) => {
  await page.goto(`${(await home.serve()).url}#activity`);
  const agent = await connect(home);
  await agent.start('simulator');
  const hold = gate(home);
  agent.python(hold.code).catch(() => {});
  await expect(rows(page).last()).toContainText('Running');
  await expect(page.getByRole('list', { name: 'Editors' })).toContainText('busy with execute_python');
  process.kill(agent.transport.pid, 'SIGKILL');
  await expect(rows(page).last()).toContainText('Unknown');
});

test('recovers by itself after the server restarts, with the calls that it missed', async ({ home, page }) => {
  const { url, child } = await home.serve();
  await home.cli(['call', 'status']);
  await page.goto(`${url}#activity`);
  await expect(rows(page)).toHaveCount(1);
  child.kill('SIGKILL');
  await expect(page.getByRole('alert')).toContainText('not answering');
  await home.cli(['call', 'editor_list']);
  await home.serve(Number(new URL(url).port));
  await expect(rows(page)).toHaveText([/Check status/, /List editors/]);
  await expect(page.getByRole('status')).toHaveText(/Server running/);
});

test('follows new calls until it is scrolled, and draws only the rows in view', async ({ home, page }) => {
  await page.goto(`${(await home.serve()).url}#activity`);
  const agent = await connect(home);
  for (let n = 0; n < 300; n++) await agent.ok('editor_list');
  await agent.ok('status');
  await expect(rows(page, 'Check status')).toBeInViewport();
  expect(await rows(page).count()).toBeLessThan(50);
  await page.getByRole('listbox').press('Home');
  await expect(page.getByRole('button', { name: 'Follow new calls' })).toBeVisible();
  await agent.ok('find_tools', { query: 'newest' });
  await expect(page.getByText('302 calls')).toBeVisible();
  await expect(rows(page, 'newest')).toHaveCount(0);
  await page.getByRole('button', { name: 'Follow new calls' }).click();
  await expect(rows(page, 'newest')).toBeInViewport();
});

test('markup stays text, and neither theme has a serious accessibility fault', async ({ home, page }) => {
  const markup = '<img src=x onerror=alert(1)>';
  await page.goto(`${(await home.serve()).url}#activity`);
  const agent = await connect(home, { name: markup });
  await agent.start('simulator');
  await agent.error('execute_python', { code: `print("${markup}")\nraise ValueError("${markup}")` });
  await rows(page, 'Run Python').click();
  await expect(page.getByRole('complementary')).toContainText(`ValueError: ${markup}`);
  await expect(page.locator('main img')).toHaveCount(0);
  await expectSound(page);
});
