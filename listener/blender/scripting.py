"""Raw Python and batches in Blender."""

from __future__ import annotations

import functools

import bpy
import mathutils

from listener.blender.history import run_step, settle, write
from listener.blender.undo import UndoneStep, undo_obstacle, undoable
from listener.common.batch import check_calls, refuse_without_undo, run_batch
from listener.common.operation import Args, Editor, Result
from listener.common.python import execute


def execute_python(args: Args, editor: Editor) -> Result:
    # Blender does not say when a step is pushed, and one undo would then go only part of the way back.
    obstacle = "it pushes undo steps of its own" if "undo_push" in args["code"] else None
    obstacle = obstacle if args["undo"] else "undo was false"
    return execute(args, editor, {"bpy": bpy, "mathutils": mathutils}, functools.partial(undoable, obstacle=obstacle))


def batch(args: Args, editor: Editor) -> Result:
    # A call that only undo can roll back may fail partway, so it needs undo even when it comes last.
    reshapes = any(hasattr(editor.modules.operation(reference), "needs_undo") for reference in args["_operations"])
    needs_undo = refuse_without_undo(args, undo_obstacle(), reshapes)
    if args["dry_run"]:
        return check_calls(args, editor)
    settle(editor)
    try:
        if needs_undo:
            return undoable(editor, "batch", lambda: run_step(UndoneStep(editor), run_batch, args))
        return write(run_batch)(args, editor)
    finally:
        settle(editor)
