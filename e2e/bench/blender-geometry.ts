// Modeling, mesh editing, import and export.
import { join } from 'node:path';
import type { BlenderCase } from './blender-case';

const SIDE = 50;
const VERTICES = Array.from({ length: SIDE ** 2 }, (_, index) => [index % SIDE, Math.floor(index / SIDE), 0]);
const FACES = VERTICES.flatMap(([x, y], at) =>
  x < SIDE - 1 && y < SIDE - 1 ? [[at, at + 1, at + SIDE + 1, at + SIDE]] : [],
);

// A sphere of 2,048 faces, as the only selected object.
const NEW_BALL = `import bmesh
shape = bmesh.new(); shape.loops.layers.uv.new("UVMap")
bmesh.ops.create_uvsphere(shape, u_segments=64, v_segments=32, radius=1.2, calc_uvs=True)
ball = bpy.data.objects.new("Ball", bpy.data.meshes.new("Ball")); shape.to_mesh(ball.data)
bpy.context.scene.collection.objects.link(ball)
for other in bpy.context.selected_objects: other.select_set(False)
ball.select_set(True); bpy.context.view_layer.objects.active = ball`;
const BALL = 'import bmesh\nball = bpy.context.scene.objects["Ball"]\n';
const OPENED = `${BALL}shape = bmesh.new(); shape.from_mesh(ball.data)\n`;
const APPLY = 'bpy.ops.object.modifier_apply(modifier=modifier.name)';
const onBall = (tool: string, args: object, raw: string): BlenderCase => ({
  tool,
  args: { names: ['Ball'], ...args },
  setup: NEW_BALL,
  raw,
});

export const GEOMETRY_CASES: BlenderCase[] = [
  {
    tool: 'bl_create_meshes',
    label: '2,500 vertices',
    args: { meshes: [{ name: 'Land', vertices: VERTICES, faces: FACES }] },
    raw: `mesh = bpy.data.meshes.new("Land"); mesh.from_pydata(${JSON.stringify(VERTICES)}, [], ${JSON.stringify(FACES)}); mesh.validate()
bpy.context.scene.collection.objects.link(bpy.data.objects.new("Land", mesh))`,
  },
  onBall(
    'bl_set_modifiers',
    { modifiers: [{ type: 'solidify', settings: { thickness: 0.1 } }] },
    `${BALL}ball.modifiers.new("Solidify", "SOLIDIFY").thickness = 0.1`,
  ),
  {
    tool: 'bl_boolean',
    args: { name: 'Ball', with: ['Cube'], cutters: 'keep' },
    setup: NEW_BALL,
    raw: `${BALL}modifier = ball.modifiers.new("Cut", "BOOLEAN"); modifier.object = bpy.data.objects["Cube"]; modifier.use_self = True\n${APPLY}`,
  },
  onBall(
    'bl_edit_mesh',
    { steps: [{ select: { facing: [0, 0, 1] } }, { inset: { thickness: 0.01, individual: true } }] },
    `${OPENED}bmesh.ops.inset_individual(shape, faces=[f for f in shape.faces if f.normal.z > 0.866], thickness=0.01, use_even_offset=True, use_interpolate=True)
shape.to_mesh(ball.data); ball.data.update()`,
  ),
  onBall(
    'bl_decimate',
    { ratio: 0.25 },
    `${BALL}modifier = ball.modifiers.new("Less", "DECIMATE"); modifier.ratio = 0.25\n${APPLY}`,
  ),
  onBall(
    'bl_unwrap_uvs',
    {},
    `bpy.ops.object.mode_set(mode="EDIT"); bpy.ops.mesh.select_all(action="SELECT")
bpy.ops.uv.smart_project(island_margin=0.02); bpy.ops.object.mode_set(mode="OBJECT")`,
  ),
  {
    tool: 'bl_export',
    label: 'FBX',
    args: (folder) => ({ names: ['Ball'], path: join(folder, 'ball.fbx') }),
    setup: NEW_BALL,
    read: true,
    raw: 'bpy.ops.export_scene.fbx(filepath=folder + "/ball.fbx", use_selection=True, mesh_smooth_type="FACE", bake_anim=False)',
  },
];
