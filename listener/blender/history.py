"""Undo steps and unsaved work. Blender tracks neither for changes made from Python."""

from __future__ import annotations

import functools
import os
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import bpy

from listener.common.operation import Args, Editor, Failure, Operation, Result
from listener.common.step import Step, Write

UNDO = "blender undo step"
INTERFACE_TYPES = (bpy.types.Screen, bpy.types.WorkSpace, bpy.types.WindowManager)


def in_window() -> AbstractContextManager[object]:
    """Timers run with no window in their context, and most operators need one."""
    windows = bpy.context.window_manager.windows
    if bpy.context.window is not None or not windows:
        return nullcontext()
    return bpy.context.temp_override(window=windows[0], screen=windows[0].screen)


def show_scene(scene: Any) -> None:
    with in_window():
        bpy.context.window.scene = scene


def is_dragging() -> bool:
    """Timers fire in the middle of a person's move, rotate or scale. Blender tells of that from 4.2 on."""
    running = [op for window in bpy.context.window_manager.windows for op in getattr(window, "modal_operators", ())]
    return any(op.bl_idname.startswith("TRANSFORM_OT") for op in running)


def refuse_while_dragging() -> None:
    if is_dragging():
        raise Failure("in_use", "Someone is in the middle of moving something.", "Send the call again in a moment.")


def push_undo(message: str) -> None:
    with in_window():
        bpy.ops.ed.undo_push(message=message)


def file_stamp() -> tuple[str, int]:
    path = bpy.data.filepath
    return path, os.stat(path).st_mtime_ns if os.path.exists(path) else 0


def prepare_to_change(editor: Editor) -> None:
    # Under -b the undo stack of each file starts empty, with nothing for the first change to go back to.
    # Loading a file drops ordinary handlers, so one that is still there shows that this file has its first step.
    marker = editor.state.setdefault("undo marker", lambda *_: None)
    if bpy.app.background and marker not in bpy.app.handlers.load_post:
        bpy.app.handlers.load_post.append(marker)
        push_undo("Original")


def mark_changed(editor: Editor, message: str) -> None:
    """An undo step costs up to 30 ms, so a burst of calls shares one, pushed before the user gets control."""

    def push() -> None:
        editor.state["changed since"] = file_stamp()
        push_undo("Backlot: " + message)

    editor.state["changed"] = True
    editor.at_frame_end[UNDO] = push


def settle(editor: Editor) -> bool:
    """Gives the changes so far their undo step now. Returns whether there were any."""
    push = editor.at_frame_end.pop(UNDO, None)
    if push:
        push()
    return push is not None


def mark_saved(editor: Editor) -> None:
    editor.state["changed"] = False


def unsaved_work(editor: Editor) -> list[str]:
    name = os.path.basename(bpy.data.filepath) or "the untitled file"
    if bpy.app.background:
        # Here is_dirty never clears, so only our own count holds, and only from the start of the process.
        changed = editor.state.get("changed", editor.memory.launch is None)
    else:
        # A script that saves and then edits leaves is_dirty false. The stamp shows whether anyone saved since.
        ours = UNDO in editor.at_frame_end or editor.state.get("changed since") == file_stamp()
        changed = bpy.data.is_dirty or (editor.state.get("changed") and ours)
    unsaved = [f"{name} may have changed since it was last saved"] if changed else []
    return unsaved + [f"the image {image.name} has unsaved pixels" for image in painted_images()]


def painted_images() -> list[Any]:
    return [image for image in bpy.data.images if image.is_dirty and image.type in ("IMAGE", "UV_TEST")]


def run_step(step: Step, work: Write, args: Args) -> Result:
    result = step.run(work, args)
    # Or a revert would put back the recorded part of the call, and take that for the whole.
    if step.unrecorded and any("via" in change for change in step.changes):
        step.record("Blender", "other changes", None, "; ".join(step.unrecorded[:5]))
    return result


def write(work: Write) -> Operation:
    """Makes an operation of a function that changes the scene."""

    @functools.wraps(work)
    def operation(args: Args, editor: Editor) -> Result:
        prepare_to_change(editor)
        step = Step(editor)
        try:
            return run_step(step, work, args)
        finally:
            if step.restores:
                mark_changed(editor, work.__name__.replace("_", " "))

    return operation
