import { describe, expect, test } from 'vitest';
import { inEachBlender } from '../support/blender';
import { meshProbes, near } from '../support/meshes';

const TOP = { select: { facing: [0, 0, 1] } };

inEachBlender((blender) => {
  const { ok, error, python, value } = blender;
  const { add, check, bounds, census } = meshProbes(blender);
  const edit = (...steps: object[]) => ok('bl_edit_mesh', { names: ['Cube'], steps });

  describe('editing', () => {
    test.each<[string, object[], number]>([
      ['inset and extrude', [TOP, { inset: { thickness: 0.5 } }, { extrude: { distance: 2 } }], 10],
      ['a pocket', [TOP, { inset: { thickness: 0.5, individual: true } }, { extrude: { offset: [0, 0, -1] } }], 7],
      ['bevel', [{ select: { type: 'edges', min: { x: 1, y: 1 } } }, { bevel: { width: 0.5 } }], 7.75],
      ['bisect', [{ bisect: { point: [0, 0, 0.5], normal: [0, 0, 1], keep: 'below', fill: true } }], 6],
      ['bisect, above', [{ bisect: { point: [0, 0, 0.5], normal: [0, 0, 1], keep: 'above', fill: true } }], 2],
      ['delete and fill', [TOP, { delete: {} }, { select: { type: 'edges', boundary: true } }, { fill: {} }], 8],
      ['transform', [TOP, { subdivide: { cuts: 2 } }, { triangulate: {} }, { transform: { move: [0, 0, 1] } }], 12],
      ['dissolve', [{ bisect: { normal: [1, 0, 0] } }, { delete: { dissolve: true } }], 8],
    ])('%s leaves a sound solid of the right volume', async (_, steps, volume) => {
      await edit(...steps);
      const report = await check('Cube');
      expect([report.volume, report.problems]).toEqual([near(volume), {}]);
    });

    test('sculpted detail is not decimated away', async () => {
      await python(
        'bpy.data.objects["Cube"].modifiers.new("Detail", "MULTIRES")\nwith bpy.context.temp_override(object=bpy.data.objects["Cube"]): bpy.ops.object.multires_subdivide(modifier="Detail")',
      );
      expect((await error('bl_decimate', { names: ['Cube'], ratio: 0.5 })).message).toContain('Multiresolution');
    });

    test('a sheet extrudes to a solid, and a smoothed cube shrinks', async () => {
      await add({ type: 'plane', name: 'Slab' });
      await ok('bl_edit_mesh', { names: ['Slab'], steps: [{ extrude: { distance: 0.5 } }] });
      const slab = await check('Slab');
      expect([slab.volume, slab.problems]).toEqual([2, {}]);
      await edit({ subdivide: {} }, { smooth: { repeat: 2 } });
      expect((await check('Cube')).volume).toBeLessThan(7);
    });

    test('world space measures in metres on a scaled, mirrored object', async () => {
      await ok('bl_set_transform', { name: 'Cube', scale: [1, 1, -3], location: [0, 0, 10] });
      await ok('bl_edit_mesh', { names: ['Cube'], space: 'world', steps: [TOP, { extrude: { distance: 1 } }] });
      expect([await bounds('Cube'), (await check('Cube')).problems]).toEqual([near([-1, -1, 7, 1, 1, 14]), {}]);
      const found = await ok('bl_query_mesh', { name: 'Cube', space: 'world', select: { current: true } });
      expect(found).toMatchObject({ total: 1, area: 4, elements: [{ center: near({ x: 0, y: 0, z: 14 }) }] });
    });

    test('materials, seams and shading go where they are sent', async () => {
      await add({ type: 'cylinder', name: 'Can', segments: 16 });
      const steps = [{ shade: { angle: 30 } }, TOP, { assign: { material: 'Material', seam: true } }];
      await ok('bl_edit_mesh', { names: ['Can'], steps });
      const state = `m = bpy.data.meshes["Can"]
_result = [sum(e.use_seam for e in m.edges), sum(e.use_edge_sharp for e in m.edges), all(p.use_smooth for p in m.polygons), getattr(m, "use_auto_smooth", True)]`;
      expect(await python(state)).toEqual([16, 32, true, true]);
      const count = async (select: object) => (await ok('bl_query_mesh', { name: 'Can', select })).total;
      expect(await count({ material: 'Material' })).toBe(1);
      expect(await count({ material: 'Material', invert: true })).toBe(17);
      expect(await count({ type: 'edges', sharper_than: 60 })).toBe(32);
      expect(await count({ type: 'vertices', indices: [0], linked: true })).toBe(32);
    });

    test('a failure on a later object puts back the earlier ones', async () => {
      await add({ type: 'plane', name: 'Sheet' });
      const steps = [{ select: { facing: [1, 0, 0] } }, { delete: {} }];
      const refusal = await error('bl_edit_mesh', { names: ['Cube', 'Sheet'], steps });
      expect(refusal).toMatchObject({ code: 'nothing_selected', outcome: 'rolled_back', failed_step: 0 });
      expect((await error('bl_edit_mesh', { names: ['Cube'], steps: [{ delete: {} }] })).code).toBe('nothing_selected');
      expect(await check('Cube')).toMatchObject({ quads: 6, uv_maps: [{ name: 'UVMap' }] });
    });

    test("the person's Edit Mode work, shape keys and weights survive an edit", async () => {
      await python(`import bmesh
cube = bpy.data.objects["Cube"]
cube.vertex_groups.new(name="Top").add([v.index for v in cube.data.vertices if v.co.z > 0], 1, "REPLACE")
cube.shape_key_add(name="Basis")
for point in cube.shape_key_add(name="Wide").data: point.co.x *= 2
bpy.ops.object.mode_set(mode="EDIT")
bmesh.from_edit_mesh(cube.data).verts.new((0, 0, -5))`);
      await edit({ select: { vertex_group: 'Top' } }, { transform: { move: [0, 0, 1] } });
      expect(await value('bpy.context.mode')).toBe('EDIT_MESH');
      await python('bpy.ops.object.mode_set(mode="OBJECT")');
      const keys =
        '[[max(p.co[axis] for p in key.data) for axis in (0, 2)] for key in bpy.data.shape_keys[0].key_blocks]';
      expect([await value(keys), await bounds('Cube')]).toEqual([
        [
          [1, 2],
          [2, 2],
        ],
        [-1, -1, -5, 1, 1, 2],
      ]);
      expect((await error('bl_decimate', { names: ['Cube'], ratio: 0.5 })).message).toContain('shape keys');
    });
  });

  test('linked copies change only when that is asked for', async () => {
    await ok('bl_duplicate_objects', { names: ['Cube'], linked: true });
    const [call, before] = [{ names: ['Cube'], steps: [{ subdivide: {} }] }, await census()];
    const faces = () => value('[len(bpy.data.objects[name].data.polygons) for name in ("Cube", "Cube.001")]');
    expect(await error('bl_edit_mesh', call)).toMatchObject({ code: 'in_use', outcome: 'not_run' });
    const failed = await error('bl_edit_mesh', { ...call, steps: [{ delete: {} }], linked_copies: 'keep' });
    expect([failed.outcome, await census()]).toEqual(['rolled_back', before]);
    await ok('bl_edit_mesh', { ...call, linked_copies: 'change' });
    await ok('bl_edit_mesh', { ...call, names: ['Cube', 'Cube.001'] });
    await ok('bl_edit_mesh', { ...call, linked_copies: 'keep' });
    expect(await faces()).toEqual([384, 96]);
  });

  test('unwrapping one object or several gives the same, and keeps what is hidden or selected', async () => {
    await add(...['A', 'B', 'C'].map((name) => ({ type: 'cone', name, scale: [1, 2, 3] })));
    await ok('bl_edit_mesh', { names: ['A'], steps: [{ select: { indices: [0] } }] });
    await python('bpy.data.meshes["A"].polygons[5].hide = True\nbpy.ops.object.mode_set(mode="EDIT")');
    const state = '[[(p.hide, p.select, p.center[:]) for p in bpy.data.meshes["A"].polygons], bpy.context.mode]';
    const before = await value(state);
    for (const names of [['A'], ['B', 'C']]) await ok('bl_unwrap_uvs', { names });
    const uvs = (name: string) => value(`[corner.uv[:] for corner in bpy.data.meshes["${name}"].uv_layers[0].data]`);
    expect([await value(state), await uvs('A')]).toEqual([before, near(await uvs('B'))]);
  });

  test('faults are found, and cleaning repairs them', async () => {
    const vertices = [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
      [0, 0, 1],
      [5, 5, 5],
      [6, 6, 6],
      [7, 7, 7],
    ];
    const faces = [
      [0, 1, 2],
      [0, 1, 3],
      [1, 2, 4],
    ];
    await ok('bl_create_meshes', { meshes: [{ name: 'Scan', vertices, faces, edges: [[6, 7]] }] });
    expect((await check('Scan')).problems).toMatchObject({
      duplicate_vertices: { count: 1 },
      loose_vertices: { indices: [5] },
      loose_edges: { count: 1 },
      flipped_faces: { indices: [0] },
    });
    await ok('bl_clean_mesh', { names: ['Scan'], fill_holes: 0 });
    const scan = await check('Scan');
    expect([scan.vertices, scan.volume, scan.problems]).toEqual([4, near(1 / 6), {}]);
    await edit({ flip: {} });
    expect((await check('Cube')).problems.flipped_faces.count).toBe(6);
    await add({ type: 'cube', name: 'Other', location: [0.5, 0.6, 0.7] });
    await ok('bl_convert_objects', { names: ['Cube', 'Other'], to: 'joined' });
    expect((await check('Cube', { intersections: true })).problems.crossing_faces.count).toBe(6);
  });

  test('decimating meets a budget and keeps UVs and weights', async () => {
    await add({ type: 'sphere', name: 'Ball' }, { type: 'grid', name: 'Flat', segments: 8 });
    await python('bpy.data.objects["Ball"].vertex_groups.new(name="All").add(range(482), 1, "REPLACE")');
    const before = await census();
    await ok('bl_decimate', { names: ['Ball'], triangles: 201 });
    await ok('bl_decimate', { names: ['Flat'], angle: 1 });
    expect(await check('Ball')).toMatchObject({ triangles: 200, watertight: true, uv_maps: [{ name: 'UVMap' }] });
    expect(
      (await ok('bl_query_mesh', { name: 'Ball', select: { vertex_group: 'All' }, limit: 0 })).area,
    ).toBeGreaterThan(11);
    expect([(await check('Flat')).triangles, await census()]).toEqual([2, before]);
  });

  test('unwrapping allows for scale, and leaves the selection and other maps alone', async () => {
    await add({ type: 'cube', name: 'Plank', scale: [4, 1, 1] });
    const before = await census();
    const unwrap = (args: object) => ok('bl_unwrap_uvs', { names: ['Plank'], ...args });
    const areas = (map: number): Promise<number[]> =>
      python(`m = bpy.data.meshes["Plank"]
_result = sorted(2 * mathutils.geometry.area_tri(*(m.uv_layers[${map}].data[i].uv for i in p.loop_indices[:3])) for p in m.polygons)`);
    await unwrap({ method: 'box', tile: 2 });
    await unwrap({ method: 'lightmap' });
    const packed = (name: string) => ({ name, in_unit_square: true, collapsed_triangles: 0 });
    expect((await check('Plank')).uv_maps).toMatchObject([{ tiles_per_metre: 0.5 }, packed('Lightmap')]);
    const light = await areas(1);
    expect([await areas(0), light[5] / light[0]]).toEqual(near([[1, 1, 4, 4, 4, 4], 4]));
    expect((await error('bl_unwrap_uvs', { names: ['Plank'], method: 'seams', uv_map: 'New' })).outcome).toBe(
      'rolled_back',
    );
    await ok('bl_edit_mesh', { names: ['Plank'], steps: [{ assign: { seam: true } }] });
    await unwrap({ method: 'seams' });
    expect((await check('Plank')).uv_maps).toMatchObject([packed('UVMap'), packed('Lightmap')]);
    const state = '[bpy.context.mode, [o.name for o in bpy.context.view_layer.objects.selected]]';
    expect([await value(state), await census()]).toEqual([['OBJECT', ['Cube']], before]);
  });

  test('vertex colours: a fill, a gradient in one channel, a selection, and occlusion', async () => {
    const paint = (args: object) => ok('bl_paint_vertices', { names: ['Cube'], ...args });
    const colors = (name: string) =>
      python(`m = bpy.data.objects["Cube"].data
_result = sorted({(m.vertices[l.vertex_index].co.z, *(round(c, 1) for c in m.color_attributes["${name}"].data[l.index].color[:3])) for l in m.loops})`);
    await paint({ color: '#0000ff' });
    await paint({ color: [0, 0, 0], to: [1, 1, 1], channels: 'r' });
    await paint({ color: [0, 1, 0], ...TOP });
    expect(await colors('Color')).toEqual([
      [-1, 0, 0, 1],
      [1, 0, 1, 0],
      [1, 1, 0, 1],
    ]);
    await edit(TOP, { inset: { thickness: 0.8 } }, { extrude: { distance: -1 } });
    await paint({ color: [1, 1, 1], by: 'occlusion', attribute: 'AO' });
    const shades = await colors('AO');
    expect(shades[0]).toEqual([-1, 1, 1, 1]);
    expect(shades.find(([z]: number[]) => z === 0)[1]).toBeLessThan(0.3);
  });

  test('rays and nearest points', async () => {
    const rays = [0, 5].map((x) => ({ origin: [x, 0, 9], direction: [0, 0, -2] }));
    const hit = { object: 'Cube', position: { x: 0, y: 0, z: 1 }, normal: near({ x: 0, y: 0, z: 1 }), distance: 8 };
    expect((await ok('bl_raycast', { rays })).rays).toEqual([hit, null]);
    expect(
      await ok('bl_raycast', {
        rays,
        names: ['Cube'],
        points: [
          [0, 0, 0.75],
          [3, 0, 0],
        ],
      }),
    ).toMatchObject({
      rays: [hit, null],
      points: [
        { distance: 0.25, inside: ['Cube'] },
        { distance: 2, inside: [] },
      ],
    });
  });

  test('a garment is checked on each frame, and the scene keeps its own', async () => {
    await add({ type: 'sphere', name: 'Body' }, { type: 'sphere', name: 'Coat', size: 2.2 });
    await python(`body = bpy.data.objects["Body"]
body.vertex_groups.new(name="Chest").add([v.index for v in body.data.vertices if v.co.x > 0], 1, "REPLACE")
for frame, x in ((1, 0), (10, 0.4)):
    body.location.x = x
    body.keyframe_insert("location", frame=frame)
bpy.context.scene.frame_set(3)
body.location.x = -7`);
    const { fits, frames } = await ok('bl_check_garment', { garment: 'Coat', body: 'Body', frames: [1, 10] });
    expect([fits, frames[0].fits, frames[0].gap.min]).toEqual([false, true, expect.closeTo(0.1, 2)]);
    expect(frames[1]).toMatchObject({
      deepest: { depth: expect.closeTo(0.3, 1) },
      inside_by_body_part: { Chest: frames[1].vertices_inside },
    });
    expect(await value('[bpy.context.scene.frame_current, bpy.data.objects["Body"].location.x]')).toEqual([3, -7]);
    await python(
      `bpy.data.objects["Body"].modifiers.new("Rig", "ARMATURE").object = bpy.data.objects.new("Rig", bpy.data.armatures.new("Rig"))`,
    );
    expect((await ok('bl_check_garment', { garment: 'Coat', body: 'Body' })).rig_problems).toEqual([
      'Body is moved by Rig, and Coat is not.',
    ]);
  });
});
