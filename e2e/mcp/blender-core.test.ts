import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inEachBlender } from '../support/blender';
import { gate } from '../support/gate';

const CUBE = 'objects["Cube"]';
const SHADER = 'materials["Material"].node_tree.nodes["BSDF_PRINCIPLED"]';
const GEOMETRY_NODES = `tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
for name, kind in (("Density", "NodeSocketFloat"), ("Rock", "NodeSocketObject"), ("Wind", "NodeSocketVector"), ("Tall", "NodeSocketBool")):
    socket = tree.interface.new_socket(name, socket_type=kind) if hasattr(tree, "interface") else tree.inputs.new(kind, name)
    if name == "Density": socket.max_value = 10
bpy.data.objects["Cube"].modifiers.new("Nodes", "NODES").node_group = tree`;

inEachBlender((blender) => {
  const { ok, error, python, value, file } = blender;
  const set = async (path: string, values: object) => (await ok('bl_set_properties', { path, values })).values;
  const get = async (path: string, rest = {}) =>
    (await ok('bl_get_properties', { paths: [path], ...rest })).values[path];
  const info = async (name: string) => (await ok('bl_object_info', { names: [name] })).objects[0];
  const revert = (request: string, onward = false) => ok('activity_revert', { request, onward });

  describe('properties', () => {
    test('every type converts both ways, and a revert puts back the exact values', async () => {
      await python(`${GEOMETRY_NODES}\nbpy.data.objects["Cube"]["old"] = 2.0`);
      const values = {
        [`${CUBE}.rotation_euler`]: [0, 0, 90],
        [`${CUBE}.location.z`]: '1.5',
        [`${CUBE}.display_type`]: 'wire',
        [`${CUBE}.color`]: '#ff8000',
        [`${CUBE}["old"]`]: 3,
        [`${CUBE}["tag é"]`]: { size: [1, 2] },
        [`${CUBE}.modifiers[0].inputs`]: { density: 4, Rock: 'Light', Wind: { y: 2 }, Tall: true },
        [SHADER]: { base_color: [0, 0, 1], 'Specular IOR Level': 0.25, Clearcoat: 1 },
        'objects["Camera"]': { parent: 'Cube', 'data.angle': 60, name: 'Eye' },
        'lights["Light"]': { type: 'spot', spot_size: 30 },
        'bpy.context.scene.render.engine': 'Cycles',
        'scene.render.bake.use_clear': false,
        'scene.tool_settings.snap_elements': ['vertex', 'EDGE'],
        'scene.frame_start': 300,
      };
      const state = `cube, scene = bpy.data.objects["Cube"], bpy.context.scene
shader = next(n for n in cube.active_material.node_tree.nodes if n.type == "BSDF_PRINCIPLED")
_result = [cube.rotation_euler.z, cube.location.z, cube.display_type, cube.color[1], repr(cube["old"]), "tag é" in cube, shader.inputs[0].default_value[:],
    scene.camera.name, scene.camera.parent is None, scene.camera.data.lens, bpy.data.lights[0].type, scene.render.engine, scene.frame_end]`;
      const [before, inputs] = [await python(state), await get(`${CUBE}.modifiers[0].inputs`)];
      const request = await blender.did('bl_set_properties', { values });
      const near = (number: number) => expect.closeTo(number, 3);
      expect(await python(state)).toEqual([
        ...[near(Math.PI / 2), 1.5, 'WIRE', near(0.2159), '3.0', true, [0, 0, 1, 1]],
        ...['Eye', false, near(31.177), 'SPOT', 'CYCLES', 300],
      ]);
      expect(await get(`${CUBE}.modifiers[0].inputs`)).toEqual({
        Density: 4,
        Rock: 'Light',
        Wind: expect.anything(),
        Tall: true,
      });
      expect(await get('lights["Light"]', { changed_only: true })).toMatchObject({ type: 'SPOT', spot_size: 30 });
      expect((await get(SHADER)).inputs['Base Color']).toEqual([0, 0, 1, 1]);
      await revert(request);
      expect([await python(state), await get(`${CUBE}.modifiers[0].inputs`)]).toEqual([before, inputs]);
    });

    test('a bad path or value names its cause and changes nothing', async () => {
      await python(GEOMETRY_NODES);
      const faults: [string, unknown, string, string][] = [
        [`${CUBE}.locaton`, 1, 'not_found', "'location'"],
        ['objects["Cub"].location', [0, 0, 0], 'not_found', "'Cube'"],
        [`${CUBE}.location`, [1, 2], 'invalid_value', 'list of 3'],
        [`${CUBE}.pass_index`, 1.5, 'invalid_value', 'whole'],
        [`${CUBE}.name`, 'Light', 'invalid_value', 'not taken'],
        [`${CUBE}.type`, 'EMPTY', 'read_only', ''],
        [`${CUBE}.parent`, 'Cube', 'invalid_value', ''],
        [`${CUBE}.modifiers[0].inputs["Density"]`, 11, 'out_of_range', 'to 10'],
        ['scene.render.engine', 'octane', 'invalid_value', 'CYCLES'],
        ['scene.render.resolution_x', 1, 'out_of_range', 'from 4'],
        ['cameras[0].angle', 400, 'out_of_range', '172.8'],
        [`${SHADER}.inputs["Roughnes"]`, 1, 'not_found', "'Roughness'"],
        [`${CUBE}.__class__`, 1, 'not_found', ''],
        [`${CUBE}.copy().name`, 'x', 'invalid_path', 'no calls'],
      ];
      for (const [path, bad, code, fix] of faults) {
        const values = { 'scene.render.fps': 50, [path]: bad };
        const expected = { code, outcome: 'rolled_back', fix: expect.stringContaining(fix) };
        expect(await error('bl_set_properties', { values }), path).toMatchObject(expected);
      }
      expect(await get('scene.render.fps')).toBe(24);
    });

    test('Python is refused as the expression of a driver', async () => {
      await python('bpy.data.objects["Cube"].driver_add("location", 0).driver.expression = "1"');
      const path = `${CUBE}.animation_data.drivers[0].driver`;
      expect(await set(path, { expression: 'frame * 2' })).toEqual({ expression: 'frame * 2' });
      expect((await error('bl_set_properties', { path, values: { Expression: 'len("a")' } })).message).toContain(
        'Python',
      );
      expect(await get(`${path}.expression`)).toBe('frame * 2');
      await python(`driver = bpy.data.${path}\ndriver.type, driver.expression = "SUM", 'len("a")'`);
      expect((await error('bl_set_properties', { path, values: { type: 'scripted' } })).message).toContain('Python');
    });

    test('whole structs and the API can be read', async () => {
      const paths = [
        'scene',
        CUBE,
        `${CUBE}.data`,
        'materials',
        'materials[0]',
        'worlds[0].node_tree.nodes',
        'view_layer',
      ];
      await ok('bl_get_properties', { paths, depth: 2, changed_only: true });
      expect(await get('objects')).toEqual(['Camera', 'Cube', 'Light']);
      const lookUp = (query: string) => ok('bl_api_lookup', { query });
      expect((await lookUp('BevelModifier.angle_limit')).property).toMatchObject({ default: 30, max: 180 });
      expect((await lookUp('bpy.ops.mesh.bevel')).parameters.map(({ name }) => name)).toContain('segments');
      expect((await lookUp('Object.ray_cast')).function.parameters[0].name).toBe('origin');
      expect((await lookUp('scene.render.engine')).property.values).toContain('CYCLES');
      expect((await lookUp('SunLight')).base).toBe('Light');
      expect((await lookUp('bevel modifier')).matches[0].name).toBe('BevelModifier');
    });
  });

  describe('objects', () => {
    test('parenting, moving about a pivot and copying keep world places right, and revert', async () => {
      await ok('bl_set_transform', { name: 'Cube', location: [1, 0, 0], scale: [2, 2, 2] });
      const start = await info('Light');
      const request = await blender.did('bl_set_parent', { names: ['Light'], parent: 'Cube' });
      expect((await info('Light')).world_location.x).toBeCloseTo(start.world_location.x);
      expect((await error('bl_set_parent', { names: ['Cube'], parent: 'Light' })).message).toContain('ancestor');
      await ok('bl_transform_objects', { names: ['Cube', 'Light'], rotate: [0, 0, 90], pivot: [0, 0, 0] });
      expect((await info('Light')).world_location.y).toBeCloseTo(start.world_location.x);
      await ok('bl_duplicate_objects', { names: ['Cube', 'Light'], count: 2, offset: [0, 0, 10] });
      expect(await info('Cube.002')).toMatchObject({
        children: ['Light.002'],
        collections: ['Collection'],
        data: { users: 1 },
        mesh: { triangles: 12 },
        world_bounds: { max: { z: 22 } },
      });
      await ok('bl_duplicate_objects', { names: ['Cube'], count: 3 });
      await ok('bl_set_parent', { names: ['Light'] });
      expect((await info('Light')).location.y).toBeCloseTo(start.world_location.x);
      expect(await revert(request, true)).toMatchObject({ removed: 7, not_reverted: [] });
      expect(await info('Light')).toEqual(start);
      expect(await value('len(bpy.data.meshes)')).toBe(1);
    });

    test("an operator runs on a hidden object, and the person's mode and selection come back", async () => {
      await ok('bl_create_objects', { objects: [{ type: 'cube', name: 'Box', scale: [3, 1, 1] }] });
      await ok('bl_set_visibility', { objects: ['Box'], viewport: false });
      await python('bpy.ops.object.mode_set(mode="EDIT")');
      expect((await ok('bl_apply_transform', { names: ['Box'] })).objects[0].scale.x).toBe(1);
      expect(await info('Box')).toMatchObject({ dimensions: { x: 6 }, visible: false });
      expect(await ok('bl_scene_info')).toMatchObject({ active: 'Cube', selected: ['Cube'] });
      expect((await ok('bl_status')).mode).toBe('EDIT_MESH');
    });

    test('a batch rolls back work that only undo can', async () => {
      await set(CUBE, { scale: 2 });
      const calls = [
        { name: 'bl_apply_transform', args: { names: ['Cube'] } },
        { name: 'bl_set_transform', args: { name: 'Nobody' } },
      ];
      expect((await error('batch', { calls })).outcome).toBe('rolled_back');
      expect(await value('[(o.scale.x, o.data.vertices[0].co.x) for o in [bpy.data.objects["Cube"]]]')).toEqual([
        [2, 1],
      ]);
      await ok('bl_apply_transform', { names: ['Cube'] });
      await ok('bl_undo');
      expect(await get(`${CUBE}.scale.x`)).toBe(2);
      await ok('bl_undo', { redo: true });
      expect(await get(`${CUBE}.scale.x`)).toBe(1);
      expect((await error('bl_undo', { redo: true })).code).toBe('nothing_to_undo');
    });

    test('collections, visibility and scenes change and revert', async () => {
      const before = await ok('bl_scene_info');
      const request = await blender.did('bl_edit_collection', { name: 'Props', move: ['Cube'], link: ['Light'] });
      await ok('bl_edit_collection', { name: 'Props', parent: 'Collection' });
      expect((await error('bl_edit_collection', { name: 'Collection', parent: 'Props' })).message).toContain('itself');
      await ok('bl_set_visibility', { collections: ['Props'], included: false, render: false });
      expect((await ok('bl_scene_info')).collections.children).toEqual([
        {
          name: 'Collection',
          objects: 2,
          children: [{ name: 'Props', objects: 2, excluded: true, hide_render: true }],
        },
      ]);
      expect(await ok('bl_set_scene', { name: 'Second', create: 'empty' })).toMatchObject({ scene: 'Second' });
      expect((await ok('bl_list_objects')).total).toBe(0);
      await revert(request, true);
      expect({ ...(await ok('bl_scene_info')), selected: 0, active: 0 }).toEqual({ ...before, selected: 0, active: 0 });
    });

    test('deleting data keeps what is in use, and what a collection held', async () => {
      await python('bpy.data.materials.new("Spare")');
      expect((await error('bl_delete_data', { kind: 'materials', names: ['Material'] })).code).toBe('in_use');
      expect((await ok('bl_delete_data', { kind: 'Materials' })).deleted).toContain('Spare');
      expect((await error('bl_delete_data', { kind: 'scenes', names: ['Scene'] })).code).toBe('in_use');
      await ok('bl_delete_data', { kind: 'collections', names: ['Collection'] });
      expect(await info('Cube')).toMatchObject({ collections: ['Scene Collection'], materials: ['Material'] });
    });
  });

  describe('reverting a creation', () => {
    const create = (type: string, name: string) =>
      blender.did('bl_create_objects', { objects: [{ type, name, ...(type === 'cube' && { color: [1, 0, 0] }) }] });
    const EDITS = [
      ['cube', 'o.data.vertices[0].co.x += 0.001'],
      ['cube', 'o.data.polygons[0].use_smooth = True'],
      ['cube', 'o.data.edges[0].use_seam = True'],
      ['cube', 'o.data.uv_layers[0].data[0].uv.x = 0.9'],
      ['cube', 'o.data.materials[0] = bpy.data.materials["Material"]'],
      [
        'cube',
        'next(n for n in o.active_material.node_tree.nodes if n.inputs.get("Metallic")).inputs["Metallic"].default_value = 1',
      ],
      ['cube', 'o.data.normals_split_custom_set([(0, 0, 1)] * 24)'],
      ['cube', 'o.cycles.use_motion_blur = False'],
      ['cube', 'o.vertex_groups.new()'],
      ['cube', 'o.shape_key_add()'],
      ['cube', 'o.modifiers.new("B", "BEVEL")'],
      ['cube', 'bpy.data.objects["Cube"].data.materials.append(o.active_material)'],
      ['empty', 'o.parent = bpy.data.objects["Cube"]'],
      ['empty', 'bpy.data.objects["Light"].parent = o'],
      ['empty', 'o.constraints.new("TRACK_TO")'],
      ['empty', 'o.keyframe_insert("location")'],
      ['empty', 'o["note"] = 1'],
      ['empty', 'o.rotation_euler.x = 1'],
      ['empty', 'bpy.data.collections[0].objects.link(o)'],
      ['sun', 'o.data.energy = 9'],
      ['camera', 'o.data.dof.use_dof = True'],
      ['camera', 'bpy.context.scene.camera = o'],
    ];

    test('any later work on it is kept', async () => {
      for (const [index, [type, edit]] of EDITS.entries()) {
        const request = await create(type, `New ${index}`);
        await python(`o = bpy.data.objects["New ${index}"]\n${edit}`);
        expect((await error('activity_revert', { request })).code, edit).toBe('changed_since');
      }
      expect((await ok('bl_status')).objects).toBe(3 + EDITS.length);
    });

    test('selecting it, a visit to Edit Mode and reopening the file are not work', async () => {
      const count = '[len(bpy.data.objects), len(bpy.data.meshes), "Box" in bpy.data.materials]';
      const request = await create('cube', 'Box');
      await python(`o = bpy.context.view_layer.objects.active = bpy.data.objects["Box"]
o.select_set(True)
bpy.ops.object.mode_set(mode="EDIT"); bpy.ops.mesh.select_all(action="INVERT"); bpy.ops.object.mode_set(mode="OBJECT")`);
      await ok('bl_open_file', { path: (await ok('bl_save', { path: file('visited') })).file });
      await revert(request);
      expect(await value(count)).toEqual([3, 1, false]);
      expect((await revert(request)).deleted_or_renamed_since).toContain('Box');
    });

    test('a batch that also made a change with no record is refused whole', async () => {
      const calls = [
        { name: 'bl_set_properties', args: { path: CUBE, values: { scale: 2, pass_index: 4 } } },
        { name: 'bl_apply_transform', args: { names: ['Cube'] } },
      ];
      const request = await blender.did('batch', { calls });
      expect((await error('activity_revert', { request })).code).toBe('not_revertible');
      expect(await get(`${CUBE}.pass_index`)).toBe(4);
    });
  });

  describe('files', () => {
    test('opening and resetting refuse while work is unsaved, and another file can be drawn on', async () => {
      const path = (await ok('bl_save', { path: file('library') })).file;
      await set(CUBE, { name: 'Unsaved' });
      expect((await error('bl_open_file', { path })).code).toBe('unsaved_work');
      expect((await error('bl_new_file')).code).toBe('unsaved_work');
      expect(await ok('bl_new_file', { empty: true, discard: true })).toMatchObject({ file: null, objects: 0 });
      expect((await ok('bl_list_blend', { path })).contents.objects).toContain('Cube');
      expect((await ok('bl_status')).unsaved).toBe(false);
      expect((await error('bl_append', { path, kind: 'objects', names: ['Cub'] })).fix).toContain("'Cube'");
      const request = await blender.did('bl_append', { path, kind: 'objects', names: ['Cube'] });
      expect((await info('Cube')).materials).toEqual(['Material']);
      await revert(request);
      await ok('bl_append', { path, kind: 'collections', names: ['Collection'], link: true });
      expect((await error('bl_set_properties', { path: CUBE, values: { scale: 2 } })).code).toBe('read_only');
      writeFileSync(file('damaged.blend'), 'not a blend file');
      await error('bl_open_file', { path: file('damaged.blend'), discard: true });
      expect((await error('bl_list_blend', { path: file('damaged.blend') })).code).toBe('unreadable');
      expect(await ok('bl_status')).toMatchObject({ objects: 3, unsaved: true });
    });

    test('bl_status says what holds the editor, without waiting for it', async () => {
      const hold = gate(blender.home);
      const running = python(hold.code);
      await hold.entered();
      const { busy, port } = await ok('bl_status').finally(hold.release);
      expect(busy).toMatchObject({ tool: 'execute_python', agent: 'test-agent', seconds: expect.any(Number) });
      await running;
      expect(await ok('bl_status', { _editor: port })).toMatchObject({ objects: 3 });
    });

    test('bl_status lists the other Blenders, which are reached by port or pid', async () => {
      const first = await ok('bl_status');
      expect(first.other_blenders).toBeUndefined();
      await ok('bl_delete_objects', { names: ['Cube'] });
      const { id, pid, port } = await blender.agent.start('blender', { headless: true });
      try {
        expect(await ok('bl_status', { _editor: first.port })).toMatchObject({
          objects: 2,
          other_blenders: [{ id, pid, port }],
        });
        expect(await ok('bl_status', { _editor: pid })).toMatchObject({
          objects: 3,
          other_blenders: [{ pid: first.pid }],
        });
      } finally {
        await ok('editor_stop', { editor: id });
      }
    });
  });
});
