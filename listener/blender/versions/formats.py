"""Which importer reads each format, and what it needs in order to run."""

from __future__ import annotations

import importlib
from contextlib import ExitStack

import addon_utils

from listener.blender.versions.require import at_least
from listener.common.operation import Failure

ADD_ONS = {"fbx": "io_scene_fbx", "gltf": "io_scene_gltf2"}


def importer_for(kind: str) -> str:
    # The one built in since 4.5 is many times faster, and reads FBX as text too.
    fbx = "wm.fbx_import" if at_least(5) else "import_scene.fbx"
    return {"fbx": fbx, "gltf": "import_scene.gltf", "obj": "wm.obj_import"}[kind]


def prepare_format(kind: str, cleanup: ExitStack) -> None:
    if kind in ADD_ONS and not addon_utils.check(ADD_ONS[kind])[1]:
        addon_utils.enable(ADD_ONS[kind])
    if kind != "gltf":
        return
    try:
        numpy = importlib.import_module("numpy")
    except ImportError:
        fix = "Install it (python3-numpy on Debian and Ubuntu), or use FBX."
        raise Failure("unsupported", "glTF needs NumPy, and this Blender has none.", fix) from None
    # Blender 3.4's add-on uses a name that NumPy 1.24 dropped, and Linux distributions pair the two.
    if "bool" not in vars(numpy):
        vars(numpy)["bool"] = bool
        cleanup.callback(vars(numpy).pop, "bool")
