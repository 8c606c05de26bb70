import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { SharedBlender } from '../../support/blender';
import { glance, mostly, png, type Rgb, readPicture, writeFile } from '../../support/pictures';

export function materialTests(blender: SharedBlender): void {
  const { ok, error, value, file } = blender;
  const flat = (name: string, color: Rgb) =>
    writeFile(
      file(name),
      png(4, () => color),
    );
  const inputs = async (name: string) => (await ok('bl_material_info', { names: [name] })).materials[0].principled;
  const shown = (name: string) => value(`[slot.name for slot in bpy.data.objects["${name}"].material_slots]`);

  test('materials are made, changed, copied and reverted, and a failure changes nothing', async () => {
    const lamp = {
      name: 'Lämp',
      color: '#ff0000',
      alpha: 0.5,
      emission: [0, 1, 0],
      inputs: { Sheen: 0.25 },
      objects: ['Cube'],
    };
    const request = await blender.did('bl_set_materials', {
      materials: [lamp, { name: 'Material', roughness: 0.125 }],
    });
    expect(await value('bpy.data.materials["Lämp"].diffuse_color[:]')).toEqual([1, 0, 0, 1]);
    expect(await inputs('Lämp')).toMatchObject({ 'Base Color': [1, 0, 0, 1], Alpha: 0.5, 'Emission Strength': 1 });
    expect([await shown('Cube'), await value('bpy.data.materials["Lämp"].blend_method')]).toEqual([['Lämp'], 'HASHED']);
    const broken = [
      { name: 'Material', metallic: 1 },
      { name: 'Copy', copy_of: 'Lämp', inputs: { Rougness: 1 } },
    ];
    const failure = await error('bl_set_materials', { materials: broken });
    expect([failure.outcome, failure.fix]).toEqual(['rolled_back', expect.stringContaining('Roughness')]);
    expect(await inputs('Material')).toMatchObject({ Metallic: 0, Roughness: 0.125 });
    await ok('activity_revert', { request });
    expect([await shown('Cube'), (await inputs('Material')).Roughness]).toEqual([['Material'], 0.5]);
    expect((await ok('bl_material_info')).materials.map(({ name }) => name)).not.toContain('Lämp');
  });

  test('assigning spares objects that share the mesh, and reaches single faces', async () => {
    await ok('bl_set_materials', { materials: [{ name: 'Red' }] });
    await ok('bl_create_objects', { objects: [{ type: 'cube', name: 'Bare' }] });
    await blender.python(
      'bpy.context.scene.collection.objects.link(bpy.data.objects.new("Twin", bpy.data.meshes["Cube"]))',
    );
    await ok('bl_assign_material', { material: 'Red', objects: ['Twin'] });
    expect([await shown('Twin'), await shown('Cube')]).toEqual([['Red'], ['Material']]);
    expect((await error('bl_assign_material', { material: 'Red', objects: ['Cube'], faces: [0] })).code).toBe('in_use');
    expect((await error('bl_assign_material', { material: 'Red', objects: ['Bare'], faces: [6] })).code).toBe(
      'out_of_range',
    );
    await ok('bl_assign_material', { material: 'Red', objects: ['Bare'], faces: [1, 4] });
    expect(await shown('Bare')).toEqual(['', 'Red']);
    expect(await value('[f.material_index for f in bpy.data.meshes["Bare"].polygons]')).toEqual([0, 1, 0, 0, 1, 0]);
  });

  test('every pattern shows both its colours, and a repeat adds no nodes', async () => {
    const patterns = ['wood', 'marble', 'brick', 'checker', 'stripes', 'noise', 'cells', 'cracks', 'gradient'];
    const place = (n: number) => [(n % 3) * 2 - 2, -5, 2 - Math.floor(n / 3) * 2];
    await ok('bl_create_objects', { objects: patterns.map((name, n) => ({ type: 'cube', name, location: place(n) })) });
    for (const pattern of patterns)
      await ok('bl_set_pattern', { material: pattern, pattern, colors: ['#ff0000', '#0000ff'], objects: [pattern] });
    await ok('bl_set_world', { color: [1, 1, 1] });
    await ok('bl_set_render_settings', { width: 64, height: 64 });
    await ok('bl_set_color_management', { view_transform: 'Standard' });
    await ok('bl_set_camera', { frame: patterns, azimuth: 0, elevation: 0, projection: 'orthographic', margin: 0 });
    const { at } = await glance(blender, { width: 150, height: 150, samples: 1 }, 'patterns');
    for (const [n, pattern] of patterns.entries()) {
      const cell = Array.from({ length: 1600 }, (_, i) =>
        at(((n % 3) + ((i % 40) + 5) / 50) / 3, (Math.floor(n / 3) + (Math.floor(i / 40) + 5) / 50) / 3),
      );
      expect([pattern, cell.some(mostly(0)), cell.some(mostly(2))]).toEqual([pattern, true, true]);
    }
    const count = () => value('len(bpy.data.materials["brick"].node_tree.nodes)');
    const before = await count();
    await ok('bl_set_pattern', { material: 'brick', pattern: 'brick', scale: 3 });
    expect(await count()).toBe(before);
    await ok('bl_set_pattern', { material: 'brick', pattern: 'noise', target: 'roughness', range: [0.2, 0.6] });
    expect((await inputs('brick')).Roughness).toHaveProperty('from');
  });

  test('a texture set is found by its names, with the right colour spaces', async () => {
    for (const map of ['diff', 'arm', 'disp']) flat(`set/metal_plate_${map}_1k.png`, [200, 60, 0]);
    flat('set/metal_plate_nor_dx_1k.png', [128, 128, 255]);
    const textures = { material: 'Material', folder: file('set'), scale: 2 };
    expect(Object.keys((await ok('bl_set_textures', textures)).images)).toEqual(['color', 'normal', 'height', 'orm']);
    await ok('bl_set_textures', textures);
    const images = await value(
      '[[i.name[12:15], i.colorspace_settings.is_data] for i in bpy.data.images if i.filepath]',
    );
    expect(images).toEqual([
      ['arm', true],
      ['dif', false],
      ['dis', true],
      ['nor', true],
    ]);
    const { links } = await ok('bl_get_nodes', { tree: 'material', name: 'Material', _select: 'links' });
    expect(links).toContainEqual({ from: 'ORM channels', output: 'Green', to: 'Principled BSDF', input: 'Roughness' });
    expect(links).toContainEqual(expect.objectContaining({ from: 'DirectX to OpenGL', to: 'Normal map' }));
    const maps = { color: flat('good.png', [1, 2, 3]), normal: writeFile(file('bad.png'), 'text') };
    expect(await error('bl_set_textures', { material: 'New', maps })).toMatchObject({
      code: 'bad_image',
      outcome: 'rolled_back',
    });
    expect(await value('[i.name for i in bpy.data.images if i.name in ("good.png", "bad.png")]')).toEqual([]);
  });

  test('a volume fills an object or the world', async () => {
    await ok('bl_set_world', { color: [0, 0, 0] });
    const mist = { material: 'Mist', density: 0.1, emission: [0, 0, 1], emission_strength: 1, objects: ['Cube'] };
    expect((await ok('bl_set_volume', mist)).has_surface).toBe(false);
    expect((await glance(blender)).at(0.5, 0.5)).toSatisfy(mostly(2));
    const isFoggy = () =>
      value('any(link.to_socket.name == "Volume" for link in bpy.context.scene.world.node_tree.links)');
    expect([(await ok('bl_set_volume')).volume.Density, await isFoggy()]).toEqual([0.02, true]);
    await ok('bl_set_volume', { density: 0 });
    expect(await isFoggy()).toBe(false);
  });

  test('baking gives the true values, and leaves the material and the engine alone', async () => {
    await ok('bl_create_objects', { objects: [{ type: 'plane', name: 'Tile', location: [0, 0, 5] }] });
    await ok('bl_set_materials', { materials: [{ name: 'Gold', metallic: 1, roughness: 0.2, objects: ['Tile'] }] });
    await ok('bl_set_pattern', { material: 'Gold', pattern: 'checker', colors: ['#c80000', '#0000c8'], scale: 0.25 });
    const state = () =>
      value(
        '[len(bpy.data.materials["Gold"].node_tree.nodes), bpy.context.scene.render.engine, bpy.context.view_layer.objects.active.name]',
      );
    const before = await state();
    const bake = {
      object: 'Tile',
      maps: ['color', 'metallic', 'roughness'],
      size: 16,
      samples: 1,
      folder: file('baked'),
    };
    await ok('bl_bake_textures', { ...bake, material: 'Baked' });
    const color = await readPicture(blender, file('baked/Tile_color.png'));
    expect([color.at(0.25, 0.25), color.at(0.75, 0.25)].sort()).toEqual([
      [0, 0, 200],
      [200, 0, 0],
    ]);
    expect((await readPicture(blender, file('baked/Tile_metallic.png'))).at(0.5, 0.5)).toEqual([255, 255, 255]);
    expect((await readPicture(blender, file('baked/Tile_roughness.png'))).at(0.5, 0.5)).toEqual([51, 51, 51]);
    expect([await state(), await shown('Tile')]).toEqual([before, ['Baked']]);
    expect((await error('bl_bake_textures', bake)).code).toBe('file_exists');
    expect(
      await value(
        '[b.name for b in (*bpy.data.materials, *bpy.data.images) if "Backlot" in b.name or ".00" in b.name]',
      ),
    ).toEqual([]);
    expect(readdirSync(file('baked'))).toHaveLength(3);
  });

  test('baking takes normals from a high-poly mesh, and lighting, into the .blend file', async () => {
    const objects = [
      { type: 'plane', name: 'Low' },
      { type: 'sphere', name: 'High', scale: [1, 1, 0.5] },
    ];
    await ok('bl_delete_objects', { names: ['Cube'] });
    await ok('bl_create_objects', { objects });
    const bake = { object: 'Low', from: ['High'], distance: 1, size: 16, samples: 1 };
    await ok('bl_bake_textures', { ...bake, maps: ['normal'], folder: file('high'), directx_normal: true });
    const { at } = await readPicture(blender, file('high/Low_normal.png'));
    expect([at(0.85, 0.5)[0] > 150, at(0.15, 0.5)[0] < 105, at(0.5, 0.15)[1] < 105]).toEqual([true, true, true]);
    expect(await shown('Low')).toEqual([]);
    const { images } = await ok('bl_bake_textures', { ...bake, maps: ['combined', 'ao'], material: 'Lit' });
    await ok('bl_set_materials', { materials: [{ name: 'Spare' }] });
    await ok('bl_save', { path: file('baked.blend'), overwrite: true });
    await ok('bl_open_file', { path: file('baked.blend') });
    expect(await value('"Spare" in bpy.data.materials')).toBe(true);
    for (const name of Object.values(images))
      expect(await value(`max(bpy.data.images["${name}"].pixels[:][::4])`)).toBeGreaterThan(0.2);
  });

  test('a material without nodes keeps its colour when it is baked, copied or changed', async (context) => {
    context.skip(blender.atLeast(5), 'every material has nodes');
    await blender.python(`plain = bpy.data.meshes["Cube"].materials[0] = bpy.data.materials.new("Plain")
plain.diffuse_color = (1, 0, 0, 1)`);
    const bake = { object: 'Cube', maps: ['color'], size: 16, samples: 1, folder: file('plain maps') };
    expect((await error('bl_bake_textures', { ...bake, material: 'x'.repeat(64) })).outcome).toBe('not_run');
    await ok('bl_bake_textures', bake);
    expect((await readPicture(blender, file('plain maps/Cube_color.png'))).at(0.5, 0.4)).toEqual([255, 0, 0]);
    expect(await value('bpy.data.images["Cube_color.png"].use_fake_user')).toBe(true);
    await ok('bl_set_materials', {
      materials: [
        { name: 'Copy', copy_of: 'Plain', coat: 1 },
        { name: 'Plain', coat: 1 },
      ],
    });
    for (const name of ['Copy', 'Plain']) expect((await inputs(name))['Base Color']).toEqual([1, 0, 0, 1]);
  });

  test('bumps and a normal map add up, in any order, and a name in use piles up no nodes', async () => {
    const tree = { tree: 'material', name: 'Material' };
    await ok('bl_edit_nodes', { ...tree, nodes: [{ name: 'Coordinates', type: 'Math' }] });
    const map = flat('relief.png', [128, 128, 255]);
    for (const role of ['normal', 'height', 'normal']) {
      await ok('bl_set_textures', { material: 'Material', maps: { [role]: map } });
      await ok('bl_set_pattern', { material: 'Material', pattern: 'noise', target: 'bump' });
    }
    const { nodes, links } = await ok('bl_get_nodes', tree);
    expect(links.flatMap(({ from, to, input }) => (input === 'Normal' ? `${from} > ${to}` : [])).sort()).toEqual([
      'Height bump > Principled BSDF',
      'Normal map > Pattern bump',
      'Pattern bump > Height bump',
    ]);
    expect(nodes.filter(({ type }) => type === 'ShaderNodeTexCoord')).toHaveLength(1);
  });

  test('a node that someone put after the occlusion stays in place', async () => {
    const tree = { tree: 'material', name: 'Material' };
    const textures = { material: 'Material', maps: { ao: flat('shade.png', [99, 99, 99]) } };
    await ok('bl_set_textures', textures);
    const links = [
      { from: 'Occlusion', to: 'Mine' },
      { from: 'Mine', to: 'BSDF_PRINCIPLED' },
    ];
    await ok('bl_edit_nodes', { ...tree, nodes: [{ name: 'Mine', type: 'Gamma' }], links });
    const before = await ok('bl_get_nodes', tree);
    await ok('bl_set_textures', textures);
    expect((await ok('bl_get_nodes', tree)).links).toEqual(before.links);
  });
}
