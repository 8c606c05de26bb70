"""Meshes with fewer triangles: decimation, and levels of detail."""

from __future__ import annotations

import math
from typing import Any

import bpy

from listener.blender.blocks import adopt
from listener.blender.core.arrange import named_objects
from listener.blender.guards import refuse_other_type
from listener.blender.history import write
from listener.blender.modeling.companions import Companions, add_lod
from listener.blender.modeling.meshes import (
    as_shown,
    bounds_of,
    edit_each,
    opened,
    outside_edit_mode,
    refuse_shape_keys,
    triangles_in,
    write_shape,
)
from listener.blender.modeling.scratch import modified, scratch_object
from listener.blender.modeling.surfaces import sample, tree_of
from listener.blender.objects import remove
from listener.blender.undo import with_undo
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

DEFAULT_RATIOS = (0.5, 0.25)


def triangles_of(shape: Any) -> int:
    return len(shape.calc_loop_triangles())


def add_decimate(obj: Any) -> Any:
    modifier = obj.modifiers.new("Decimate", "DECIMATE")
    modifier.use_collapse_triangulate = True
    return modifier


def within_budget(mesh: Any, budget: int, symmetry: str | None = None) -> Any:
    """A shape of at most that many triangles."""
    with scratch_object(mesh) as (obj, scene):
        modifier, aim = add_decimate(obj), budget
        modifier.use_symmetry, modifier.symmetry_axis = symmetry is not None, (symmetry or "x").upper()
        # The ratio is only approached, so an overshoot is taken off the aim.
        for _ in range(4):
            modifier.ratio = aim / max(1, triangles_in(mesh))
            shape = modified(obj, scene)
            over = triangles_of(shape) - budget
            if over <= 0 and shape.faces:
                return shape
            aim -= over + 1
    fix = "Allow more. Each separate part keeps a few triangles, so merging vertices with bl_clean_mesh can help."
    raise Failure("out_of_range", f"{mesh.name} cannot be reduced to {budget} triangles.", fix)


@write
def decimate(args: Args, step: Step) -> Result:
    def reduce(obj: Any) -> Result:
        refuse_shape_keys(obj, "decimating")
        if any(modifier.type == "MULTIRES" and modifier.total_levels for modifier in obj.modifiers):
            message = f"{obj.name} has Multiresolution levels, whose sculpted detail decimating would lose."
            raise Failure("in_use", message, "Apply or remove that modifier first, or use bl_create_lods.")
        before = triangles_in(obj.data)
        if "angle" in args:
            with scratch_object(obj.data) as (copy, scene):
                modifier = add_decimate(copy)
                modifier.decimate_type, modifier.angle_limit = "DISSOLVE", math.radians(args["angle"])
                modifier.delimit = {"MATERIAL", "SEAM", "UV"}
                write_shape(modified(copy, scene), obj.data)
        else:
            budget = args.get("triangles") or math.ceil(before * args["ratio"])
            if budget < before:
                write_shape(within_budget(obj.data, budget, args.get("symmetry")), obj.data)
        return {"triangles_before": before}

    return edit_each(step, args, reduce)


def distance_between(one: Any, other: Any) -> float:
    """How far most of each surface is from the other, or a side of their bounds has moved if that is more."""
    found = []
    for source, target in ((one, other), (other, one)):
        tree = tree_of(target)
        places = [vert.co for vert in sample(source.verts[:], 200)]
        places += [face.calc_center_median() for face in sample(source.faces[:], 200)]
        distances = sorted(tree.find_nearest(place)[3] for place in places)
        found.append(distances[len(distances) * 9 // 10])
    corners = zip(*(bounds_of(vert.co for vert in shape.verts) for shape in (one, other)))
    return max(*found, *(abs(move) / 2 for a, b in corners for move in a - b))


def add_lods(step: Step, owner: Any, mesh: Any, args: Args, collection: Any) -> list[Result]:
    """A level keeps more than its ratio where less would lose the shape, and is left out if it saves nothing."""
    full, rows, previous = opened(mesh), [], triangles_in(mesh)
    low, high = bounds_of(vert.co for vert in full.verts)
    with scratch_object(mesh) as (copy, scene):
        modifier = add_decimate(copy)
        for level, wanted in enumerate(args["ratios"], 1):
            allowed = args.get("max_error", 0.01) * level * (high - low).length
            ceiling = previous / max(1, triangles_in(mesh))
            for ratio in [wanted + (ceiling - wanted) * part for part in (0, 0.3, 0.6)]:
                modifier.ratio = ratio
                shape = modified(copy, scene)
                error = distance_between(full, shape) if shape.faces else math.inf
                if error <= allowed and triangles_of(shape) < previous:
                    reduced, previous = adopt(step, copy.data.copy), triangles_of(shape)
                    write_shape(shape, reduced)
                    rows.append({**add_lod(step, owner, len(rows) + 1, reduced, collection), "error": round(error, 4)})
                    break
    return rows


def lod_report(rows: list[Result], args: Args) -> Result:
    note = "Some levels were left out, since fewer triangles would lose the shape. Raise max_error to force them."
    return {"lods": rows, **({"note": note} if len(rows) < len(args["ratios"]) else {})}


def clear_the_way(step: Step, existing: list[Any], args: Args) -> None:
    if existing and not args.get("replace"):
        raise Failure("already_exists", f"{existing[0].name} already exists.", "Pass replace: true to make it anew.")
    if existing:
        remove(existing, step)


@with_undo
@write
def create_lods(args: Args, step: Step) -> Result:
    args = {"ratios": DEFAULT_RATIOS, **args}
    objects, companions, rows = named_objects(args), Companions(), []
    for obj in objects:
        refuse_other_type(obj, "MESH")
        if obj in companions.owners:
            message = f"{obj.name} is itself a LOD or a collision shape."
            raise Failure("invalid_arguments", message, f"Name {companions.owners[obj].name} instead.")
    clear_the_way(step, [lod for obj in objects for lod in companions.lods(obj)], args)
    with outside_edit_mode():
        graph = bpy.context.evaluated_depsgraph_get() if any(obj.modifiers for obj in objects) else None
        for obj in objects:
            # A rigged mesh is reduced at rest, and its levels follow the same rig.
            rigs = [modifier.object for modifier in obj.modifiers if modifier.type == "ARMATURE"]
            is_baked = graph is not None and bool(obj.modifiers) and not rigs
            mesh = bpy.data.meshes.new_from_object(as_shown(obj, graph)) if is_baked else obj.data
            try:
                lods = add_lods(step, obj, mesh, args, obj.users_collection[0])
                rows.append({"name": obj.name_full, "triangles": triangles_in(mesh), **lod_report(lods, args)})
            finally:
                if is_baked:
                    bpy.data.meshes.remove(mesh)
            for lod, rig in [(row["name"], rig) for row in lods for rig in rigs]:
                bpy.data.objects[lod].modifiers.new("Armature", "ARMATURE").object = rig
    return {"objects": rows}
