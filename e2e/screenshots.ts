// Takes the README's pictures from a real run: `npm run screenshots`. With a folder as argument, it takes every state.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium as browsers } from '@playwright/test';
import { ROOT } from '../build/paths';
import { connect } from './support/agent';
import { Home } from './support/home';
import { CHROMIUM_ARGS, chromium } from './support/programs';

const [everything] = process.argv.slice(2);
const home = new Home();
const browser = await browsers.launch({ executablePath: chromium(), args: CHROMIUM_ARGS });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme: 'dark' });
page.on('pageerror', console.error);
const open = (text: string) => page.getByRole('listbox').getByRole('option').filter({ hasText: text }).last().click();

async function goTo(name: string): Promise<void> {
  await page.keyboard.press('Control+k');
  await page.keyboard.type(name);
  await page.getByRole('dialog').getByText(name, { exact: true }).click();
}

async function shoot(name: string, forReadme = false): Promise<void> {
  await sleep(700);
  if (forReadme && !everything) await page.screenshot({ path: join(ROOT, 'docs', `${name}.png`) });
  for (const colorScheme of everything ? (['light', 'dark'] as const) : []) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(everything, `${name}-${colorScheme}.png`) });
  }
}

try {
  const server = await home.serve();
  await page.goto(`${server.url}#activity`);
  await shoot('empty');
  const [island, artist] = [await connect(home, { name: 'level-agent' }), await connect(home, { name: 'art-agent' })];
  await island.ok('status');
  await shoot('no-editor');
  await island.start('simulator');
  await island.ok('find_tools', { query: 'place a mesh' });
  await island.ok('list_actors');
  await island.ok('spawn_static_mesh', {
    mesh_path: '/Engine/BasicShapes/Cube',
    label: 'Crate',
    location: [300, 0, 50],
  });
  await island.call('set_actor_transform', { label: 'Crat', location: [300, 200, 50] });
  await island.ok('set_actor_transform', { label: 'Crate', location: [300, 200, 50], rotation: { yaw: 30 } });
  await island.call('execute_python', {
    code: 'mesh = unreal.load_asset("/Engine/BasicShapes/Arch")\nprint("loaded")\n_result = mesh.get_name()',
  });
  await island.ok('device_wire', { label: 'Game Manager', option: 'VictoryMessage', target: 'Victory Message' });
  await island.ok('capture_viewport');
  await island.ok('run_script', {
    script: `async def run():
    for number in (1, 2):
        await execute_tool("place_device", {"device": "Trigger", "label": f"Gate {number}"})`,
  });
  await island.ok('save_level');
  await artist.start('blender', { headless: true });
  await artist.ok('bl_delete_objects', { names: ['Cube'] });
  const objects = [
    { type: 'plane', size: 60, location: [0, 0, -1], color: [0.25, 0.25, 0.28] },
    { type: 'sphere', location: [0.6, 1.8, 0], color: [0.8, 0.15, 0.1] },
    { type: 'cone', location: [-0.6, -1.8, 0], color: [0.1, 0.3, 0.8] },
    { type: 'cube', name: 'Block', size: 1.5, location: [-0.5, 0.3, -0.25], color: [0.9, 0.7, 0.2] },
    { type: 'sun', rotation: [45, 0, 20] },
  ];
  await artist.ok('bl_create_objects', { objects });
  await artist.ok('bl_set_transform', { name: 'Block', rotation: [0, 0, 20] });
  await artist.ok('bl_list_objects');
  await artist.ok('bl_render', { engine: 'cycles', width: 640, samples: everything ? 4 : 96 });
  await artist.call('editor_stop', { editor: 'blender' });
  await shoot('list');
  await open('Render the scene');
  await shoot('activity', true);
  await open('Run Python');
  await shoot('error');
  await open('VictoryMessage');
  await shoot('wire');
  await open('the viewport');
  await shoot('viewport');
  await open('script');
  await shoot('script');
  await page.getByRole('link', { name: 'Scene' }).click();
  await shoot('scene-nothing');
  await goTo('Game Manager');
  await shoot('scene-map');
  await page.getByRole('tab', { name: 'Wiring' }).click();
  await shoot('scene-wiring');
  await goTo('Tower Loot');
  await page.getByRole('tab', { name: 'Problems' }).click();
  await island.ok('verse_write_file', {
    path: 'scoreboard.verse',
    old_text: 'RowsShown:int',
    new_text: 'RowsShown:innt',
  });
  await page.getByRole('button', { name: 'Build Verse' }).click();
  await page.getByRole('button', { name: 'scoreboard.verse' }).first().click();
  await shoot('scene-problems');
  await island.ok('verse_write_file', { path: 'scoreboard.verse', old_text: ':innt', new_text: ':int' });
  await page.getByRole('button', { name: 'Build Verse' }).click();
  await page.getByRole('tab', { name: 'Map' }).click();
  await goTo('Tower Button');
  await island.ok('device_set_option', { label: 'Tower Button', option: 'Delay', value: 1.5 });
  await island.ok('set_actor_transform', { label: 'Start Button', rotation: { yaw: 90 } });
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await shoot('scene', true);
  await page.getByRole('button', { name: /^Blender/ }).click();
  await goTo('Block');
  await shoot('scene-blender');
  await page.getByRole('link', { name: 'Editors' }).click();
  await shoot('editors');
  await page.getByRole('button', { name: 'Stop' }).first().click();
  await shoot('editors-unsaved');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('link', { name: 'Setup' }).click();
  await shoot('setup');
  await page.getByRole('link', { name: 'Doctor' }).click();
  await sleep(1500);
  await shoot('doctor');
  await page.getByRole('link', { name: 'Tools' }).click();
  await page
    .getByRole('textbox', { name: 'Python' })
    .fill('for o in bpy.data.objects:\n    print(o.name)\n_result = len(bpy.data.objects)');
  await page.keyboard.press('Control+Enter');
  await shoot('console');
  await goTo('spawn_static_mesh');
  await shoot('tool');
  await page.keyboard.press('Control+k');
  await page.keyboard.type('c');
  await shoot('palette');
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Activity' }).click();
  await page.getByLabel('Agent mode').selectOption('ask');
  await sleep(300);
  const asking = island.call('device_set_option', { label: 'Tower Button', option: 'Delay', value: 2.5 });
  await shoot('approval');
  await page.getByRole('button', { name: 'Decline' }).click();
  await asking;
  await open('Crate');
  await page.setViewportSize({ width: 800, height: 500 });
  server.child.kill();
  await shoot('small-disconnected');
  await page.getByRole('link', { name: 'Scene' }).click();
  await shoot('small-scene');
} finally {
  await browser.close();
  await home.close();
}
