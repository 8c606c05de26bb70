// Animation, rigging, motion and physics.
import type { BlenderCase } from './blender-case';

const CUBE = 'cube = bpy.context.scene.objects["Cube"]\n';
const STILL = `${CUBE}cube.animation_data_clear(); cube.constraints.clear(); cube.modifiers.clear()\n`;
const KEYED = `${STILL}for frame in range(200):
    cube.location = (frame % 3, frame, 0); cube.keyframe_insert("location", frame=frame)
`;
const CURVES = `action = cube.animation_data.action
curves = action.fcurves if hasattr(action, "fcurves") else action.layers[0].strips[0].channelbags[0].fcurves
`;
const ONLY = `def only(*objects):
    for other in bpy.context.selected_objects: other.select_set(False)
    for obj in objects: obj.select_set(True)
    bpy.context.view_layer.objects.active = objects[0]
`;
const RIG = `${ONLY}rig = bpy.data.objects.new("Rig", bpy.data.armatures.new("Rig"))
bpy.context.scene.collection.objects.link(rig); only(rig)
bpy.ops.object.mode_set(mode="EDIT")
parent = None
for n in range(20):
    bone = rig.data.edit_bones.new(f"b{n}")
    bone.head, bone.tail, bone.parent, bone.use_connect = (0, 0, n / 10 - 1), (0, 0, n / 10 - 0.9), parent, n > 0
    parent = bone
bpy.ops.object.mode_set(mode="OBJECT")
`;
const mesh = (operator: string): string =>
  `bpy.ops.mesh.${operator}; bpy.context.view_layer.objects.active.name = "Mesh"\n`;
const MESH = 'mesh = bpy.context.scene.objects["Mesh"]\n';
const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export const MOVEMENT_CASES: BlenderCase[] = [
  {
    tool: 'bl_set_keyframes',
    args: {
      tracks: [
        {
          object: 'Cube',
          property: 'location',
          keys: upTo(200).map((frame) => ({ frame, value: [frame % 3, frame, 0] })),
        },
      ],
    },
    setup: STILL,
    raw: KEYED,
  },
  {
    tool: 'bl_edit_armature',
    args: {
      armature: 'Rig',
      create: true,
      bones: upTo(20).map((n) => ({
        name: `b${n}`,
        tail: [0, 0, n / 10 - 0.9],
        ...(n ? { parent: `b${n - 1}` } : { head: [0, 0, -1] }),
      })),
    },
    raw: RIG,
  },
  {
    tool: 'bl_pose_bones',
    args: {
      armature: 'Rig',
      poses: upTo(10).map((frame) => ({
        frame,
        bones: upTo(20).map((n) => ({ name: `b${n}`, rotation: [frame, 0, 0] })),
      })),
    },
    setup: RIG,
    raw: `import mathutils
for frame in range(10):
    for bone in bpy.context.scene.objects["Rig"].pose.bones:
        bone.rotation_quaternion = mathutils.Euler((frame / 57.3, 0, 0)).to_quaternion()
        bone.keyframe_insert("rotation_quaternion", frame=frame)`,
  },
  {
    tool: 'bl_bind_skin',
    args: { armature: 'Rig', meshes: ['Mesh'] },
    setup: RIG + mesh('primitive_uv_sphere_add(segments=64, ring_count=32)'),
    raw: `${ONLY}${MESH}only(bpy.context.scene.objects["Rig"], mesh)
bpy.ops.object.parent_set(type="ARMATURE_AUTO"); only(mesh)
bpy.ops.object.vertex_group_limit_total(limit=4); bpy.ops.object.vertex_group_normalize_all(lock_active=False)`,
  },
  {
    tool: 'bl_rigify_generate',
    args: { metarig: 'metarig' },
    setup: `import addon_utils
if not addon_utils.check("rigify")[1]: addon_utils.enable("rigify", default_set=True)
bpy.ops.object.armature_basic_human_metarig_add()`,
    raw: 'bpy.ops.pose.rigify_generate()',
  },
  {
    tool: 'bl_save_pose',
    args: { armature: 'Rig', name: 'Pose' },
    setup: RIG,
    raw: `rig = bpy.context.scene.objects["Rig"]
for bone in rig.pose.bones:
    for name in ("location", "rotation_quaternion", "scale"): bone.keyframe_insert(name, frame=1)
rig.animation_data.action.asset_mark(); rig.animation_data.action = None`,
  },
  {
    tool: 'bl_edit_keyframes',
    args: { object: 'Cube', shift: 5 },
    setup: KEYED,
    raw: `${CUBE}${CURVES}for curve in curves:
    for key in curve.keyframe_points: key.co.x += 5; key.handle_left.x += 5; key.handle_right.x += 5
    curve.update()`,
  },
  {
    tool: 'bl_sample_motion',
    args: { targets: [{ object: 'Cube' }], start: 1, end: 50 },
    read: true,
    setup: KEYED,
    raw: `${CUBE}_result = []
for frame in range(1, 51):
    bpy.context.scene.frame_set(frame); _result.append(cube.matrix_world.translation[:])
bpy.context.scene.frame_set(1)`,
  },
  {
    tool: 'bl_set_cloth',
    args: { objects: ['Mesh'], colliders: ['Cube'], settings: { mass: 0.5 } },
    setup: STILL + mesh('primitive_grid_add()'),
    raw: `${CUBE}${MESH}mesh.modifiers.new("Cloth", "CLOTH").settings.mass = 0.5; cube.modifiers.new("Collision", "COLLISION")`,
  },
  {
    tool: 'bl_bake_physics',
    args: { end: 10 },
    setup: `${STILL}${mesh('primitive_grid_add(x_subdivisions=20, y_subdivisions=20)')}${MESH}mesh.modifiers.new("Cloth", "CLOTH")`,
    raw: `${MESH}cache = mesh.modifiers[0].point_cache; cache.frame_end = 10
with bpy.context.temp_override(point_cache=cache): bpy.ops.ptcache.bake(bake=True)`,
  },
];
