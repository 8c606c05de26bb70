import { describe, expect, test } from 'vitest';
import { PYTHON, withSimulator } from '../support/fixtures';

const SHOP = `using { /Fortnite.com/Devices }
using { /Verse.org/Simulation }
using { /UnrealEngine.com/Temporary/SpatialMath }

item := class<concrete>:
    @editable
    Name : string = ""
    @editable
    Price : int = 0

shop := class(creative_device):
    @editable
    Items : []item = array{}
    @editable
    Speed : float = 1.5
    @editable
    Spot : ?vector3 = false
    @editable
    Door : creative_prop = creative_prop{}
`;
// The simulator's own insides stand in for a person typing into the Details panel.
const NAMES = `import zlib
mangle = lambda name: f"__verse_0x{zlib.crc32(name.encode('utf-32-le')).to_bytes(4, 'little').hex().upper()}_{name}"
shop = next(a for a in unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors() if a.get_actor_label() == "Shop")
items = [(item, next(p for p in item._type()._properties.values() if p.shown_as == "Name")) for item in shop.get_editor_property("Script").get_editor_property(mangle("Items"))]
`;

async function withShop() {
  const { agent } = await withSimulator();
  await agent.ok('device_scan');
  await agent.ok('verse_write_file', { path: 'shop.verse', text: SHOP });
  await agent.ok('verse_build_trigger');
  await agent.ok('place_device', { device: 'shop', label: 'Shop' });
  const set = (option: string, value: unknown, label = 'Shop') =>
    agent.call('device_set_option', { label, option, value });
  return { agent, set };
}

describe.skipIf(!PYTHON)('values of Verse fields', () => {
  test('a replaced array inherits nothing from the old items', async () => {
    const { set } = await withShop();
    expect((await set('Waves', [{ Seconds: 2 }], 'Game Manager')).value).toEqual([{ Seconds: 2, Supply: null }]);
  });

  test('items keep the strings that cannot be read, or the write is refused', async () => {
    const { agent, set } = await withShop();
    const prices = (...list: number[]) =>
      set(
        'Items',
        list.map((Price) => ({ Price })),
      );
    const names = () => agent.python(`${NAMES}_result = [item._value(name) for item, name in items]`);
    await prices(1, 2, 3);
    await agent.python(`${NAMES}for (item, name), text in zip(items, "ABC"): item._write(name, text)`);
    await prices(3, 2);
    const [{ id: request }] = (await agent.ok('activity_list', { writes_only: true })).calls;
    expect((await agent.error('activity_revert', { request })).code).toBe('not_revertible');
    await prices(3, 2, 7);
    await set('Items[0].Price', 2);
    expect(await names()).toEqual(['C', 'B', '']);
    for (const unclear of [[2, 2, 8], [2, 7], [9]]) expect((await prices(...unclear)).error.code).toBe('ambiguous');
    expect(await names()).toEqual(['C', 'B', '']);
    expect((await set('Items[0].Name', 'x')).error.code).toBe('read_only');
    expect((await agent.ok('device_deep_options', { label: 'Shop' })).options).toContainEqual({
      name: 'Items[0].Name',
      type: 'string',
      read_only: expect.stringContaining('string'),
    });
  });

  test('one item can be set while another is out of range', async () => {
    const { agent, set } = await withShop();
    await set('Items', [{ Price: 50 }, { Price: 60 }]);
    const range = { old_text: 'Price : int', new_text: 'Price : type{_X:int where 0 <= _X, _X <= 10}' };
    await agent.ok('verse_write_file', { path: 'shop.verse', ...range });
    expect((await set('Items[0].Price', 11)).error.code).toBe('out_of_range');
    expect((await set('Items[0].Price', 5)).value).toEqual([{ Price: 5 }, { Price: 60 }]);
  });

  test('what cannot be done as asked is refused, with its cause', async () => {
    const { agent, set } = await withShop();
    await agent.ok('verse_write_file', { path: 'shop.verse', old_text: 'float = 1.5', new_text: 'logic = true' });
    const property = (property: string, value: unknown) =>
      agent.call('set_device_property', { label: 'Ground', property, value });
    const replies = [
      await set('Speed', true),
      await set('Spot', { X: 1, Y: 2, Z: 3 }),
      await set('Door', 'Light 01'),
      await set('Items', `[{"Price": ${'9'.repeat(400)}}]`),
      await set('Items', [{ Price: '9007199254740993' }]),
      await set('StartButton.label', 'Tower Button', 'Game Manager'),
      await property('static_mesh_component.static_mesh', '/Game/Environments/Meshes/SM_Boulder'),
      await property('static_mesh_component.static_mesh', 'Crate 04'),
      await agent.call('spawn_actor', { class_path: '/Script/Engine.StaticMesh' }),
    ];
    expect(replies.map(({ error }) => error?.code)).toEqual([
      'not_built',
      'read_only',
      'wrong_type',
      'invalid_value',
      'invalid_value',
      'not_found',
      'blocks_publishing',
      'refused',
      'spawn_failed',
    ]);
  });

  test('a dangling reference can be unwired, and any label wired', async () => {
    const { agent } = await withShop();
    await agent.ok('device_wire', { label: 'Game Manager', option: 'BonusTrigger' });
    expect((await agent.ok('device_audit')).findings.map(({ kind }) => kind)).not.toContain('dangling_reference');
    for (const [crate, new_label] of ['null', '[1]', '!!', 'or'].entries())
      await agent.ok('set_actor_label', { label: `Crate 0${crate + 4}`, new_label });
    expect((await agent.ok('device_autowire', { label: 'Shop' })).proposals).toEqual([]);
    for (const target of ['null', '[1]'])
      expect((await agent.ok('device_wire', { label: 'Shop', option: 'Door', target })).value.label).toBe(target);
  });

  test('with no source, an instance says that it cannot be read, and an array still grows', async () => {
    const { agent, set } = await withShop();
    const { file } = (await agent.ok('verse_list_editables', { class: 'game_manager' })).classes[0];
    await agent.ok('verse_write_file', { path: file, text: '# Gone', overwrite: true });
    const { value } = await agent.ok('device_get_option', { label: 'Game Manager', option: 'Waves' });
    expect(value[0].unreadable).toContain('source');
    expect((await set('Cover', ['Crate 01', 'Crate 02', 'Crate 03', 'Crate 04'], 'Game Manager')).value).toHaveLength(
      4,
    );
  });
});
