import { expect } from '@playwright/test';
import { chromium, python } from '../support/programs';
import { expectSound, rows, test } from './fixtures';
import { box, enter, field, goTo, inspect, inspector, line, openIsland, pick } from './scene-support';

const hasPython = Boolean(await python());
test.skip(!chromium() || !hasPython, 'Chromium or Python is not installed');

test("each of Epic's options has a fitting control, and errors stay in place", async ({ home, page }) => {
  const { agent, option } = await openIsland(home, page);
  await inspect(page, 'Tower Button');
  await enter(page, 'Delay', '2,5');
  await expect(box(page, 'Delay')).toHaveValue('2.5');
  await expect(field(page, 'Delay')).toHaveAttribute('data-changed', 'true');
  await expect(field(page, 'Delay').getByTitle('Sets delay')).toBeVisible();
  for (const [typed, said] of [
    ['601', 'at most 600'],
    ['soon', 'not a number'],
  ]) {
    await box(page, 'Delay').fill(typed);
    await page.keyboard.press('Enter');
    await expect(field(page, 'Delay').getByRole('alert')).toContainText(said);
    await expect(box(page, 'Delay')).toHaveValue(typed);
  }
  await expectSound(page);
  await box(page, 'Delay').press('Escape');
  await expect(box(page, 'Delay')).toHaveValue('2.5');
  await field(page, 'Delay').getByRole('button', { name: 'Reset to 0' }).click();
  await expect(box(page, 'Delay')).toHaveValue('0');
  await field(page, 'Times Can Trigger').getByRole('slider').press('End');
  await expect.poll(() => option('Tower Button', 'TimesCanTrigger')).toBe(100);
  await inspector(page).getByRole('switch').click();
  await expect(inspector(page).getByRole('switch')).not.toBeChecked();
  await enter(page, 'Interaction Text', '<b>[1]</b>');
  expect(await option('Tower Button', 'InteractionText')).toBe('<b>[1]</b>');
  await expect(field(page, 'bShowDebugInfo')).toContainText('would block publishing');

  await page.getByRole('button', { name: 'Bind OnInteract', exact: true }).click();
  await pick(page, 'Red Gate');
  await pick(page, 'Disable');
  await page.getByRole('button', { name: 'Unbind Tower Loot GrantItem' }).click();
  const bound = async () =>
    (await agent.ok('device_list_events', { label: 'Tower Button' })).bindings.map(({ target }) => target.label);
  await expect.poll(bound).toEqual(['Red Gate']);

  await inspect(page, 'Tower Loot');
  await inspector(page).getByRole('combobox', { name: 'Grant', exact: true }).selectOption('All Items');
  await inspector(page).getByRole('combobox', { name: 'TeamType' }).selectOption({ index: 1 });
  await expect.poll(() => option('Tower Loot', 'ReceivingPlayers.TeamType')).not.toBe('TriggeringPlayer');
  expect(await option('Tower Loot', 'Grant')).toBe('All Items');
  await goTo(page, 'Activity');
  await expect(rows(page, 'Set Delay on Tower Button: 0 → 2.5')).toContainText('You');
  await expect(rows(page, /scene_|Read the outline/)).toHaveCount(0);
});

test('Verse fields: colours, vectors, optionals, references and arrays', async ({ home, page }) => {
  const { option } = await openIsland(home, page);
  const value = (name: string) => expect.poll(() => option('Game Manager', name));
  const labels = (name: string) =>
    expect.poll(async () => (await option('Game Manager', name)).map(({ label }) => label));
  await inspect(page, 'Game Manager');
  await expect(field(page, 'Points')).toHaveAttribute('data-changed', 'false');
  await field(page, 'BannerColor').locator('[type=color]').fill('#ff0080');
  await value('BannerColor').toEqual({ R: 1, G: 0, B: 0.2159 });
  await enter(page, 'DropPoint Y', '-4');
  await value('DropPoint').toEqual({ X: 0, Y: -4, Z: 1200 });
  await field(page, 'DropPoint').getByRole('button', { name: 'Reset' }).click();
  await value('DropPoint').toEqual({ X: 0, Y: 0, Z: 1200 });
  await enter(page, 'SuddenDeathSeconds', '30');
  await value('SuddenDeathSeconds').toBe(30);
  await enter(page, 'SuddenDeathSeconds', '');
  await value('SuddenDeathSeconds').toBe(null);

  await page.getByRole('button', { name: 'VictoryMessage: Unwired' }).click();
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText([/Victory Message/, 'None']);
  await expectSound(page);
  await page.keyboard.press('Enter');
  await value('VictoryMessage').toMatchObject({ label: 'Victory Message' });

  const cover = field(page, 'Cover');
  const settled = (first: string) =>
    expect(cover.getByRole('group').first())
      .toContainText(first)
      .then(() => expect(cover.getByLabel('Saving')).toBeHidden());
  await cover.getByRole('button', { name: 'Move down' }).first().click();
  await settled('Crate 02');
  await cover.getByRole('button', { name: 'Remove' }).first().click();
  await settled('Crate 01');
  await cover.getByRole('button', { name: 'Add to Cover' }).click();
  await pick(page, 'Crate 09');
  await labels('Cover').toEqual(['Crate 01', 'Crate 03', 'Crate 09']);
  await page.getByRole('button', { name: 'Add to PatrolPoints' }).click();
  await value('PatrolPoints').toHaveLength(3);
  await field(page, 'Waves').getByRole('button', { name: 'Move up' }).last().click();
  await value('Waves').toMatchObject([{ Supply: { label: 'Supply 2' } }, { Supply: { label: 'Supply 1' } }]);
});

test("many devices are edited at once, in either axes, and an agent's work wipes no typing", async ({ home, page }) => {
  const { agent, option } = await openIsland(home, page);
  const location = async (label: string) => (await agent.ok('get_actor_transform', { label })).actor.location;
  await page.getByLabel('Search actors').fill('Button');
  await line(page, 'Start Button').click();
  await line(page, 'Tower Button').click({ modifiers: ['ControlOrMeta'] });
  await expect(inspector(page)).toContainText('2 selected');
  await expect(box(page, 'Interact Time')).toHaveAttribute('placeholder', 'Mixed');
  await enter(page, 'Interact Time', '4');
  expect([await option('Start Button', 'InteractTime'), await option('Tower Button', 'InteractTime')]).toEqual([4, 4]);
  const before = await location('Start Button');
  await page.getByRole('tab', { name: 'Left-Up-Forward' }).click();
  // With no pause between them, so the second must not write the first's old value back.
  await box(page, 'Location left').fill('250');
  await box(page, 'Location up').fill('77');
  await page.keyboard.press('Enter');
  await expect.poll(() => location('Start Button')).toEqual({ x: before.x, y: -250, z: 77 });
  expect(await location('Tower Button')).toEqual({ x: -210, y: -250, z: 77 });

  await box(page, 'Interaction Text').fill('Half a sen');
  for (const label of ['Start Button', 'Tower Button'])
    await agent.ok('set_device_properties_bulk', { label, properties: { Delay: 9, InteractionText: 'Theirs' } });
  await agent.ok('select_actors', { labels: ['Ground'] });
  await expect(box(page, 'Delay')).toHaveValue('9');
  for (const _ of [1, 2])
    await page.waitForResponse((response) => response.request().postData()?.includes('scene_status'));
  await page.keyboard.type('tence');
  await page.keyboard.press('Enter');
  await expect.poll(() => option('Tower Button', 'InteractionText')).toBe('Half a sentence');
  await expect(inspector(page).getByRole('heading', { name: 'Ground' })).toBeVisible();
});

test('links are made by dragging in the graph, where unwired references stand out', async ({ home, page }) => {
  const { agent, option } = await openIsland(home, page);
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.getByRole('tab', { name: 'Wiring' }).click();
  const node = (label: string) =>
    page.locator('.device').filter({ has: page.locator('.title').getByText(label, { exact: true }) });
  const drag = async (from: string, port: string, to: string) => {
    await page.getByRole('button', { name: 'Show everything' }).click();
    await node(from).locator(`[data-handleid$=":${port}"]`).hover();
    await page.mouse.down();
    const { x, y, width, height } = await node(to).locator('.title').boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
    await page.mouse.up();
  };
  await expect(node('Game Manager').locator('[data-problem]')).toHaveText(['VictoryMessage', 'BonusTrigger']);
  await inspect(page, 'Victory Message');
  await drag('Game Manager', 'VictoryMessage', 'Tower Loot');
  await expect(page.getByRole('status').filter({ hasText: 'It takes a hud_message_device' })).toBeVisible();
  await drag('Game Manager', 'VictoryMessage', 'Victory Message');
  await expect(node('Game Manager').locator('[data-problem]')).toHaveText(['BonusTrigger']);
  expect(await option('Game Manager', 'VictoryMessage')).toMatchObject({ label: 'Victory Message' });
  await inspect(page, 'Crate 09');
  await drag('Game Manager', 'Cover', 'Crate 09');
  await expect.poll(() => option('Game Manager', 'Cover')).toHaveLength(4);
  await drag('Tower Button', 'OnInteract', 'Supply 2');
  await pick(page, 'SpawnItem');
  const link = page.getByLabel('Tower Button OnInteract → Supply 2 SpawnItem');
  await link.press('Enter');
  await page.getByRole('button', { name: 'Remove link' }).waitFor();
  await link.press('Delete');
  await expect(link).toHaveCount(0);
  expect((await agent.ok('device_list_events', { label: 'Supply 2' })).bindings).toEqual([]);
  await expectSound(page);
});
