import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type Agent, connect } from '../support/agent';
import { newHome, PYTHON } from '../support/fixtures';

async function island(toolsets = 'on') {
  const home = newHome({ BACKLOT_SIMULATOR_TOOLSETS: toolsets });
  const agent = await connect(home);
  await agent.start('simulator');
  const content = join(home.state, 'simulator', 'Demo Island', 'Content');
  return { agent, content };
}

async function valuesOf(agent: Agent, label: string) {
  const { options } = await agent.ok('device_list_options', { label });
  return Object.fromEntries(options.map(({ name, value }) => [name, value]));
}

async function saveAndReload(agent: Agent) {
  await agent.ok('save_level');
  await agent.ok('editor_restart');
}

const named = (label: string) => ({ id: expect.any(String), label });

describe.skipIf(!PYTHON)('Verse devices', () => {
  test.each(['on', 'unregistered', 'off'])(
    'are placed, set, wired, saved and reloaded, with toolsets %s',
    async (mode) => {
      const { agent } = await island(mode);
      const label = 'Second Manager';
      await agent.ok('place_device', { device: 'game_manager', label });
      const { options } = await agent.ok('device_list_options', { label });
      expect(options.slice(0, 2)).toEqual([
        { name: 'RoundsToWin', type: 'int', value: 3, default: 3, min: 1, max: 10 },
        { name: 'RoundSeconds', type: 'float', value: 180, default: 180, tooltip: 'How long one round lasts.' },
      ]);
      const plain = {
        RoundsToWin: 7,
        RoundSeconds: 12.5,
        FriendlyFire: true,
        Difficulty: 'Hard',
        SuddenDeathSeconds: 4,
        CaptureReward: { Points: 3, Multiplier: 2 },
        PatrolPoints: [{ X: 1, Y: 2, Z: 3 }],
        ...(mode !== 'off' && { WelcomeText: `"Zoë" \\ 日本語 {x}` }),
      };
      for (const [option, value] of Object.entries(plain))
        await agent.ok('device_set_option', { label, option, value });
      await agent.ok('device_wire', { label, option: 'start button', target: 'Tower Button' });
      await agent.ok('device_wire', { label, option: 'Scoreboard', target: 'Scoreboard' });
      await agent.ok('device_wire', { label, option: 'Banner', target: 'Crate 04' });
      await agent.ok('device_set_prop_array', { label, option: 'Cover', targets: ['Crate 06', 'Crate 05'] });
      await agent.ok('device_set_option', { label, option: 'Waves', value: [{ Seconds: 5, Supply: 'Supply 3' }, {}] });
      await agent.ok('device_deep_set', { label, option: 'Waves[1].Seconds', value: 9 });
      const untouched = await valuesOf(agent, 'Game Manager');
      await saveAndReload(agent);
      expect(await valuesOf(agent, label)).toMatchObject({
        ...plain,
        StartButton: named('Tower Button'),
        Scoreboard: named('Scoreboard'),
        Banner: named('Crate 04'),
        Cover: [named('Crate 06'), named('Crate 05')],
        Waves: [
          { Seconds: 5, Supply: named('Supply 3') },
          { Seconds: 9, Supply: null },
        ],
      });
      expect(await valuesOf(agent, 'Game Manager')).toEqual(untouched);
    },
  );

  test('each kind of write on a saved device is kept, with nothing else to mark it', async () => {
    const { agent } = await island();
    const label = 'Game Manager';
    const writes: [string, unknown, unknown][] = [
      ['RoundsToWin', '4', 4],
      ['WelcomeText', 'Go', 'Go'],
      ['StartButton', 'Tower Button', named('Tower Button')],
      ['Waves[0].Seconds', 8, 8],
      ['Scoreboard', null, null],
    ];
    for (const [option, value, kept] of writes) {
      await agent.ok('device_set_option', { label, option, value });
      await agent.ok('save_level');
      await agent.ok('load_level', { path: 'Island', discard: true });
      expect((await agent.ok('device_get_option', { label, option })).value, option).toEqual(kept);
    }
  });

  test('a wrong value names its cause and changes nothing', async () => {
    const { agent } = await island();
    const label = 'Game Manager';
    const before = await valuesOf(agent, label);
    const refusals: [string, unknown, string, string][] = [
      ['RoundsToWin', 11, 'out_of_range', 'at most 10'],
      ['RoundsToWin', 1.5, 'invalid_value', '1.5'],
      ['FriendlyFire', 'perhaps', 'invalid_value', 'perhaps'],
      ['StartButton', 'Round Timer', 'wrong_type', 'button_device'],
      ['Scoreboard', 'Capture Zone', 'wrong_type', 'scoreboard'],
      ['Cover', ['Crate 09', 'Nothing'], 'not_found', 'Nothing'],
      ['RoundsToWinn', 1, 'not_found', 'RoundsToWinn'],
    ];
    for (const [option, value, code, cause] of refusals) {
      const error = await agent.error('device_set_option', { label, option, value });
      expect(error, option).toMatchObject({ code, message: expect.stringContaining(cause) });
    }
    expect(await valuesOf(agent, label)).toEqual(before);
  });

  test('without the toolset, strings and bindings say what to do', async () => {
    const { agent } = await island('off');
    const text = await agent.error('device_set_option', { label: 'Game Manager', option: 'WelcomeText', value: 'x' });
    expect(text).toMatchObject({ code: 'toolset_missing', fix: expect.stringContaining('constant array') });
    expect((await agent.error('device_list_events')).fix).toContain('Toolsets');
    expect((await agent.ok('device_deep_self_test')).routes.event_bindings).not.toBe('works');
  });

  test.each(['on', 'off'])('with no source and toolsets %s, fields are still found', async (mode) => {
    const { agent, content } = await island(mode);
    const { classes } = await agent.ok('verse_list_editables');
    for (const { file } of classes) writeFileSync(join(content, file), '');
    await agent.ok('device_scan');
    const write = { label: 'Game Manager', option: 'RoundSeconds', value: 30 };
    expect(await agent.ok('device_set_option', write)).toMatchObject(write);
    await agent.ok('device_wire', { label: 'Game Manager', option: 'StartButton', target: 'Tower Button' });
    expect((await valuesOf(agent, 'Game Manager')).StartButton).toEqual(named('Tower Button'));
  });

  test('a new field needs a build, and broken Verse is reported by file and line', async () => {
    const { agent, content } = await island();
    const { file } = (await agent.ok('verse_list_editables')).classes.find(({ name }) => name === 'scoreboard');
    const source = readFileSync(join(content, file), 'utf8');
    const withField = (field: string) => source.replace(/^ +@editable/m, (mark) => `${mark}\n    ${field}\n${mark}`);
    const write = { label: 'Scoreboard', option: 'Bonus', value: 2 };
    writeFileSync(join(content, file), withField('Bonus : int = 1'));
    await agent.ok('device_scan');
    expect((await agent.error('device_set_option', write)).code).toBe('not_built');
    await agent.ok('verse_build_trigger');
    await agent.ok('device_set_option', write);
    const broken = withField('Bonus : int = Missing');
    writeFileSync(join(content, file), broken);
    const line = broken.split('\n').findIndex((text) => text.includes('Missing')) + 1;
    const errors = [expect.objectContaining({ file: expect.stringContaining(file), line })];
    expect((await agent.error('verse_build_trigger')).errors).toEqual(errors);
    expect(await agent.ok('verse_compile_status')).toMatchObject({ verdict: 'failed', errors });
  });
});

describe.skipIf(!PYTHON)("Epic's devices", () => {
  test('options are set by the name shown, and kept', async () => {
    const { agent } = await island();
    await agent.ok('device_set_option', { label: 'Tower Loot', option: 'equip granted item', value: 'true' });
    await agent.ok('device_set_option', { label: 'Tower Loot', option: 'Grant', value: 'all items' });
    await agent.ok('device_deep_set', { label: 'Tower Loot', option: 'ReceivingPlayers.TeamIndex', value: 2 });
    await agent.ok('device_set_option', { label: 'Island Settings', option: 'Health:MaxHealth', value: 200 });
    await saveAndReload(agent);
    expect(await valuesOf(agent, 'Tower Loot')).toMatchObject({
      bEquipGrantedItem: true,
      Grant: 'All Items',
      ReceivingPlayers: { TeamIndex: 2 },
    });
    expect((await valuesOf(agent, 'Island Settings'))['Health:MaxHealth']).toBe(200);
  });

  test('what would block publishing, or cannot be written, is refused', async () => {
    const { agent } = await island();
    const hidden = { label: 'Tower Button', property: 'bShowDebugInfo', value: true };
    expect((await agent.error('set_device_property', hidden)).code).toBe('blocks_publishing');
    const boulder = { asset_path: '/Game/Environments/Meshes/SM_Boulder' };
    expect((await agent.error('spawn_actor', boulder)).code).toBe('blocks_publishing');
    const { agent: bare } = await island('off');
    const scoped = { label: 'Island Settings', option: 'Health:MaxHealth' };
    expect((await bare.ok('device_get_option', scoped)).read_only).toContain('SetClassicDeviceOption');
    expect((await bare.error('device_set_option', { ...scoped, value: 200 })).code).toBe('read_only');
  });

  test('a bulk write is all or nothing', async () => {
    const { agent } = await island();
    const labels = ['Tower Button', 'Game Manager', 'Island Settings'];
    const read = () => Promise.all(labels.map((label) => valuesOf(agent, label)));
    const before = await read();
    const writes = [
      { label: 'Tower Button', property: 'Delay', value: 5 },
      { label: 'Game Manager', property: 'WelcomeText', value: 'Changed' },
      { label: 'Game Manager', property: 'Cover', value: ['Crate 09'] },
      { label: 'Island Settings', property: 'Health:MaxHealth', value: 200 },
    ];
    const bad = { label: 'Tower Button', property: 'Delay', value: 601 };
    const error = await agent.error('set_device_properties_bulk', { writes: [...writes, bad] });
    expect([error.code, error.outcome]).toEqual(['out_of_range', 'rolled_back']);
    expect(await read()).toEqual(before);
    expect((await agent.ok('set_device_properties_bulk', { writes })).written).toBe(4);
  });

  test('events are bound once, kept, and unbound', async () => {
    const { agent } = await island();
    const binding = { label: 'Start Button', event: 'on interact', target: 'Tower Loot', function: 'GrantItem' };
    expect((await agent.ok('device_bind_event', binding)).changed).toBe(true);
    expect((await agent.ok('device_bind_event', binding)).changed).toBe(false);
    expect((await agent.error('device_bind_event', { ...binding, function: 'Explode' })).code).toBe('not_found');
    await saveAndReload(agent);
    const sources = async () =>
      (await agent.ok('device_list_events', { label: 'Tower Loot' })).bindings.map(({ source }) => source.label);
    expect(await sources()).toEqual(['Tower Button', 'Start Button']);
    await agent.ok('device_unbind_event', binding);
    expect(await sources()).toEqual(['Tower Button']);
  });
});

describe.skipIf(!PYTHON)('the island as a whole', () => {
  test("the audit finds the demo's faults, and autowire mends the one that it can name", async () => {
    const { agent, content } = await island();
    writeFileSync(join(content, 'Helper.PY'), '');
    const faults = async () =>
      (await agent.ok('device_audit')).findings.map(
        ({ kind, option, label, file }) => `${kind} ${option ?? label ?? file}`,
      );
    const found = await faults();
    expect(found).toEqual([
      'out_of_range Reset Delay',
      'out_of_range RoundsToWin',
      'unwired_reference VictoryMessage',
      'dangling_reference BonusTrigger',
      'dangling_binding Supply 1',
      'duplicate_label Barrel 15',
      expect.stringMatching(/^python_file .*Helper\.PY$/),
    ]);
    const { proposals } = await agent.ok('device_autowire');
    expect(proposals).toMatchObject([{ option: 'VictoryMessage', target: named('Victory Message') }]);
    expect(await faults()).toEqual(found);
    await agent.ok('device_autowire', { apply: true });
    expect(await faults()).toEqual(found.filter((fault) => !fault.includes('VictoryMessage')));
  });

  test('a diff says what changed since a snapshot', async () => {
    const { agent } = await island();
    expect((await agent.error('scene_diff')).fix).toContain('scene_snapshot');
    await agent.ok('scene_snapshot');
    expect(await agent.ok('scene_diff')).toMatchObject({ added: 0, removed: 0, changed: 0 });
    await agent.ok('device_set_option', { label: 'Game Manager', option: 'RoundsToWin', value: 2 });
    await agent.ok('delete_actors', { labels: ['Crate 09'] });
    await agent.ok('place_device', { device: 'Trigger', label: 'New' });
    const mesh = { property: 'static_mesh_component.static_mesh', value: '/Engine/BasicShapes/Sphere' };
    await agent.ok('set_device_property', { label: 'Wall North', ...mesh });
    const { diff, ...counts } = await agent.ok('scene_diff');
    expect(counts).toMatchObject({ added: 1, removed: 1, changed: 2 });
    expect(diff).toMatch(/RoundsToWin: 12 → 2/);
    expect(diff).toMatch(/^- Crate 09/m);
  });
});
