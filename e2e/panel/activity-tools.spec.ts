import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { connect } from '../support/agent';
import { COUNT, gate, RUNS } from '../support/gate';
import { BACKLOT } from '../support/home';
import { chromium, python } from '../support/programs';
import { expectSound, rows, test } from './fixtures';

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

test('a call can be run again, copied as a command and shown in the scene', async ({ home, page, context }) => {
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
  await page.getByRole('button', { name: 'Show in Scene' }).click();
  await expect(page.getByRole('heading', { name: label })).toBeVisible();
  await page.goBack();
  await expect(rows(page, `Select ${label}`)).toContainText('Done');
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

test("another process's running calls show progress and can be cancelled", async ({ home, page }) => {
  const agent = await connect(home);
  await agent.start('simulator');
  await page.goto(`${(await home.serve()).url}#activity`);
  const script = 'async def run():\n    while True:\n        await execute_tool("ping", {})\n        await sleep(0.2)';
  const looping = agent.error('run_script', { script });
  await expect(rows(page, /Run (a )?script/).locator('.progress')).toContainText(/call/);
  await expectSound(page);
  await rows(page, /Run (a )?script/)
    .getByText('Cancel')
    .click();
  expect(await looping).toMatchObject({ code: 'cancelled', message: 'The user cancelled this call.' });

  const hold = gate(home);
  const holding = agent.call('execute_python', { code: hold.code, timeout: 100 });
  await hold.entered();
  const queued = agent.error('execute_python', { code: `# queued\n${COUNT}`, timeout: 100 });
  await rows(page, '# queued').click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  expect((await queued).code).toBe('cancelled');
  await expect(rows(page, 'Cancel a call').last()).toContainText('Done');
  hold.release();
  await holding;
  expect(await agent.python(RUNS)).toBe(0);
});
