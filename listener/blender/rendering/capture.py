"""A picture of the viewport, as the person sees it."""

from __future__ import annotations

from contextlib import ExitStack

import bpy

from listener.blender.lighting.shading import main_viewport, viewport_state
from listener.blender.operators import call_operator
from listener.blender.render_safety import borrow, keep_earlier_render
from listener.blender.rendering.pictures import PREVIEW_SIDE, encode_render
from listener.common.operation import Args, Editor, Failure, Result


def capture_viewport(args: Args, editor: Editor) -> Result:
    if bpy.app.background:
        raise Failure("no_viewport", "This Blender has no window.", 'Use bl_render with engine: "workbench".')
    window, area = main_viewport()
    scene, space = window.scene, area.spaces.active
    region = next(region for region in area.regions if region.type == "WINDOW")
    in_camera = space.region_3d.view_perspective == "CAMERA"
    shape = (scene.render.resolution_x, scene.render.resolution_y) if in_camera else (region.width, region.height)
    width, height = (max(4, round(side * args.get("size", PREVIEW_SIDE) / max(shape))) for side in shape)
    with ExitStack() as cleanup:
        borrow(cleanup, scene.render, resolution_x=width, resolution_y=height, resolution_percentage=100)
        borrow(cleanup, scene.render, film_transparent=False)
        if "shading" in args:
            borrow(cleanup, space.shading, type=args["shading"].upper())
        if "overlays" in args:
            borrow(cleanup, space.overlay, show_overlays=args["overlays"])
        keep_earlier_render(cleanup)
        with bpy.context.temp_override(window=window, screen=window.screen, area=area, region=region):
            call_operator("render.opengl", view_context=True)
        return {"width": width, "height": height, **viewport_state(space), "_image": encode_render(scene)}
