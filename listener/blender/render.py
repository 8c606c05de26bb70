"""A still picture of the scene, leaving its settings as they were."""

from __future__ import annotations

from contextlib import ExitStack
from typing import Any

import bpy

from listener.blender.animation.timeline import visiting_frames
from listener.blender.history import in_window
from listener.blender.lighting.framing import all_corners, fit, turn_from
from listener.blender.lookup import find_objects
from listener.blender.render_safety import borrow, keep_earlier_render, mute_file_outputs, refuse_without_graphics
from listener.blender.rendering.pictures import PREVIEW_SIDE, encode_render
from listener.blender.resolve import item
from listener.blender.versions.rendering import engine_id
from listener.common.operation import Args, Editor, Failure, Result


def picture_size(args: Args, settings: Any) -> tuple[int, int]:
    aspect = settings.resolution_x / settings.resolution_y
    width = args.get("width") or (args["height"] * aspect if "height" in args else PREVIEW_SIDE * min(aspect, 1))
    height = args.get("height") or width / aspect
    shrink = min(1, 1920 / max(width, height))
    return max(4, round(width * shrink)), max(4, round(height * shrink))


def overview_camera(scene: Any, cleanup: ExitStack) -> Any:
    """A temporary camera that has everything in view."""
    lens = bpy.data.cameras.new("Backlot overview")
    camera = bpy.data.objects.new("Backlot overview", lens)
    cleanup.callback(bpy.data.batch_remove, [camera, lens])
    turn = turn_from(45, 26)
    camera.location, needs = fit(lens, turn, all_corners(), 0.1)
    camera.rotation_euler = turn.to_euler()
    for name, value in needs.items():
        setattr(lens, name, value)
    scene.collection.objects.link(camera)
    return camera


def choose_camera(args: Args, scene: Any) -> Any:
    if "camera" not in args:
        return None if args.get("frame_all") else scene.camera
    [camera] = find_objects([args["camera"]])
    if camera.type != "CAMERA":
        raise Failure("invalid_arguments", f"{camera.name} is not a camera.", "Name a camera, or pass frame_all: true.")
    return camera


def has_denoiser() -> bool:
    import _cycles

    return _cycles.with_openimagedenoise


def borrow_quality(args: Args, scene: Any, cleanup: ExitStack, is_final: bool = False) -> None:
    is_cycles = scene.render.engine == "CYCLES"
    owner, name, most = (scene.cycles, "samples", 32) if is_cycles else (scene.eevee, "taa_render_samples", 16)
    if "samples" in args or not is_final:
        borrow(cleanup, owner, **{name: args.get("samples", min(getattr(owner, name), most))})
    # Builds without the denoiser fail the whole render when it is asked for.
    if is_cycles and not has_denoiser():
        borrow(cleanup, scene.cycles, use_denoising=False)


def set_stage(args: Args, editor: Editor, cleanup: ExitStack, size: tuple[int, int], is_final: bool = False) -> Result:
    """Borrows the settings that a call asks for, and says what will be rendered."""
    scene = bpy.context.scene
    # A render evaluates animation afresh: unkeyed changes go back on their curves, and markers switch the camera.
    cleanup.callback(lambda held: scene.camera == held or setattr(scene, "camera", held), scene.camera)
    cleanup.enter_context(visiting_frames())
    if "frame" in args or any(marker.camera for marker in scene.timeline_markers):
        scene.frame_set(args.get("frame", scene.frame_current))
    settings, camera = scene.render, choose_camera(args, scene)
    borrow(cleanup, settings, resolution_x=size[0], resolution_y=size[1], resolution_percentage=100)
    if not is_final:
        borrow(cleanup, settings, use_sequencer=False, use_border=False)
    if "engine" in args:
        borrow(cleanup, settings, engine=engine_id(args["engine"]))
    if "view_layer" in args:
        wanted = item(scene.view_layers, args["view_layer"])
        # The compositor would show the layer that its own nodes name.
        borrow(cleanup, settings, use_compositing=False, use_single_layer=False)
        for layer in scene.view_layers:
            borrow(cleanup, layer, use=layer == wanted)
    borrow_quality(args, scene, cleanup, is_final)
    refuse_without_graphics(editor)
    keep_earlier_render(cleanup)
    if not args.get("file_outputs"):
        mute_file_outputs(cleanup)
    if camera is None or "camera" in args:
        for marker in scene.timeline_markers:
            borrow(cleanup, marker, camera=None)  # A marker's camera wins over the scene's.
        borrow(cleanup, scene, camera=camera or overview_camera(scene, cleanup))
    return {"width": size[0], "height": size[1], "engine": settings.engine, "camera": camera and scene.camera.name}


def render_now() -> None:
    try:
        with in_window():
            outcome = bpy.ops.render.render()
    except RuntimeError as error:
        raise Failure("render_failed", str(error).strip(), 'Try engine: "workbench" or "cycles".') from None
    if "FINISHED" not in outcome:
        raise Failure("render_failed", "Blender cancelled the render.", "Wait for the render that it is busy with.")


def render(args: Args, editor: Editor) -> Result:
    scene = bpy.context.scene
    with ExitStack() as cleanup:
        shot = set_stage(args, editor, cleanup, picture_size(args, scene.render))
        render_now()
        return {**shot, "_image": encode_render(scene)}
