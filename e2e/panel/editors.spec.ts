import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { connect } from '../support/agent';
import { gate } from '../support/gate';
import { blenders, canShowWindows, chromium, python, screenFor } from '../support/programs';
import { expectSound, test } from './fixtures';
import { box, enter, goTo, inspector, line, openIsland } from './scene-support';

const hasPython = Boolean(await python());
test.skip(!chromium() || !hasPython, 'Chromium or Python is not installed');

test('a card shows an editor, and stopping it offers to save, discard or cancel', async ({ home, page }) => {
  const { agent, editor } = await openIsland(home, page, 'editors');
  const card = page.getByRole('region', { name: 'Running' }).getByRole('article', { name: 'Demo Island' });
  const press = (name: string) => page.getByRole('dialog').getByRole('button', { name }).click();
  const count = async (label: string) => (await agent.ok('list_actors', { label })).total;
  await expect(card).toContainText(`${editor.port}, process ${editor.pid}`);
  await expect(card).toContainText('Unsaved workNone');
  await expect(card.getByRole('region', { name: 'Log' })).toContainText('Backlot: listening');
  await agent.ok('set_actor_label', { label: 'Tower', new_label: 'Discarded' });
  await expect(card).toContainText('Unsaved workYes');
  await card.getByRole('button', { name: 'Restart' }).click();
  await expect(page.getByRole('dialog')).toContainText('Demo Island has unsaved work');
  await expectSound(page);
  await press('Cancel');
  expect(await count('Discarded')).toBe(1);
  await card.getByRole('button', { name: 'Restart' }).click();
  await press('Discard and restart');
  await expect(card).not.toContainText(`process ${editor.pid}`);
  await expect(card.getByRole('button', { name: 'Stop' })).toBeEnabled();
  expect(await count('Discarded')).toBe(0);

  await agent.ok('set_actor_label', { label: 'Tower', new_label: 'Kept' });
  await card.getByRole('button', { name: 'Stop' }).click();
  await press('Save and stop');
  await expect(page.getByText('No editor is running.')).toBeVisible();
  await page
    .getByRole('region', { name: 'Launch' })
    .getByRole('article', { name: 'Demo Island' })
    .getByRole('button')
    .click();
  await expect(card).toContainText('Ready');
  expect(await count('Kept')).toBe(1);

  const hold = gate(home);
  const held = agent.call('execute_python', { code: hold.code, timeout: 100 });
  await expect(card).toContainText('with execute_python, called by builder');
  await card.getByRole('button', { name: 'Stop' }).click();
  await expect(page.getByRole('dialog')).toContainText('may have unsaved work');
  await press('Cancel');
  hold.release();
  expect((await held).ok).toBe(true);
  await page.getByLabel('Kind of editor').selectOption('Blender');
  await page.getByLabel('Project').fill(`"${join(home.path, 'none.blend')}"`);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText(`There is no file at ${join(home.path, 'none.blend')}.`);
  await expectSound(page);
});

test('the server restarts from its card, asking first if calls are running, and ends with its starter', async ({
  home,
  page,
}) => {
  const { agent, server, editor } = await openIsland(home, page, 'editors');
  const card = page.getByRole('region', { name: 'Server', exact: true });
  const pid = async () =>
    (
      await fetch(`${server.url}api/server`).then(
        (reply) => reply.json(),
        () => ({}),
      )
    ).pid;
  await expect(card).toContainText(`process ${server.child.pid}`);
  const hold = gate(home);
  const args = { code: hold.code, timeout: 100 };
  void fetch(`${server.url}api/call`, { method: 'POST', body: JSON.stringify({ name: 'execute_python', args }) }).catch(
    () => {},
  );
  await hold.entered();
  await card.getByRole('button', { name: 'Restart' }).click();
  await card.getByRole('button', { name: 'It would cut off running calls' }).click();
  await expect(card).toContainText(/Restarting, as asked.*started as process/s);
  hold.release();
  expect([undefined, server.child.pid]).not.toContain(await pid());
  expect((await agent.ok('ping')).editor).toBe(editor.id);
  server.child.kill('SIGKILL');
  await expect.poll(pid).toBeUndefined();
});

for (const blender of blenders()) {
  test(`Editors and Scene in ${blender}, with a window`, async ({ home, page }) => {
    test.skip(!canShowWindows(), 'Xvfb is not installed');
    await page.goto(`${(await home.serve(0, { BACKLOT_BLENDER: blender, ...(await screenFor(home)) })).url}#editors`);
    await page.getByLabel('Kind of editor').selectOption('Blender');
    await page.getByRole('button', { name: 'Launch' }).click();
    await expect(page.getByRole('status').filter({ hasText: 'Launching Blender' })).toBeVisible();
    await page
      .getByRole('article', { name: 'Untitled' })
      .getByRole('button', { name: 'Scene' })
      .click({ timeout: 90_000 });
    const agent = await connect(home, { name: 'artist' });
    await expect(page.getByRole('treeitem')).toHaveText([/Collection/, /Camera/, /Cube/, /Light/], { timeout: 60_000 });
    await expect(line(page, 'Cube')).toHaveAttribute('aria-selected', 'true');
    await line(page, 'Light').dblclick();
    const view =
      '[a for a in bpy.context.window_manager.windows[0].screen.areas if a.type == "VIEW_3D"][0].spaces[0].region_3d';
    await expect.poll(async () => (await agent.ok('scene_status')).selected).toEqual(['Light']);
    await expect(page.getByRole('img', { name: 'unsaved work' })).toBeHidden();
    await expect.poll(() => agent.python(`_result = round(${view}.view_location.z)`)).toBe(6);

    await line(page, 'Cube').click({ modifiers: ['ControlOrMeta'] });
    await expect(inspector(page)).toContainText('2 selected');
    await enter(page, 'Location z', '1,25');
    const heights = (await agent.ok('bl_list_objects')).objects.map(({ name, location }) => [name, location.z]);
    expect(Object.fromEntries(heights)).toMatchObject({ Cube: 1.25, Light: 1.25 });
    await agent.ok('bl_create_objects', {
      objects: [{ type: 'cube', name: 'Beam', size: 2, location: [5, 1, 0], scale: [3, 1, 1], rotation: [0, 0, 90] }],
    });
    await expect(line(page, 'Beam')).toContainText('artist');
    expect((await agent.ok('scene_outline', { ids: ['Beam', 'Gone'] })).actors).toMatchObject([
      { class: 'Mesh', box: [5, 1, 1, 3] },
    ]);
    await agent.ok('bl_select_objects', { names: ['Beam'] });
    await expect(box(page, 'Scale x')).toHaveValue('3');
    await expectSound(page);

    const file = join(home.path, 'my 家.blend');
    await goTo(page, 'Editors');
    await page.getByRole('button', { name: 'Stop' }).click();
    await page.getByRole('button', { name: 'Save and stop' }).click();
    await page.getByLabel('The whole path').fill(file);
    await page.keyboard.press('Enter');
    await expect(page.getByText('No editor is running.')).toBeVisible({ timeout: 60_000 });
    expect(existsSync(file)).toBe(true);
    await expect(page.getByRole('article', { name: 'my 家.blend' })).toBeVisible();
  });
}
