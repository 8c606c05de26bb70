import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { connect } from '../support/agent';
import { BACKLOT } from '../support/home';
import { chromium, python } from '../support/programs';
import { rows, test } from './fixtures';

const hasPython = Boolean(await python());
test.skip(!chromium() || !hasPython, 'Chromium or Python is not installed');

test('a batch folds its calls, which filters, the timeline and export still reach', async ({ home, page }) => {
  const agent = await connect(home);
  const editor = await agent.start('simulator');
  const calls = ['Ground', 'Nothing'].map((label) => ({ name: 'get_actor_transform', args: { label } }));
  await agent.error('batch', { calls, atomic: false });
  await page.goto(`${(await home.serve()).url}#activity`);
  await expect(rows(page)).toHaveText([/Start Simulator/, /2 calls/]);
  await page.locator('.fold').click();
  await expect(rows(page)).toHaveCount(4);
  await page.getByRole('listbox').press('ArrowLeft');
  await expect(rows(page)).toHaveCount(2);
  await page.getByLabel('Tool').selectOption('get_actor_transform');
  await page.getByLabel('Editor', { exact: true }).selectOption(editor.id);
  await expect(rows(page)).toHaveText([/Ground/, /Nothing/]);
  await page.locator('.timeline g').last().click();
  await expect(page.getByRole('complementary')).toContainText('Read the transform of Nothing');
  await page.getByLabel('Outcome').selectOption('Done');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  const exported = JSON.parse(readFileSync(await (await download).path(), 'utf8'));
  expect(exported).toMatchObject({ summary: 'Read the transform of Ground', outcome: 'ok' });
});

test('a call can be run again, copied as a command and shown in the editor', async ({ home, page, context }) => {
  test.skip(process.platform === 'win32', 'The copied command is run in sh');
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const agent = await connect(home);
  await agent.start('simulator');
  const label = `Zoë's ‘box’ $(echo x) \\ "q"`;
  const count = async () => (await agent.ok('list_actors', { label })).total;
  await agent.ok('spawn_static_mesh', { mesh_path: '/Engine/BasicShapes/Cube', label });
  await page.goto(`${(await home.serve()).url}#activity`);
  await rows(page, 'Place').click();
  await page.getByRole('button', { name: 'Run again' }).click();
  await expect.poll(count).toBe(2);
  await page.getByRole('button', { name: 'Copy command' }).click();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const script = `backlot() { "$NODE" "$CLI" "$@"; }; ${command}`;
  execFileSync('/bin/sh', ['-c', script], { env: { ...home.env, NODE: process.execPath, CLI: BACKLOT } });
  expect(await count()).toBe(3);
  await page.getByRole('button', { name: 'Show in editor' }).click();
  await expect(rows(page, 'Focus on')).toContainText('Done');
  await page.getByRole('button', { name: 'Revert', exact: true }).click();
  await expect.poll(count).toBe(2);

  await agent.python('import sys\nsys.runs = getattr(sys, "runs", 0) + 1');
  await rows(page, 'Run Python').click();
  await page.getByRole('button', { name: 'Run again' }).click();
  await page.getByRole('button', { name: 'Run it?' }).click();
  await expect(rows(page, /Run Python.*Done/)).toHaveCount(2);
  expect(await agent.python('import sys\n_result = sys.runs')).toBe(2);

  await agent.python('password = "not-a-real-one"');
  await rows(page, 'password').click();
  await expect(page.getByRole('button', { name: 'Run again' })).toBeDisabled();
});
