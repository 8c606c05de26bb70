"""Baking a mesh's look into images. It works on copies of the materials, so the real ones stay as they are."""

from __future__ import annotations

import os
import re
import tempfile
from contextlib import ExitStack
from typing import Any

import bpy

from listener.blender.guards import absolute_path, refuse_linked, refuse_other_type, refuse_overwrite
from listener.blender.history import write
from listener.blender.lookup import find_objects
from listener.blender.materials.assign import assign_whole
from listener.blender.materials.images import load_image
from listener.blender.materials.surface import INPUTS, surface_of
from listener.blender.materials.textures import COLOR_MAPS, wire_images
from listener.blender.node_lookup import find_socket, nodes_of_type
from listener.blender.nodes.graph import source_of
from listener.blender.nodes.trees import checked_name, keep_if_unused, named_block
from listener.blender.operators import call_operator, working_on
from listener.blender.render import borrow_quality
from listener.blender.render_safety import borrow
from listener.blender.rendering.files import as_job, make_folder, place_for, publish, refuse_if_stopped, tell_progress
from listener.blender.versions.materials import copy_plain_look
from listener.blender.versions.shader_trees import shader_tree
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

PASSES = {"roughness": "ROUGHNESS", "normal": "NORMAL", "ao": "AO", "emission": "EMIT", "combined": "COMBINED"}
LIT = ("ao", "combined")
EVERY_LIGHT_PATH = {"DIRECT", "INDIRECT", "COLOR", "DIFFUSE", "GLOSSY", "TRANSMISSION", "EMIT"}


def stand_in_trees(obj: Any, cleanup: ExitStack) -> list[Any]:
    if not obj.material_slots:
        obj.data.materials.append(None)
        cleanup.callback(obj.data.materials.clear)
    trees = []
    for slot in obj.material_slots:
        copy = slot.material.copy() if slot.material else bpy.data.materials.new("Backlot bake")
        cleanup.callback(bpy.data.materials.remove, copy)
        borrow(cleanup, slot, link="OBJECT", material=copy)
        if copy.node_tree is None:
            copy_plain_look(copy)
        trees.append(shader_tree(copy))
    return trees


def emit_input(tree: Any, name: str) -> None:
    """Cycles has no pass for metalness or alpha, and its diffuse colour is black on metal. Emission shows any input."""
    for shader in nodes_of_type(tree, "BSDF_PRINCIPLED"):
        socket, glow = find_socket(shader.inputs, name), tree.nodes.new("ShaderNodeEmission")
        value = socket.default_value
        glow.inputs[0].default_value = (value, value, value, 1) if isinstance(value, float) else value
        if socket.is_linked:
            tree.links.new(source_of(socket), glow.inputs[0])
        for target in [link.to_socket for link in shader.outputs[0].links]:
            tree.links.new(glow.outputs[0], target)


def is_all_principled(tree: Any) -> bool:
    shaders = {link.from_node.type for link in tree.links if link.from_socket.type == "SHADER"}
    return shaders - {"MIX_SHADER", "REROUTE", "PRINCIPLED_VOLUME"} == {"BSDF_PRINCIPLED"}


def pass_for(role: str, trees: list[Any]) -> Args:
    if role in PASSES:
        return {"type": PASSES[role], **({"pass_filter": EVERY_LIGHT_PATH} if role == "combined" else {})}
    if all(map(is_all_principled, trees)):
        for tree in trees:
            emit_input(tree, INPUTS[role])
        return {"type": "EMIT"}
    if role == "color":
        return {"type": "DIFFUSE", "pass_filter": {"COLOR"}}
    raise Failure(
        "not_principled", f"Baking {role} needs materials made of Principled BSDFs alone.", "Leave that map out."
    )


def bake_map(args: Args, role: str, target: Any, sources: list[Any], draft: str) -> None:
    scene, size = bpy.context.scene, args.get("size", 1024)
    with ExitStack() as cleanup:
        borrow(cleanup, scene.render, engine="CYCLES")
        borrow_quality({"samples": args.get("samples", 32 if role in LIT else 4)}, scene, cleanup)
        image = bpy.data.images.new("Backlot bake", size, size, is_data=role not in COLOR_MAPS)
        cleanup.callback(bpy.data.images.remove, image)
        for obj in (target, *sources):
            borrow(cleanup, obj, hide_render=False)
        trees = stand_in_trees(target, cleanup)
        options = pass_for(role, [tree for obj in sources for tree in stand_in_trees(obj, cleanup)] or trees)
        for tree in trees:
            node = tree.nodes.active = tree.nodes.new("ShaderNodeTexImage")
            node.image, node.select = image, True
        reach = args.get("distance", max(target.dimensions) * 0.05)
        options.update(use_selected_to_active=bool(sources), cage_extrusion=reach, max_ray_distance=0, use_cage=False)
        options.update(normal_space="TANGENT", normal_r="POS_X", normal_b="POS_Z")
        options.update(normal_g="NEG_Y" if args.get("directx_normal") else "POS_Y", margin=args.get("margin", 8))
        call_operator("object.bake", target="IMAGE_TEXTURES", save_mode="INTERNAL", use_clear=True, **options)
        image.filepath_raw, image.file_format = draft, "PNG"
        image.save()


def use_baked(step: Step, target: Any, images: dict[str, Any], args: Args) -> None:
    material = named_block(step, "materials", args["material"])
    if "combined" in images:
        # Lighting that is baked in must not be lit again.
        images = {"emission": images["combined"]}
        graph, shader = surface_of(step, material)
        graph.feed(shader, {"Base Color": [0, 0, 0], "Specular IOR Level": 0})
    wire_images(step, material, images, {"directx_normal": args.get("directx_normal")})
    assign_whole(step, [target], material)


def bake_images(args: Args, step: Step) -> Result:
    target, *sources = find_objects([args["object"], *args.get("from", [])])
    for obj in (target, *sources):
        refuse_other_type(obj, "MESH")
    if not target.data.uv_layers:
        raise Failure("no_uvs", f"{target.name} has no UV map to bake into.", "Unwrap it first.")
    if "material" in args:
        refuse_linked(target)
        if checked_name(args["material"]) in bpy.data.materials:
            raise Failure("name_taken", f"A material named {args['material']!r} exists.", "Choose a new name.")
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", target.name)
    names = {role: f"{stem}_{role}.png" for role in args["maps"]}
    folder = absolute_path(args["folder"]) if "folder" in args else None
    paths = {role: os.path.join(folder, name) for role, name in names.items()} if folder else {}
    refuse_overwrite(paths.values(), args)
    # This is where a dry run ends.
    step.on_failure("baking has begun", lambda: None, recorded=True)
    if folder:
        make_folder(folder)
    with tempfile.TemporaryDirectory() as drafts:
        with working_on([target, *sources]):
            for role, name in names.items():
                refuse_if_stopped(args)
                tell_progress(args, f"Baking {role}")
                bake_map(args, role, target, sources, os.path.join(drafts, name))
        paths = {role: place_for(path, args) for role, path in paths.items()}
        for role, path in paths.items():
            step.on_failure(f"{path} is written", None if os.path.exists(path) else lambda path=path: os.remove(path))
            publish(os.path.join(drafts, names[role]), path)
        files = {role: paths.get(role) or os.path.join(drafts, name) for role, name in names.items()}
        images = {role: load_image(step, file, role not in COLOR_MAPS, not folder) for role, file in files.items()}
    for role, image in {} if folder else images.items():
        image.filepath_raw, image.use_fake_user = "//" + names[role], True
    if "material" in args:
        use_baked(step, target, images, args)
    for image in images.values():
        keep_if_unused(step, image)
    return {"images": {role: image.name for role, image in images.items()}, "files": list(paths.values())}


@write
def bake_textures(args: Args, step: Step) -> Result:
    with as_job(args):
        return bake_images(args, step)
