import { expect } from '@playwright/test';
import { gate } from '../support/gate';
import { chromium, python } from '../support/programs';
import { rows, test } from './fixtures';
import { box, enter, field, goTo, inspect, inspector, line, openIsland } from './scene-support';

const hasPython = Boolean(await python());
test.skip(!chromium() || !hasPython, 'Chromium or Python is not installed');

test('on a throttled editor, no edit is overtaken, dropped or refused in silence', async ({ home, page }) => {
  const { agent, option } = await openIsland(home, page, 'scene', 3);
  await inspect(page, 'Tower Button');
  for (const text of ['5', '0']) {
    await box(page, 'Delay').fill(text);
    await page.keyboard.press('Enter');
  }
  await box(page, 'Interaction Text').fill('One\nTwo');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect
    .poll(async () => (await agent.ok('activity_list', { tool: 'save_all', outcome: 'ok' })).calls)
    .toHaveLength(1);
  expect((await agent.ok('get_current_level')).unsaved).toBe(0);
  expect([await option('Tower Button', 'Delay'), await option('Tower Button', 'InteractionText')]).toEqual([
    0,
    'One\nTwo',
  ]);
  await box(page, 'Delay').fill('601');
  await line(page, 'Tower Loot').click();
  await expect(page.getByText(/Delay was not set.*at most 600/)).toBeVisible();
});

test("typing in an array's item does not land on another that has taken its place", async ({ home, page }) => {
  const { agent, option } = await openIsland(home, page);
  await inspect(page, 'Game Manager');
  await enter(page, '0 Y', '1');
  await box(page, '0 X').fill('99');
  const swapped = (await option('Game Manager', 'PatrolPoints')).toReversed();
  await agent.ok('device_set_option', { label: 'Game Manager', option: 'PatrolPoints', value: swapped });
  await expect(box(page, '1 Y')).toHaveValue('1');
  await page.keyboard.press('Enter');
  await expect(field(page, 'PatrolPoints').getByRole('alert')).toContainText('just been changed');
  expect(await option('Game Manager', 'PatrolPoints')).toEqual(swapped);
});

test('agents can be paused while the editor is held, however much was clicked', async ({ home, page }) => {
  const { agent } = await openIsland(home, page);
  await inspect(page, 'Pillar 01');
  const hold = gate(home);
  const held = agent.call('execute_python', { code: hold.code, timeout: 100 });
  await hold.entered();
  for (let number = 2; number <= 8; number++) await line(page, `Pillar 0${number}`).dblclick();
  await page.getByLabel('Agent mode').selectOption('paused');
  await expect.poll(async () => (await agent.ok('status')).agent_mode).toBe('paused');
  hold.release();
  await held;
  await expect(inspector(page).getByRole('heading', { name: 'Pillar 08' })).toBeVisible();
});

test('nothing moves to another project when an editor closes', async ({ home, page }) => {
  const { agent, editor } = await openIsland(home, page);
  await expect(page.getByRole('tree')).toBeVisible();
  await agent.start('simulator');
  await agent.ok('run_script', { script: 'async def run():\n    await execute_tool("ping", {})', _editor: editor.id });
  await agent.ok('editor_stop', { editor: editor.id });
  await expect(page.getByRole('heading', { name: 'Demo Island has closed' })).toBeVisible();
  await goTo(page, 'Activity');
  await rows(page, /Run (a )?script/).click();
  await expect(page.getByRole('button', { name: 'Run again' })).toBeDisabled();
  await agent.start('simulator', { project: editor.project });
  await expect(page.getByRole('list', { name: 'Editors' }).getByRole('button', { pressed: true })).toHaveText(
    /^Demo IslandSim/,
  );
});

test('Revert from here asks first and says what it did, and a refusal names the value', async ({ home, page }) => {
  const { agent, option } = await openIsland(home, page, 'activity');
  const set = (value: number) => agent.ok('device_set_option', { label: 'Tower Button', option: 'Delay', value });
  await set(1);
  await set(2);
  await agent.ok('delete_actors', { labels: ['Crate 09'] });
  await expect(rows(page, 'Delete Crate 09')).toContainText('Done');
  await rows(page, '0 → 1').click();
  await page.getByRole('button', { name: 'Revert', exact: true }).click();
  await expect(page.getByRole('alert')).toContainText('Tower Button, Delay: it is now 2');
  await page.getByRole('button', { name: 'Revert from here' }).dblclick();
  await page.getByRole('button', { name: 'Revert all writes by builder since (3)?' }).click();
  await expect(page.getByRole('complementary')).toContainText(/Values put back: 2.*Not reverted: 1.*Delete Crate 09/);
  expect(await option('Tower Button', 'Delay')).toBe(0);
});
