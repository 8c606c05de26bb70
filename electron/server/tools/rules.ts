export const GENERAL_RULES = [
  'Call status first. Find the tool for a task with find_tools, then run it with query_tool (reads) or call_tool.',
  'For many changes use one call with a list, batch (all or nothing) or run_script (loops and logic).',
  'A failure gives its cause, a fix and an outcome: not_run, rolled_back, partial or unknown.',
  'After unknown, send the same call again: a write runs at most once.',
  'Trim a reply with _select or _omit, and read on with _cursor. With several editors, name one in _editor.',
];

export const PYTHON_RULES = {
  all: [
    'Code runs on the main thread and freezes the editor. Start no threads; time.sleep and input are refused.',
    'Set `_result` to return a value. What is printed comes back as `stdout`.',
    'Variables last for one call, unless calls share a `namespace`.',
    'Your own loops are stopped after `timeout` (25 s). One long call into the editor cannot be stopped.',
    'A call is one undo step. If it raises, that step is undone where that is safe, and `undo` in the error says so.',
  ],
  blender: [
    '`bpy` and `mathutils` are in scope. Prefer bpy.data to bpy.ops, which is some fifty times slower in a loop.',
    'The context has no area. Run an operator that needs one under bpy.context.temp_override(window=…, area=…).',
    'Find nodes by type, not by name: names are translated.',
    'matrix_world and dimensions are stale until bpy.context.view_layer.update().',
    'In a namespace keep names, not Blender data: after an undo or a file load, an old reference can crash Blender.',
  ],
  unreal: [
    '`unreal` is in scope. Get subsystems with unreal.get_editor_subsystem(unreal.EditorActorSubsystem).',
    'Call modify() on an object before changing it, or the change is neither saved nor undoable.',
    'Pass undo: false to compile a Blueprint, load a level or undo: those must not run inside a transaction.',
    'Rotator takes roll, pitch, yaw, and Color takes b, g, r, a. Use keywords.',
    'set_actor_location needs its sweep and teleport arguments. Units are centimetres, with Z up.',
  ],
  uefn: [
    "The project's mount is the first part of the world's path. /Game and unreal.Paths are Fortnite's own.",
    'Never list or search assets outside the project, or sweep dir() and every property: both can crash UEFN.',
    'to_luf(t) and from_luf(t) convert a dict of location, rotation and scale to and from Left, Up, Forward.',
    'Write no .py file into the project. It blocks Launch Session and publishing.',
  ],
};
