import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, test } from 'vitest';
import { connect, REVISIONS } from '../support/agent';
import { newHome, PYTHON, withSimulator } from '../support/fixtures';
import { until } from '../support/home';

test.each(REVISIONS)(
  'enable_pack on %s returns signatures, and lists them where the revision allows',
  async (revision) => {
    const agent = await connect(newHome(), { revision });
    const allowed = revision === '2025';
    let changed = !allowed;
    if (allowed) agent.client.setNotificationHandler(ToolListChangedNotificationSchema, () => (changed = true));
    expect(await agent.ok('enable_pack', { pack: 'blender_render' })).toMatchObject({
      listed: allowed,
      tools: expect.arrayContaining([expect.objectContaining({ name: 'bl_render', input: expect.anything() })]),
    });
    await until(() => changed);
    const names = (await agent.client.listTools()).tools.map(({ name }) => name);
    expect([names.includes('bl_render'), names.includes('batch'), names.includes('bl_save')]).toEqual([
      allowed,
      allowed,
      false,
    ]);
    const { tools } = await agent.ok('help', { pack: 'blender_render' });
    expect((await agent.ok('list_packs')).packs).toContainEqual(
      expect.objectContaining({ name: 'blender_render', tools: tools.length, listed: allowed }),
    );
  },
);

test.each(REVISIONS)('every pack has a prompt on %s, and help says the same', async (revision) => {
  const agent = await connect(newHome(), { revision });
  const { prompts } = await agent.client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual(Object.keys((await agent.ok('help')).packs));
  for (const { name } of prompts) {
    const { rules, tools } = await agent.ok('help', { pack: name });
    const { text } = (await agent.client.getPrompt({ name })).messages[0].content;
    for (const words of [...rules, ...tools]) expect(text).toContain(words);
  }
  expect((await agent.ok('describe_tool', { name: 'bl_save' })).tool).toMatchObject({
    pack: 'blender_core',
    editors: ['blender'],
  });
});

test.each([
  ['', true],
  [' OFF', false],
])('BACKLOT_GENERATIVE="%s" decides whether generation shows anywhere', async (value, isOn) => {
  const home = newHome({ BACKLOT_GENERATIVE: value, BACKLOT_TOOL_PACKS: 'all' });
  const agent = await connect(home);
  const places = [
    await agent.client.listTools(),
    await agent.client.listPrompts(),
    await agent.ok('help'),
    await agent.ok('list_packs'),
    await agent.ok('describe_tool', { name: 'enable_pack' }),
    await agent.ok('find_tools', { query: 'generate with comfyui' }),
    await agent.ok('find_tools', { query: 'zzzz' }),
    await agent.error('help', { pack: 'nonsense' }),
  ];
  expect(places.map((place) => /bl_gen_|blender_generated|comfyui/i.test(JSON.stringify(place)))).toEqual(
    places.map(() => isOn),
  );
  expect((await agent.error('bl_gen_status')).code).toBe(isOn ? 'not_configured' : 'unknown_tool');
  expect((await agent.call('enable_pack', { pack: 'blender_generated' })).ok).toBe(isOn);
  expect((await home.cli(['call', 'bl_gen_status'])).stdout).toContain(isOn ? 'not_configured' : 'unknown_tool');
});

test("find_tools finds the tools for a scene's look by users' words", async () => {
  const agent = await connect(newHome());
  const wanted = {
    'make a glass material': 'bl_set_materials',
    'wood texture': 'bl_set_pattern',
    'bake normal map': 'bl_bake_textures',
    'connect shader nodes': 'bl_edit_nodes',
    'scatter instances on a surface': 'bl_scatter',
    'three point lighting': 'bl_light_rig',
    'hdri environment': 'bl_set_world',
    'frame objects with the camera': 'bl_set_camera',
    'render an animation to video': 'bl_render_to_file',
    bloom: 'bl_set_compositor_effects',
  };
  for (const [query, name] of Object.entries(wanted))
    expect((await agent.ok('find_tools', { query, _select: 'tools.name' })).tools).toContainEqual({ name });
});

describe.skipIf(!PYTHON)('with an editor', () => {
  test('find_tools prefers it, and self_audit says what it supports', async () => {
    const { agent } = await withSimulator();
    expect((await agent.ok('find_tools', { query: 'move rotate scale object' })).tools[0].name).toBe(
      'set_actor_transform',
    );
    const audit = await agent.ok('self_audit');
    expect(audit.supported).toContainEqual({ name: 'list_actors', evidence: 'simulated' });
    expect([audit.unsupported, audit.for_other_editors.includes('bl_render')]).toEqual([[], true]);
  });

  test('pages come from one read, whatever happens to the level meanwhile', async () => {
    const { agent } = await withSimulator();
    const cube = { mesh_path: '/Engine/BasicShapes/Cube' };
    await agent.ok('batch', {
      calls: Array.from({ length: 25 }, (_, n) => ({
        name: 'spawn_static_mesh',
        args: { ...cube, label: `row ${n}` },
      })),
    });
    let page = await agent.ok('list_actors', {
      label: 'row ',
      _page: 10,
      _select: ['actors.label', 'total', 'actors.nope'],
    });
    expect(page).toMatchObject({ total: 25, unmatched_paths: ['actors.nope'] });
    const rows = [...page.actors];
    await agent.ok('editor_stop', { discard: true });
    while (page.nextCursor) {
      page = await agent.ok('list_actors', { _cursor: page.nextCursor });
      rows.push(...page.actors);
    }
    expect(rows).toEqual(Array.from({ length: 25 }, (_, n) => ({ label: `row ${n}` })));
    expect((await agent.error('list_actors', { _cursor: '../x:1' })).code).toBe('bad_cursor');
  });
});
