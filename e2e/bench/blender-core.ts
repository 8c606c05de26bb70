import type { BlenderCase } from './blender-case';

const CUBE = 'cube = bpy.context.scene.objects["Cube"]\n';
const LIGHT = 'light = bpy.context.scene.objects["Light"]\n';

export const CORE_CASES: BlenderCase[] = [
  {
    tool: 'bl_scene_info',
    args: {},
    read: true,
    raw: `import collections
scene = bpy.context.scene
_result = [collections.Counter([o.type for o in scene.objects]), [(c.name, len(c.objects)) for c in (scene.collection, *bpy.data.collections)],
    [o.name for o in bpy.context.view_layer.objects.selected], len(bpy.data.objects), len(bpy.data.meshes), scene.render.engine]`,
  },
  {
    tool: 'bl_object_info',
    args: { names: ['Cube'] },
    read: true,
    raw: `${CUBE}bpy.context.view_layer.update()
_result = [cube.location[:], cube.dimensions[:], [c[:] for c in cube.bound_box], [c.name for c in cube.children],
    [c.name for c in cube.users_collection], len(cube.data.vertices), cube.visible_get()]`,
  },
  {
    tool: 'bl_get_properties',
    args: { paths: ['objects["Light"].data.energy', 'scene.render.fps'] },
    read: true,
    raw: '_result = [bpy.data.objects["Light"].data.energy, bpy.context.scene.render.fps]',
  },
  {
    tool: 'bl_set_properties',
    args: { path: 'objects["Light"]', values: { 'location.z': 3, 'data.energy': 50, display_type: 'wire' } },
    raw: `${LIGHT}light.location.z = 3; light.data.energy = 50; light.display_type = "WIRE"`,
  },
  {
    tool: 'bl_transform_objects',
    args: { names: ['Cube', 'Light'], move: [0, 0, 1] },
    raw: `${CUBE}${LIGHT}cube.location.z += 1; light.location.z += 1`,
  },
  {
    tool: 'bl_apply_transform',
    args: { names: ['Cube'] },
    setup: `${CUBE}cube.scale.x = 1.1`,
    raw: 'bpy.ops.object.transform_apply(location=False)',
  },
  {
    tool: 'bl_set_parent',
    args: { names: ['Light'], parent: 'Cube' },
    setup: `${LIGHT}light.parent = None`,
    raw: `${CUBE}${LIGHT}light.parent = cube; light.matrix_parent_inverse = cube.matrix_world.inverted()`,
  },
  {
    tool: 'bl_duplicate_objects',
    label: '100 copies',
    args: { names: ['Cube'], count: 100, offset: [3, 0, 0] },
    raw: `${CUBE}holder = cube.users_collection[0]
for i in range(100):
    copy = cube.copy(); copy.data = cube.data.copy(); copy.location.x += 3 * i + 3; holder.objects.link(copy)`,
  },
  {
    tool: 'bl_set_visibility',
    args: { objects: ['Light'], viewport: false, render: false },
    setup: `${LIGHT}light.hide_set(False); light.hide_render = False`,
    raw: `${LIGHT}light.hide_set(True); light.hide_render = True`,
  },
  {
    tool: 'bl_edit_collection',
    args: { name: 'Props', link: ['Cube'] },
    raw: `${CUBE}props = bpy.data.collections.new("Props"); bpy.context.scene.collection.children.link(props); props.objects.link(cube)`,
  },
];
