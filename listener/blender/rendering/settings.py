"""The scene's render settings, colour management and view layers."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.blocks import add_item
from listener.blender.core.organise import layer_paths
from listener.blender.history import write
from listener.blender.nodes.trees import checked_name
from listener.blender.paths import find_block
from listener.blender.properties import apply_settings, get_value, set_value
from listener.blender.render import has_denoiser
from listener.blender.resolve import item
from listener.blender.undo import with_undo
from listener.blender.values import choose, enum_words, folded
from listener.blender.versions.rendering import engine_id, format_settings, motion_blur_path, reflection_settings
from listener.blender.versions.require import require
from listener.common.operation import Args, Editor, Failure, Result
from listener.common.step import Step

RENDER = {
    "width": "render.resolution_x",
    "height": "render.resolution_y",
    "percentage": "render.resolution_percentage",
    "transparent": "render.film_transparent",
    "frame_start": "frame_start",
    "frame_end": "frame_end",
    "fps": "render.fps",
    "output": "render.filepath",
    "color_depth": "render.image_settings.color_depth",
}
CYCLES = {"denoise": "cycles.use_denoising", "bounces": "cycles.max_bounces", "device": "cycles.device"}
COLOR = {
    "display": "display_settings.display_device",
    "view_transform": "view_settings.view_transform",
    "look": "view_settings.look",
    "exposure": "view_settings.exposure",
    "gamma": "view_settings.gamma",
}
NEWER_VIEWS = {"agx": (4, 0), "khronospbrneutral": (4, 2)}
COLLECTION_FLAGS = ("exclude", "holdout", "indirect_only")


def engine_paths(scene: Any) -> dict[str, str]:
    engine = scene.render.engine
    samples = "cycles.samples" if engine == "CYCLES" else "eevee.taa_render_samples"
    return {"samples": samples, "motion_blur": motion_blur_path(engine)}


def read(scene: Any, paths: dict[str, str]) -> Result:
    return {key: get_value(scene, path) for key, path in paths.items()}


def given(args: Args, paths: dict[str, str]) -> Args:
    return {path: args[key] for key, path in paths.items() if key in args}


def render_state(scene: Any) -> Result:
    paths = {"engine": "render.engine", **engine_paths(scene), "format": "render.image_settings.file_format"}
    return read(scene, {**paths, **RENDER, **(CYCLES if scene.render.engine == "CYCLES" else {})})


def pass_names(layer: Any) -> list[str]:
    names = list(layer.bl_rna.properties.keys())
    return [name.removeprefix("use_pass_") for name in names if name.startswith("use_pass_")]


def flagged(layer_collection: Any, flag: str) -> list[str]:
    own = [layer_collection.name] if getattr(layer_collection, flag) else []
    return own + [name for child in layer_collection.children for name in flagged(child, flag)]


def layer_state(layer: Any) -> Result:
    return {
        "name": layer.name,
        "render": layer.use,
        "passes": [name for name in pass_names(layer) if getattr(layer, "use_pass_" + name)],
        "material_override": get_value(layer, "material_override"),
        **{flag: flagged(layer.layer_collection, flag) for flag in COLLECTION_FLAGS},
    }


def view_choices(scene: Any, name: str) -> list[str]:
    return enum_words(scene.view_settings, scene.view_settings.bl_rna.properties[name])


def render_info(args: Args, editor: Editor) -> Result:
    scene = bpy.context.scene
    return {
        **render_state(scene),
        "camera": get_value(scene, "camera"),
        "color": read(scene, COLOR),
        "view_layers": [layer_state(layer) for layer in scene.view_layers],
        "available": {
            "view_transforms": view_choices(scene, "view_transform"),
            "looks": view_choices(scene, "look"),
            "passes": pass_names(bpy.context.view_layer),
            "denoiser": has_denoiser(),
        },
    }


@write
def set_render(args: Args, step: Step) -> Result:
    scene = bpy.context.scene
    if args.get("denoise") and not has_denoiser():
        raise Failure("unsupported", "This Blender was built without the denoiser.", "Raise samples instead.")
    if args.get("frame_start", 0) > args.get("frame_end", float("inf")):
        raise Failure("out_of_range", "frame_end is before frame_start.", "Swap them.")
    if "engine" in args:
        set_value(step, scene, "render.engine", engine_id(args["engine"]))
    if "format" in args:
        apply_settings(step, scene.render.image_settings, format_settings(args["format"].upper()))
    if "reflections" in args:
        apply_settings(step, scene.eevee, reflection_settings(args["reflections"]))
    # A size or a rate means just that, whatever factor the scene had on it.
    implied = {"render.resolution_percentage": 100} if "width" in args or "height" in args else {}
    implied.update({"render.fps_base": 1} if "fps" in args else {})
    apply_settings(step, scene, {**implied, **given(args, {**RENDER, **CYCLES, **engine_paths(scene)})})
    extra = apply_settings(step, scene, args.get("settings", {}))
    return {**render_state(scene), **extra}


@write
def set_color_management(args: Args, step: Step) -> Result:
    scene, view = bpy.context.scene, folded(args.get("view_transform", ""))
    if view in NEWER_VIEWS:
        require(f"The {args['view_transform']} view transform", *NEWER_VIEWS[view])
    if "white_balance" in args:
        require("White balance", 4, 3)
    apply_settings(step, scene, given(args, {key: path for key, path in COLOR.items() if key != "look"}))
    if "look" in args:
        # Some versions put the view's name in front, as in "AgX - Punchy".
        looks = view_choices(scene, "look")
        look = choose("look", args["look"], looks, {name.rpartition(" - ")[2]: name for name in looks})
        set_value(step, scene, COLOR["look"], look)
    balance = {"use_white_balance": True, "white_balance_temperature": args.get("white_balance")}
    return {
        **read(scene, COLOR),
        **apply_settings(step, scene.view_settings, balance if "white_balance" in args else {}),
    }


@write
def set_view_layer(args: Args, step: Step) -> Result:
    layers = bpy.context.scene.view_layers
    name = checked_name(args.get("name", bpy.context.view_layer.name))
    created = name not in layers
    layer = add_item(step, layers, name) if created else layers[name]
    wanted = given(args, {"render": "use", "samples": "samples"})
    if "material_override" in args:
        wanted["material_override"] = args["material_override"] or None
    for key, is_on in (("passes", True), ("passes_off", False)):
        for word in args.get(key, []):
            wanted[
                "use_pass_" + choose("A pass", word, pass_names(layer), {"depth": "z", "ao": "ambient_occlusion"})
            ] = is_on
    for spec in args.get("collections", []):
        paths = layer_paths(layer.layer_collection, find_block("collections", spec["name"]))
        if not paths:
            raise Failure("not_found", f"{spec['name']} is not in this scene.", "bl_edit_collection adds it.")
        wanted.update({f"{path}.{flag}": spec[flag] for path in paths for flag in COLLECTION_FLAGS if flag in spec})
    apply_settings(step, layer, {**wanted, **args.get("settings", {})})
    return {**layer_state(layer), "created": created}


@with_undo
@write
def delete_view_layer(args: Args, step: Step) -> Result:
    layers = bpy.context.scene.view_layers
    layer = item(layers, args["name"])
    if len(layers) == 1:
        raise Failure("in_use", "A scene needs one view layer.", "Make another first.")
    step.on_failure("a view layer is deleted", None)
    step.record(layer.name, "exists", {"type": "view layer"}, None)
    layers.remove(layer)
    return {"view_layers": layers.keys()}
