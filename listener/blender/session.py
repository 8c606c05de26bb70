"""Blender as a whole: its state, its file, and quitting."""

from __future__ import annotations

import os

import bpy

from listener.blender.guards import absolute_path, refuse_overwrite
from listener.blender.history import in_window, mark_saved, painted_images, settle, unsaved_work
from listener.common.health import diagnose
from listener.common.operation import Args, Editor, Failure, Result, refuse_unsaved


def status(args: Args, editor: Editor) -> Result:
    scene = bpy.context.scene
    return {
        "version": editor.host.version,
        "headless": editor.host.headless,
        "file": bpy.data.filepath or None,
        "unsaved": bool(unsaved_work(editor)),
        "scene": scene.name,
        "objects": len(scene.objects),
        "camera": scene.camera.name if scene.camera else None,
        "engine": scene.render.engine,
        "frame": scene.frame_current,
        "mode": bpy.context.mode,
    }


def diagnostics(args: Args, editor: Editor) -> Result:
    return diagnose(editor, bpy.context.scene.name)


def save(args: Args, editor: Editor) -> Result:
    current = bpy.data.filepath
    if not (args.get("path") or current):
        raise Failure("path_needed", "This file has never been saved.", "Pass path, ending in .blend.")
    path = absolute_path(args.get("path") or current)
    if not path.lower().endswith(".blend") and path != current:
        path += ".blend"
    if not (os.path.exists(path) and os.path.exists(current) and os.path.samefile(path, current)):
        refuse_overwrite([path], args)
    settle(editor)
    painted = painted_images()
    try:
        # Into the .blend file, which keeps the pixels without replacing the images' own files.
        for image in painted:
            image.pack()
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with in_window():
            bpy.ops.wm.save_as_mainfile(filepath=path, check_existing=False)
    except (OSError, RuntimeError) as error:
        message = f"Blender could not save {path}: {str(error).strip()}"
        raise Failure("save_failed", message, "Choose a folder that can be written to and has room.") from None
    mark_saved(editor)
    editor.publish()
    # Blender clears its unsaved mark after this tick, which would hide a change made later in the same one.
    editor.end_frame()
    packed = {"packed_images": [image.name for image in painted]} if painted else {}
    return {"file": bpy.data.filepath, "bytes": os.path.getsize(bpy.data.filepath), **packed}


def quit_editor(args: Args, editor: Editor) -> Result:
    if not args.get("discard"):
        refuse_unsaved(unsaved_work(editor), "Stopping Blender", "bl_save")

    def quit_now() -> None:
        # Under -b, Blender ends when the listener's loop does.
        if not bpy.app.background:
            with in_window():
                bpy.ops.wm.quit_blender()

    editor.close_then(quit_now)
    return {"project": editor.host.project()}
