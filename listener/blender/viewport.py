"""What the person sees: the selection and the viewport. Neither counts as unsaved work."""

from __future__ import annotations

import bpy
import mathutils

from listener.blender.history import is_dragging
from listener.blender.lookup import find_objects
from listener.blender.outline import selected_objects
from listener.common.operation import Args, Editor, Failure, Result


def seen_change(name: str, before: object, after: object) -> Result:
    return {"_changes": [{"target": "viewport", "property": name, "before": before, "after": after}]}


def select_objects(args: Args, editor: Editor) -> Result:
    if bpy.context.mode != "OBJECT" or is_dragging():
        raise Failure("in_use", "Someone is editing or moving an object.", "Try again once Blender is in Object Mode.")
    layer, wanted = bpy.context.view_layer, find_objects(args["names"])
    before, visible = selected_objects(), [obj for obj in wanted if obj.visible_get() and not obj.hide_select]
    for obj in [] if args.get("add") else before:
        obj.select_set(False)
    for obj in visible:
        obj.select_set(True)
    if visible:
        layer.objects.active = visible[-1]
    names = [obj.name_full for obj in selected_objects()]
    hidden = sorted({obj.name_full for obj in wanted}.difference(names))
    change = seen_change("selection", [obj.name_full for obj in before], names)
    return {"selected": names, **({"hidden_or_locked": hidden} if hidden else {}), **change}


def focus_on_object(args: Args, editor: Editor) -> Result:
    [obj] = find_objects([args["name"]])
    windows = [] if bpy.app.background else bpy.context.window_manager.windows
    areas = [area for window in windows for area in window.screen.areas if area.type == "VIEW_3D"]
    if not areas:
        raise Failure("no_viewport", "This Blender has no 3D viewport.", "Start it with a window, and show one.")
    bpy.context.view_layer.update()
    corners = [obj.matrix_world @ mathutils.Vector(corner) for corner in obj.bound_box]
    view = max(areas, key=lambda area: area.width * area.height).spaces.active.region_3d
    before = list(view.view_location)
    # Out of the camera's view first, since a camera that is locked to the view would move with it.
    if view.view_perspective == "CAMERA":
        view.view_perspective = "PERSP"
    view.view_location = centre = (corners[0] + corners[6]) / 2
    view.view_distance = max((corner - centre).length for corner in corners) * 3.5 or 5
    return {"name": obj.name_full, **seen_change("camera", before, list(view.view_location))}
