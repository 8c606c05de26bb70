"""Choosing a mesh's vertices, each with a strength from 0 to 1."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.animation.targets import find_in, find_object, invalid, point, refuse_edit_mode
from listener.blender.guards import refuse_linked
from listener.common.operation import Args, Failure


def editable_mesh(name: str) -> Any:
    obj = find_object(name, "MESH")
    refuse_linked(obj, obj.data)
    refuse_edit_mode(obj)
    return obj


def world_points(obj: Any) -> list[Any]:
    bpy.context.view_layer.update()
    world = obj.matrix_world
    return [world @ vertex.co for vertex in obj.data.vertices]


def ease(share: float) -> float:
    return share * share * (3 - 2 * share)


def in_space(obj: Any, region: Args) -> dict[int, float]:
    found = {}
    low, high, center = (point(region[key]) if key in region else None for key in ("min", "max", "center"))
    if (center is None) == ("radius" in region):
        raise invalid("A sphere needs both center and radius.", "Give both.")
    for index, spot in enumerate(world_points(obj)):
        if any(
            a is not None and b is not None and any(m > n + 1e-5 for m, n in zip(a, b))
            for a, b in ((low, spot), (spot, high))
        ):
            continue
        share = 1 - (spot - center).length / region["radius"] if center is not None else 1
        if share >= 0:
            found[index] = ease(share) if region.get("soft") else 1
    return found


def vertices_in(obj: Any, region: Args) -> dict[int, float]:
    """Those that meet every condition. With none, the whole mesh."""
    vertices = obj.data.vertices
    indices = region.get("vertices", range(len(vertices)))
    if "vertices" in region and max(indices) >= len(vertices):
        raise invalid(f"{obj.name} has no vertex {max(indices)}.", f"They run from 0 to {len(vertices) - 1}.")
    found = dict.fromkeys(indices, 1.0)
    if region.keys() & {"min", "max", "center", "radius"}:
        found = {index: strength for index, strength in in_space(obj, region).items() if index in found}
    if "group" in region:
        group = find_in(obj.vertex_groups, "vertex group", region["group"], obj.name).index
        found = {i: s * e.weight for i, s in found.items() for e in vertices[i].groups if e.group == group}
    if not found:
        fix = "A region is in world space, before modifiers. bl_object_info gives the bounds."
        raise Failure("not_found", f"No vertex of {obj.name} is in that region.", fix)
    return found
