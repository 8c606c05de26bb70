"""A still picture of the scene, leaving its settings as they were."""

from __future__ import annotations

import base64
import math
import os
import tempfile
from contextlib import ExitStack
from typing import Any

import bpy
import mathutils

from listener.blender.history import in_window
from listener.blender.lookup import find_objects
from listener.blender.render_safety import borrow, protect_work
from listener.common.operation import MAX_IMAGE_BYTES, Args, Editor, Failure, Result

DEFAULT_LONG_SIDE = 960
ENCODINGS = (("PNG", 100), ("JPEG", 90), ("JPEG", 75), ("JPEG", 50), ("JPEG", 25), ("JPEG", 5))


def engine_id(engine: str) -> str:
    if engine == "eevee":
        return "BLENDER_EEVEE_NEXT" if (4, 2) <= bpy.app.version < (5, 0) else "BLENDER_EEVEE"
    return "CYCLES" if engine == "cycles" else "BLENDER_WORKBENCH"


def picture_size(args: Args, settings: Any) -> tuple[int, int]:
    aspect = settings.resolution_x / settings.resolution_y
    width = args.get("width") or (args["height"] * aspect if "height" in args else DEFAULT_LONG_SIDE * min(aspect, 1))
    height = args.get("height") or width / aspect
    shrink = min(1, 1920 / max(width, height))
    return max(4, round(width * shrink)), max(4, round(height * shrink))


def overview_camera(scene: Any, cleanup: ExitStack, aspect: float) -> Any:
    """A temporary camera that has everything in view."""
    bpy.context.view_layer.update()
    shown = [obj for obj in scene.objects if not obj.hide_render and obj.type not in ("LIGHT", "CAMERA", "EMPTY")]
    corners = [obj.matrix_world @ mathutils.Vector(corner) for obj in shown for corner in obj.bound_box]
    turn = mathutils.Vector((1, -1, 0.7)).to_track_quat("Z", "Y")
    into_view = turn.inverted()
    points = [into_view @ corner for corner in corners] or [mathutils.Vector()]
    xs, ys, zs = zip(*points)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    lens = bpy.data.cameras.new("Backlot overview")
    camera = bpy.data.objects.new("Backlot overview", lens)
    cleanup.callback(bpy.data.batch_remove, [camera, lens])
    # The lens's angle spans the picture's longer side. A tenth of it is left as a margin.
    slope = math.tan(lens.angle / 2) * 0.9
    across, up = slope * min(1, aspect), slope * min(1, 1 / aspect)
    z = max(point.z + max(abs(point.x - x) / across, abs(point.y - y) / up, 0.01) for point in points)
    camera.location = turn @ mathutils.Vector((x, y, z))
    camera.rotation_euler = turn.to_euler()
    lens.clip_start, lens.clip_end = (z - max(zs)) / 2, (z - min(zs)) * 2
    scene.collection.objects.link(camera)
    return camera


def choose_camera(args: Args, scene: Any) -> Any:
    if "camera" not in args:
        return None if args.get("frame_all") else scene.camera
    [camera] = find_objects([args["camera"]])
    if camera.type != "CAMERA":
        raise Failure("invalid_arguments", f"{camera.name} is not a camera.", "Name a camera, or pass frame_all: true.")
    return camera


def borrow_quality(args: Args, scene: Any, cleanup: ExitStack) -> None:
    if scene.render.engine == "CYCLES":
        import _cycles

        # Builds without the denoiser fail the whole render when it is asked for.
        denoise = scene.cycles.use_denoising and _cycles.with_openimagedenoise
        borrow(cleanup, scene.cycles, samples=args.get("samples", min(scene.cycles.samples, 32)), use_denoising=denoise)
    else:
        borrow(cleanup, scene.eevee, taa_render_samples=args.get("samples", min(scene.eevee.taa_render_samples, 16)))


def encode_render(scene: Any, cleanup: ExitStack) -> Result:
    folder = cleanup.enter_context(tempfile.TemporaryDirectory())
    output = scene.render.image_settings
    # Changing the format resets the depth and channels, so those are put back after it.
    borrow(cleanup, output, color_depth=output.color_depth, color_mode=output.color_mode, quality=output.quality)
    borrow(cleanup, output, file_format=output.file_format)
    if hasattr(output, "media_type"):
        borrow(cleanup, output, media_type="IMAGE")
    picture = next(image for image in bpy.data.images if image.type == "RENDER_RESULT")
    for file_format, quality in ENCODINGS:
        output.file_format = file_format
        output.color_depth, output.color_mode, output.quality = "8", "RGB", quality
        path = os.path.join(folder, "render." + file_format.lower())
        picture.save_render(path, scene=scene)
        if os.path.getsize(path) <= MAX_IMAGE_BYTES:
            with open(path, "rb") as file:
                return {"mimeType": "image/" + file_format.lower(), "data": base64.b64encode(file.read()).decode()}
    raise Failure("image_too_large", "The picture does not fit in 700 KB.", "Ask for a smaller width and height.")


def render(args: Args, editor: Editor) -> Result:
    scene = bpy.context.scene
    settings = scene.render
    camera = choose_camera(args, scene)
    width, height = picture_size(args, settings)
    with ExitStack() as cleanup:
        borrow(cleanup, settings, resolution_x=width, resolution_y=height, resolution_percentage=100)
        borrow(cleanup, settings, use_sequencer=False)
        if "engine" in args:
            borrow(cleanup, settings, engine=engine_id(args["engine"]))
        if camera is None or camera != scene.camera:
            borrow(cleanup, scene, camera=camera or overview_camera(scene, cleanup, width / height))
            for marker in scene.timeline_markers:
                borrow(cleanup, marker, camera=None)  # A marker's camera wins over the scene's.
        borrow_quality(args, scene, cleanup)
        protect_work(editor, scene, cleanup)
        try:
            with in_window():
                bpy.ops.render.render()
        except RuntimeError as error:
            raise Failure("render_failed", str(error).strip(), 'Try engine: "workbench" or "cycles".') from None
        return {
            "width": width,
            "height": height,
            "engine": settings.engine,
            "camera": camera.name if camera else None,
            "_image": encode_render(scene, cleanup),
        }
