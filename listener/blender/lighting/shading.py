"""How the 3D viewport draws the scene. That is not unsaved work."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.lighting.framing import turn_from
from listener.blender.properties import apply_settings, get_value
from listener.blender.viewport import seen_change
from listener.common.operation import Args, Editor, Failure, Result
from listener.common.step import Step

VIEWS = {"front": (0, 0), "right": (90, 0), "back": (180, 0), "left": (-90, 0), "top": (0, 90), "bottom": (0, -90)}
SETTINGS = {"shading": "shading.type", "color": "shading.color_type", "overlays": "overlay.show_overlays"}


def main_viewport() -> tuple[Any, Any]:
    """The window and the area of the largest one. Under -b it is in the layout that will be saved."""
    windows = bpy.context.window_manager.windows
    found = [(window, area) for window in windows for area in window.screen.areas if area.type == "VIEW_3D"]
    if not found:
        raise Failure("no_viewport", "This Blender shows no 3D viewport.", "Switch to a workspace with one.")
    return max(found, key=lambda pair: pair[1].width * pair[1].height)


def viewport_state(space: Any) -> Result:
    state = {key: get_value(space, name) for key, name in SETTINGS.items()}
    return {**state, "projection": space.region_3d.view_perspective}


def change_viewport(args: Args, step: Step) -> Result:
    space = main_viewport()[1].spaces.active
    if args.get("view") == "camera" and bpy.context.scene.camera is None:
        raise Failure("not_found", "The scene has no camera to look through.", "bl_set_camera makes one.")
    apply_settings(step, space, {name: args[key] for key, name in SETTINGS.items() if key in args})
    now = apply_settings(step, space, args.get("settings", {}))
    view = args.get("view")
    if view:
        space.region_3d.view_perspective = {"camera": "CAMERA", "perspective": "PERSP"}.get(view, "ORTHO")
    if view in VIEWS:
        space.region_3d.view_rotation = turn_from(*VIEWS[view])
    return {**viewport_state(space), **now}


def set_viewport(args: Args, editor: Editor) -> Result:
    before = viewport_state(main_viewport()[1].spaces.active)
    now = Step(editor).run(change_viewport, args)
    return {**now, **seen_change("shading", before, {key: now[key] for key in before})}
