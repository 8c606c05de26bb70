"""Making game assets. Each is a new object, so its source keeps its modifiers and its detail."""

from __future__ import annotations

from contextlib import ExitStack
from functools import partial
from typing import Any

import bpy
from mathutils import Matrix

from listener.blender.blocks import adopt, new_object
from listener.blender.history import write
from listener.blender.io.assets import Assets, about_origin, baked
from listener.blender.mesh_edit.quality import clean
from listener.blender.mesh_edit.uvs import unwrap
from listener.blender.modeling.companions import add_collision, add_lod, short_name
from listener.blender.modeling.convert import pivot_in
from listener.blender.modeling.hulls import collision_for
from listener.blender.modeling.lods import DEFAULT_RATIOS, add_lods, clear_the_way, lod_report, within_budget
from listener.blender.modeling.making import target_collection
from listener.blender.modeling.meshes import (
    measured,
    mesh_bounds,
    opened,
    outside_edit_mode,
    transform,
    triangles_in,
    write_shape,
)
from listener.blender.properties import apply_settings
from listener.blender.undo import with_undo
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step


def game_name(source: Any, args: Args) -> str:
    prefix, name = args.get("prefix", "SM_"), short_name(source)
    return name + "_Game" if name.startswith(prefix) else prefix + name


def resized(mesh: Any, args: Args) -> tuple[Any, Any]:
    """The pivot, and the change that scales the mesh about it and puts it at zero."""
    low, high = mesh_bounds(mesh)
    if "height" in args and high.z - low.z < 1e-6:
        raise Failure("invalid_arguments", f"{mesh.name} is flat, so it has no height to set.", "Give scale instead.")
    scale = args["height"] / (high.z - low.z) if "height" in args else args.get("scale", 1)
    pivot = low * 0 if args.get("pivot", "origin") == "origin" else pivot_in(low, high, args["pivot"])
    return pivot, Matrix.Scale(scale, 4) @ Matrix.Translation(-pivot)


def make_asset(step: Step, source: Result, args: Args, collection: Any) -> Result:
    mesh, name, hulls = source["mesh"], source["name"], source["hulls"]
    before = triangles_in(mesh)
    # Welding would discard the normals that an artist has set.
    if not mesh.has_custom_normals:
        shape = opened(mesh)
        clean(shape, {"fix_normals": False})
        write_shape(shape, mesh)
    if triangles_in(mesh) > args.get("triangles", before):
        write_shape(within_budget(mesh, args["triangles"]), mesh)
    pivot, change = resized(mesh, args)
    for level in (mesh, *source["lods"]):
        level.transform(change)
        if "uvs" in args or not level.uv_layers:
            unwrap(level, {"method": args.get("uvs", "smart")})
        if args.get("lightmap"):
            unwrap(level, {"method": "lightmap"})
    obj = new_object(step, name, mesh, collection)
    obj.location = source["location"] + pivot
    for hull in hulls:
        transform(hull, change)
    kind = args.get("collision", "own" if hulls else "fitted")
    if kind != "own":
        hulls = [] if kind == "none" else collision_for(opened(mesh), kind, args.get("max_hulls", 8))
    row = {"name": obj.name, "source": source["source"], **measured(mesh), "triangles_before": before}
    row |= {"uv_maps": mesh.uv_layers.keys(), "collision": len(add_collision(step, obj, hulls, collection))}
    # A budget may have taken the mesh below its own LODs.
    if source["lods"] and triangles_in(source["lods"][0]) < triangles_in(mesh):
        return {**row, "lods": [add_lod(step, obj, n, lod, collection) for n, lod in enumerate(source["lods"], 1)]}
    bpy.data.batch_remove(source["lods"])
    args = {"ratios": DEFAULT_RATIOS, **args}
    return {**row, **lod_report(add_lods(step, obj, mesh, args, collection), args)}


def read_source(step: Step, assets: Assets, root: Any, graph: Any, args: Args) -> Result:
    # A source's own LODs and collision know nothing of its modifiers.
    is_modified = any(part.modifiers for part in assets.parts(root))
    levels = assets.levels(root)[: 1 if is_modified or "ratios" in args else None]
    mesh, *lods = (adopt(step, partial(baked, parts, graph, about_origin(root))) for parts in levels)
    mesh.name = name = game_name(root, args)
    hulls = []
    for hull in () if is_modified else assets.hulls(root):
        part = baked([hull], graph, about_origin(root))
        hulls.append(opened(part))
        bpy.data.meshes.remove(part)
    where = root.matrix_world.translation.copy()
    return {"source": root.name_full, "name": name, "mesh": mesh, "lods": lods, "hulls": hulls, "location": where}


@with_undo
@write
def make_game_ready(args: Args, step: Step) -> Result:
    assets = Assets()
    names = {root: game_name(root, args) for root in assets.roots(args)}
    earlier = [obj for obj in map(bpy.context.scene.objects.get, names.values()) if obj]
    if len(set(names.values())) < len(names) or not names.keys().isdisjoint(earlier):
        raise Failure("ambiguous", "Two of these would end up with the same name.", "Rename one, or leave it out.")
    clear_the_way(step, [old for obj in earlier for old in (obj, *assets.companions.of(obj))], args)
    collection = target_collection(step, args.get("into", "Game Ready"))
    with outside_edit_mode():
        with ExitStack() as cleanup:
            graph = assets.evaluate(list(names), cleanup)
            sources = [read_source(step, assets, root, graph, args) for root in names]
        rows = [make_asset(step, source, args, collection) for source in sources]
    # A source made of parts stays in view, since hidden parts would be missing from the next run.
    for root in names if args.get("hide_source", True) else ():
        if assets.parts(root) == [root]:
            apply_settings(step, root, {"hidden": True, "hide_render": True})
    return {"collection": collection.name, "assets": rows}
