import { expect } from '@playwright/test';
import { connect, REVISIONS } from '../support/agent';
import { blenders, canShowWindows, chromium, screenFor } from '../support/programs';
import { rows, test } from './fixtures';

test.skip(!chromium(), 'Chromium is not installed');
if (blenders().length === 0) test.skip('Blender is not installed', () => {});

// Each revision meets each Blender, and with two Blenders each mode too.
const runs = blenders().flatMap((blender, index) =>
  REVISIONS.map((revision, turn) => ({ blender, revision, headless: (index + turn) % 2 === 0 })),
);

for (const { blender, headless, revision } of runs) {
  test(`a ${revision} client builds and renders in ${blender} ${headless ? '-b' : 'with a window'}`, async ({
    home,
    page,
  }) => {
    test.skip(!headless && !canShowWindows(), 'Xvfb is not installed');
    await page.goto(`${(await home.serve()).url}#activity`);
    const env = { BACKLOT_BLENDER: blender, ...(headless ? {} : await screenFor(home)) };
    const agent = await connect(home, { revision, env, name: 'builder' });
    const step = async (summary: string, name: string, args: object) => {
      const reply = await agent.ok(name, args);
      await expect(rows(page).last()).toHaveText(new RegExp(`builder${summary}${name}.*Done`));
      return reply;
    };

    await step('Start Blender', 'editor_start', { kind: 'blender', headless });
    await expect(page.getByRole('list', { name: 'Editors' })).toContainText(/Blender \d/);
    await step('Delete Cube', 'bl_delete_objects', { names: ['Cube'] });
    await step('Create Ball, sun', 'bl_create_objects', {
      objects: [{ type: 'sphere', name: 'Ball', size: 3, color: [1, 0, 0], location: [50, 0, 0] }, { type: 'sun' }],
    });
    await step('Set location on Ball: .50, 0, 0. → .0, 0, 0.', 'bl_set_transform', {
      name: 'Ball',
      location: [0, 0, 0],
    });
    expect((await step('List objects', 'bl_list_objects', {})).total).toBe(4);
    const { content } = await agent.raw('query_tool', {
      name: 'bl_render',
      args: { engine: revision === '2025' ? 'cycles' : 'workbench', width: 160, samples: 8 },
    });
    expect(content[1]).toMatchObject({ type: 'image', mimeType: 'image/png' });

    await rows(page, 'Render the scene').click();
    const picture = page.getByRole('img', { name: 'What the call returned' });
    await expect(picture).toHaveJSProperty('naturalWidth', 160);
    const [red, green] = await picture.evaluate((image: HTMLImageElement) => {
      const canvas = new OffscreenCanvas(160, 90).getContext('2d');
      canvas.drawImage(image, 0, 0);
      return [...canvas.getImageData(80, 40, 1, 1).data];
    });
    expect(red).toBeGreaterThan(green * 1.5);
    await step('Stop the editor, discarding unsaved work', 'editor_stop', { discard: true });
    await expect(page.getByRole('list', { name: 'Editors' })).toHaveText('No editor');
  });
}
