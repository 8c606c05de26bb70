"""Cameras: the lens, the focus and the framing."""

from __future__ import annotations

from typing import Any

import bpy
import mathutils

from listener.blender.blocks import is_new
from listener.blender.history import write
from listener.blender.lighting.aim import named_object, place, place_and_aim, placement, world_matrix
from listener.blender.lighting.framing import all_corners, corners_of, extent, fit, turn_from
from listener.blender.lookup import find_objects
from listener.blender.properties import apply_settings, get_value, set_value
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

LENS = {"lens": "lens", "fov": "angle", "ortho_scale": "ortho_scale", "fstop": "dof.aperture_fstop"}
PROJECTIONS = {"perspective": "PERSP", "orthographic": "ORTHO"}
# A three-quarter view, as azimuth and elevation.
FIRST_VIEW = (30, 20)


def frame(args: Args, step: Step, camera: Any) -> None:
    corners = corners_of(find_objects(args["frame"])) if "frame" in args else all_corners()
    turn = world_matrix(camera).to_quaternion()
    if "azimuth" in args or "elevation" in args or (is_new(step, camera) and "rotation" not in args):
        turn = turn_from(args.get("azimuth", FIRST_VIEW[0]), args.get("elevation", FIRST_VIEW[1]))
    location, needs = fit(camera.data, turn, corners, args.get("margin", 0.1))
    apply_settings(step, camera.data, needs)
    place(step, camera, location, turn)


def focus(args: Args, step: Step, camera: Any) -> None:
    distance = args.get("focus_distance")
    if "focus_on" in args:
        # A distance to the middle of the bounds, since an object's origin may be anywhere.
        matrix = world_matrix(camera)
        ahead = matrix.to_quaternion() @ mathutils.Vector((0, 0, -1))
        distance = abs((extent(corners_of(find_objects([args["focus_on"]])))[0] - matrix.translation).dot(ahead))
    if distance is not None:
        apply_settings(step, camera.data.dof, {"focus_object": None, "focus_distance": distance})
    if distance is not None or "fstop" in args or "depth_of_field" in args:
        set_value(step, camera.data.dof, "use_dof", args.get("depth_of_field", True))


@write
def set_camera(args: Args, step: Step) -> Result:
    scene = bpy.context.scene
    frames = "frame" in args or args.get("frame_all", False)
    clashes = ("location", "look_at", "target") if frames else ("azimuth", "elevation", "margin")
    if any(key in args for key in clashes):
        fix = "Use frame or frame_all with azimuth and elevation, or else location with look_at or target."
        raise Failure("invalid_arguments", f"{', '.join(k for k in clashes if k in args)} cannot be used here.", fix)
    camera = scene.camera if "name" not in args else None
    if camera is None or camera.type != "CAMERA":
        camera = named_object(step, args.get("name", "Camera"), "cameras")
    lens = camera.data
    wanted = {"type": PROJECTIONS[args["projection"]]} if "projection" in args else {}
    wanted.update({name: args[key] for key, name in LENS.items() if key in args})
    apply_settings(step, lens, wanted)
    now = apply_settings(step, lens, args.get("settings", {}))
    place_and_aim(step, camera, args)
    if frames:
        frame(args, step, camera)
    focus(args, step, camera)
    if args.get("active", is_new(step, camera) or scene.camera is None) and scene.camera != camera:
        set_value(step, scene, "camera", camera)
    shown = {
        key: get_value(lens, name) for key, name in LENS.items() if (key == "ortho_scale") == (lens.type == "ORTHO")
    }
    shown["focus_distance"] = get_value(lens.dof, "focus_distance") if lens.dof.use_dof else None
    return {**placement(camera), "created": is_new(step, camera), "active": scene.camera == camera, **shown, **now}
