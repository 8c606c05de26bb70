import { describe, expect, test } from 'vitest';
import { type Agent, connect } from '../support/agent';
import { newHome, PYTHON, withSimulator } from '../support/fixtures';
import { blenders } from '../support/programs';

const CUBE = '/Engine/BasicShapes/Cube';
const NO_CHANGE = { added: 0, removed: 0, changed: 0 };

/** Makes a call and gives its id. */
async function did(agent: Agent, tool: string, args: object): Promise<string> {
  await agent.ok(tool, args);
  return (await agent.ok('activity_list', { tool, limit: 1 })).calls[0].id;
}

describe.skipIf(!PYTHON)('activity_revert in the simulator', () => {
  const WRITES: [string, object][] = [
    ['set_actor_transform', { label: 'Tower', location: [1, 2, 3], rotation: { yaw: 40 } }],
    ['set_actor_label', { label: 'Tower', new_label: 'Keep' }],
    ['device_set_option', { label: 'Tower Loot', option: 'Grant', value: 'All Items' }],
    ['device_set_option', { label: 'Game Manager', option: 'WelcomeText', value: 'Go' }],
    ['device_deep_set', { label: 'Game Manager', option: 'Waves[1].Seconds', value: 3 }],
    ['device_set_prop_array', { label: 'Game Manager', option: 'Cover', targets: ['Crate 09'] }],
    ['device_wire', { label: 'Game Manager', option: 'VictoryMessage', target: 'Victory Message' }],
    [
      'device_unbind_event',
      { label: 'Tower Button', event: 'OnInteract', target: 'Tower Loot', function: 'GrantItem' },
    ],
    [
      'set_device_property',
      { label: 'Ground', property: 'static_mesh_component.static_mesh', value: '/Engine/BasicShapes/Cone' },
    ],
    ['place_device', { device: 'game_manager', options: { RoundsToWin: 2, StartButton: 'Start Button' } }],
    ['place_device', { device: 'Trigger', location: [5, 5, 5] }],
    ['duplicate_actor', { label: 'Crate 04', offset: [9, 0, 0] }],
    ['duplicate_actor', { label: 'Capture Zone', new_label: 'Second Zone' }],
    [
      'batch',
      { calls: [1, 2].map((x) => ({ name: 'set_actor_transform', args: { label: 'Ground', location: [x, 0, 0] } })) },
    ],
    ['run_script', { script: `async def run():\n    await execute_tool("spawn_actor", {"asset_path": "${CUBE}"})` }],
  ];

  test('each kind of write is put back, alone or with all after it', async () => {
    const { agent } = await withSimulator();
    await agent.ok('scene_snapshot');
    for (const [tool, args] of WRITES) {
      const request = await did(agent, tool, args);
      expect(await agent.ok('scene_diff'), tool).not.toMatchObject(NO_CHANGE);
      expect((await agent.ok('activity_revert', { request })).not_reverted).toEqual([]);
      expect(await agent.ok('scene_diff'), tool).toMatchObject(NO_CHANGE);
    }
    const ids = [];
    for (const [tool, args] of WRITES) ids.push(await did(agent, tool, args));
    await agent.ok('save_level');
    expect((await agent.ok('activity_revert', { request: ids[0], onward: true })).not_reverted).toEqual([]);
    expect(await agent.ok('scene_diff')).toMatchObject(NO_CHANGE);
  });

  test("someone's later change is named and kept, and nothing else is touched", async () => {
    const { home, agent } = await withSimulator();
    const other = await connect(home, { name: 'other' });
    const conflicts: [[string, object], [string, object], string][] = [
      [
        ['device_set_option', { label: 'Tower Button', option: 'Delay', value: 2 }],
        ['device_set_option', { label: 'Tower Button', option: 'Delay', value: 3 }],
        'Tower Button, Delay: it is now 3',
      ],
      [
        ['spawn_actor', { asset_path: CUBE, label: 'Box' }],
        ['set_actor_transform', { label: 'Box', scale: [2, 2, 2] }],
        'Box, scale',
      ],
      [
        ['place_device', { device: 'Button', label: 'Bell' }],
        ['device_set_option', { label: 'Bell', option: 'Delay', value: 3 }],
        'Bell, Delay',
      ],
      [
        ['device_deep_set', { label: 'Game Manager', option: 'PatrolPoints[0].X', value: -500 }],
        [
          'device_set_option',
          {
            label: 'Game Manager',
            option: 'PatrolPoints',
            value: [
              [-500, 1, 1],
              [-500, 500, 0],
            ],
          },
        ],
        'Game Manager, PatrolPoints',
      ],
      [
        ['place_device', { device: 'game_manager', label: 'Second' }],
        ['device_deep_set', { label: 'Second', option: 'DropPoint.Z', value: 3 }],
        'Second, DropPoint',
      ],
      [
        ['place_device', { device: 'Trigger', label: 'Bonus' }],
        ['device_wire', { label: 'Game Manager', option: 'BonusTrigger', target: 'Bonus' }],
        'Game Manager, BonusTrigger: it is linked to Bonus',
      ],
      [
        ['place_device', { device: 'Button', label: 'Lever' }],
        ['device_bind_event', { label: 'Lever', event: 'OnInteract', target: 'Tower Loot', function: 'Enable' }],
        'Lever, OnInteract',
      ],
      [
        ['spawn_actor', { asset_path: CUBE, label: 'Shape' }],
        [
          'set_device_property',
          { label: 'Shape', property: 'static_mesh_component.static_mesh', value: '/Engine/BasicShapes/Cone' },
        ],
        'Shape, mesh',
      ],
    ];
    for (const [index, [mine, theirs, named]] of conflicts.entries()) {
      const request = await did(agent, ...mine);
      await agent.ok('set_actor_transform', { label: 'Ground', location: [index + 1, 0, 0] });
      await other.ok(...theirs);
      await other.ok('scene_snapshot');
      const error = await other.error('activity_revert', { request, onward: true });
      expect(error).toMatchObject({ code: 'changed_since', message: expect.stringContaining(named) });
      expect(await other.ok('scene_diff')).toMatchObject(NO_CHANGE);
    }
  });

  test('an actor that came and went is no obstacle, and another project is refused', async () => {
    const { agent } = await withSimulator();
    const request = await did(agent, 'set_actor_transform', { label: 'Tower', location: [1, 0, 0] });
    await agent.ok('spawn_actor', { asset_path: CUBE, label: 'Helper' });
    await agent.ok('set_actor_transform', { label: 'Helper', location: [1, 0, 0] });
    await agent.ok('delete_actors', { labels: ['Helper'] });
    expect(await agent.ok('activity_revert', { request, onward: true })).toMatchObject({
      restored: 1,
      not_reverted: [],
    });
    const { id } = await agent.start('simulator');
    expect((await agent.error('activity_revert', { request, _editor: id })).code).toBe('wrong_project');
  });

  test('what cannot be reverted is said plainly', async () => {
    const { agent } = await withSimulator();
    const request = await did(agent, 'set_actor_transform', { label: 'Ground', location: [1, 0, 0] });
    const deletion = await did(agent, 'delete_actors', { labels: ['Crate 09'] });
    const python = await did(agent, 'execute_python', { code: 'x = 1' });
    expect((await agent.error('activity_revert', { request: deletion })).fix).toContain("editor's undo");
    expect((await agent.error('activity_revert', { request: 'none-1' })).code).toBe('not_found');
    const hook = await did(agent, 'install_autostart', { hook: 'project' });
    const { restored, not_reverted } = await agent.ok('activity_revert', { request, onward: true });
    expect([restored, not_reverted.map((left) => left.request)]).toEqual([1, [deletion, python, hook]]);
    expect((await agent.ok('activity_revert', { request })).restored).toBe(0);
  });
});

test.each(blenders())('activity_revert in %s', async (blender) => {
  const agent = await connect(newHome({ BACKLOT_BLENDER: blender }));
  await agent.start('blender', { headless: true });
  const scene = async () => (await agent.ok('bl_list_objects', { detail: true })).objects;
  const before = await scene();
  const objects = [{ type: 'cone', name: 'Hat', location: [0.1, 2, 3], rotation: [33.3333, 200, 0] }, { type: 'sun' }];
  const request = await did(agent, 'bl_create_objects', { objects });
  await agent.ok('bl_set_transform', { name: 'Hat', scale: [2, 2, 2] });
  await agent.ok('bl_set_transform', { name: 'Camera', rotation: [1, 2, 3] });
  expect((await agent.error('activity_revert', { request })).message).toContain('Hat, scale');
  expect(await agent.ok('activity_revert', { request, onward: true })).toMatchObject({ restored: 2, removed: 2 });
  expect(await scene()).toEqual(before);
});
