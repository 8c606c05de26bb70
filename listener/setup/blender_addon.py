"""Installs or removes the add-on. Only Blender knows its own folders, and can write its preferences."""

from __future__ import annotations

import contextlib
import importlib
import json
import os
import shutil
from typing import Any

import addon_utils
import bpy

MODULE = "backlot_addon"


def switch(args: dict[str, Any], _editor: object = None) -> dict[str, Any]:
    """Switches it on or off in this Blender. An open one must follow, or it would save the old choice on exit."""
    addons = bpy.context.preferences.addons
    if args["on"]:
        bpy.utils.refresh_script_paths()
        importlib.invalidate_caches()
        addon_utils.enable(MODULE, default_set=True)
    elif MODULE in addons:
        addon_utils.disable(MODULE, default_set=True)
    return {"on": MODULE in addons}


def content_of(path: str) -> bytes | None:
    with contextlib.suppress(FileNotFoundError), open(path, "rb") as file:
        return file.read()
    return None


def manage(source: str | None, backup: str) -> dict[str, Any]:
    preferences = os.path.join(bpy.utils.user_resource("CONFIG"), "userpref.blend")
    is_new = not os.path.exists(preferences)
    # Once preferences are saved, Blender no longer offers to take over those of the version before.
    if source and is_new and bpy.ops.preferences.copy_prev.poll():
        return {"never_opened": True}
    path = os.path.join(bpy.utils.user_resource("SCRIPTS", path="addons", create=bool(source)), MODULE + ".py")
    wanted = source.encode() if source else None
    was_on = MODULE in bpy.context.preferences.addons
    changed = content_of(path) != wanted or was_on != bool(source)
    if wanted and changed:
        with open(path, "wb") as file:
            file.write(wanted)
    if was_on != bool(source):
        if not is_new:
            shutil.copyfile(preferences, backup)
        if switch({"on": bool(source)})["on"] != bool(source):
            raise RuntimeError("Blender could not load the add-on.")
        bpy.ops.wm.save_userpref()
    if not wanted and os.path.exists(path):
        os.remove(path)
    version = ".".join(map(str, bpy.app.version))
    return {"file": path, "preferences": preferences, "changed": changed, "version": version}


if __name__ == "__main__":
    print("\nBACKLOT_RESULT " + json.dumps(manage(**json.loads(os.environ["BACKLOT_ADDON"]))), flush=True)
