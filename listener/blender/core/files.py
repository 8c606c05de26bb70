"""Opening .blend files, taking data from them, and stepping through the undo history."""

from __future__ import annotations

import functools
import os
from collections import Counter
from typing import Any

import bpy

from listener.blender.blocks import adopting
from listener.blender.extra_slots import find_collection
from listener.blender.guards import existing_file, refuse_linked
from listener.blender.history import (
    file_stamp,
    in_window,
    mark_saved,
    prepare_to_change,
    refuse_while_dragging,
    settle,
    unsaved_work,
    write,
)
from listener.blender.operators import call_operator
from listener.blender.paths import kind_of, kinds, unknown
from listener.blender.undo import forget_stale_data
from listener.blender.values import choose
from listener.common.operation import Args, Editor, Failure, Result, refuse_unsaved
from listener.common.step import Step


def replace_file(args: Args, editor: Editor, action: str, operator: str, **options: Any) -> Result:
    if not args.get("discard"):
        refuse_unsaved(unsaved_work(editor), action, "bl_save")
    refuse_while_dragging()
    settle(editor)
    call_operator(operator, load_ui=False, **options)
    forget_stale_data(editor)
    mark_saved(editor)
    editor.publish()
    # After a file load, the context has no window until Blender's next frame.
    editor.end_frame()
    return {
        "file": bpy.data.filepath or None,
        "scene": bpy.context.scene.name,
        "objects": len(bpy.context.scene.objects),
    }


def open_file(args: Args, editor: Editor) -> Result:
    return replace_file(args, editor, "Opening a file", "wm.open_mainfile", filepath=existing_file(args["path"]))


def new_file(args: Args, editor: Editor) -> Result:
    return replace_file(args, editor, "Starting a new file", "wm.read_homefile", use_empty=args.get("empty", False))


def contents_of(path: str) -> dict[str, list[str]]:
    if bpy.data.filepath and os.path.exists(bpy.data.filepath) and os.path.samefile(path, bpy.data.filepath):
        raise Failure("invalid_arguments", f"{path} is the open file.", "bl_scene_info shows what is in it.")
    try:
        with bpy.data.temp_data() as scratch, scratch.libraries.load(path) as (source, _):
            return {kind: list(getattr(source, kind)) for kind in kinds() if getattr(source, kind, None)}
    except OSError:
        message = f"Blender {bpy.app.version_string} cannot read {path}."
        raise Failure("unreadable", message, "Check that it is a .blend file, and not from a later Blender.") from None


def list_blend(args: Args, editor: Editor) -> Result:
    return {"contents": contents_of(existing_file(args["path"]))}


@write
def append(args: Args, step: Step) -> Result:
    path, kind = existing_file(args["path"]), choose("kind", args["kind"], list(kinds()))
    names, available = list(dict.fromkeys(args["names"])), contents_of(path).get(kind, [])
    for name in set(names).difference(available):
        raise unknown(kinds()[kind].lower(), name, path, available)
    holder = find_collection(args.get("collection"))
    refuse_linked(holder)
    with adopting(step) as appeared, bpy.data.libraries.load(path, link=args.get("link", False)) as (_, wanted):
        setattr(wanted, kind, names)
    blocks = getattr(wanted, kind)
    if kind in ("objects", "collections"):
        place_in(holder, blocks, appeared, step)
    rest = Counter(kind_of(block) for block in appeared if block not in blocks)
    return {"names": [block.name_full for block in blocks], "came_with": dict(rest)}


def place_in(holder: Any, blocks: list[Any], appeared: list[Any], step: Step) -> None:
    """Parents and rigs that came along are placed too, or they would be unseen."""
    held = {obj for block in appeared if isinstance(block, bpy.types.Collection) for obj in block.objects}
    loose = [block for block in appeared if isinstance(block, bpy.types.Object) and block not in held]
    for block in dict.fromkeys([*blocks, *loose]):
        members = holder.objects if isinstance(block, bpy.types.Object) else holder.children
        if block in appeared:
            members.link(block)
        elif block not in members.values():
            step.on_failure(f"{block.name} is placed", functools.partial(members.unlink, block))
            members.link(block)


def undo(args: Args, editor: Editor) -> Result:
    refuse_while_dragging()
    prepare_to_change(editor)
    settle(editor)
    direction, done = "redo" if args.get("redo") else "undo", 0
    while done < args.get("steps", 1) and step_history(direction):
        done += 1
    if not done:
        raise Failure("nothing_to_undo", f"There is nothing to {direction}.", "A checkpoint may hold that state.")
    forget_stale_data(editor)
    # The file on disk may be ahead of this state or behind it.
    editor.state.update({"changed": True, "changed since": file_stamp()})
    editor.end_frame()
    return {"steps": done, "objects": len(bpy.context.scene.objects)}


def step_history(direction: str) -> bool:
    operator = getattr(bpy.ops.ed, direction)
    with in_window():
        return operator.poll() and "FINISHED" in operator()
