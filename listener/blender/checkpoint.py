"""Copies of the open file, unsaved work included."""

from __future__ import annotations

import os
import shutil

import bpy

from listener.blender.history import in_window, mark_changed, prepare_to_change, settle, unsaved_work
from listener.common.operation import Args, Editor, Failure, Result, refuse_unsaved

COPY = "scene.blend"


def create(args: Args, editor: Editor) -> Result:
    settle(editor)
    os.makedirs(args["folder"], exist_ok=True)
    try:
        with in_window():
            # Relative paths stay as they are, since the copy is only ever opened from the original's place.
            bpy.ops.wm.save_as_mainfile(filepath=os.path.join(args["folder"], COPY), copy=True, relative_remap=False)
    except RuntimeError as error:
        raise Failure("save_failed", str(error).strip(), "Make room in Backlot's state folder.") from None
    return {"source": bpy.data.filepath or None}


def restore(args: Args, editor: Editor) -> Result:
    if not args["discard"]:
        refuse_unsaved(unsaved_work(editor), "Restoring a checkpoint", "bl_save")
    previous = create({"folder": args["backup_folder"]}, editor)
    copy, original = os.path.join(args["folder"], COPY), args["source"]
    with in_window():
        if original:
            open_in_place_of(copy, original)
        else:
            bpy.ops.wm.read_homefile(filepath=copy, load_ui=False)
    prepare_to_change(editor)
    mark_changed(editor, "restore checkpoint")
    editor.publish()
    editor.end_frame()
    return previous


def open_in_place_of(copy: str, original: str) -> None:
    """Blender takes its file's path from where it was opened. The original steps aside for that, and comes back."""
    aside = original + ".before-restore"
    if os.path.exists(aside):
        raise Failure(
            "file_exists", f"{aside} is left from an interrupted restore.", "It is your file: rename it back."
        )
    existed = os.path.exists(original)
    try:
        if existed:
            os.rename(original, aside)
    except OSError as error:
        raise Failure("file_locked", str(error), "Close whatever has the file open.") from None
    try:
        os.makedirs(os.path.dirname(original), exist_ok=True)
        shutil.copyfile(copy, original)
        bpy.ops.wm.open_mainfile(filepath=original, load_ui=False)
    finally:
        if existed:
            os.replace(aside, original)
