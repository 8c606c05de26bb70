"""Where things are, and where a camera must stand to see them."""

from __future__ import annotations

import math
from typing import Any

import bpy
import mathutils

NO_SHAPE = ("LIGHT", "CAMERA", "EMPTY", "LIGHT_PROBE", "SPEAKER", "ARMATURE", "LATTICE")


def box_corners(obj: Any, matrix: Any) -> list[Any]:
    return [matrix @ mathutils.Vector(corner) for corner in obj.bound_box]


def makes_instances(obj: Any) -> bool:
    return obj.instance_type != "NONE" or any(m.type in ("NODES", "PARTICLE_SYSTEM") for m in obj.modifiers)


def corners_of(objects: list[Any], with_children: bool = True) -> list[Any]:
    """Of the bounds in the world, instances included. An empty or an armature stands for its children."""
    graph = bpy.context.evaluated_depsgraph_get()
    parents = [obj for obj in objects if with_children and obj.type in ("EMPTY", "ARMATURE")]
    family = [obj.evaluated_get(graph) for obj in {*objects, *(c for obj in parents for c in obj.children_recursive)}]
    shapes = [obj for obj in family if obj.type not in NO_SHAPE and (obj.type != "MESH" or len(obj.data.vertices))]
    corners = [corner for obj in shapes for corner in box_corners(obj, obj.matrix_world)]
    makers = {obj for obj in family if makes_instances(obj)}
    for entry in graph.object_instances if makers else ():
        if entry.is_instance and entry.parent in makers and entry.object.type not in NO_SHAPE:
            corners += box_corners(entry.object, entry.matrix_world)
    return corners or [obj.matrix_world.translation.copy() for obj in family] or [mathutils.Vector()]


def all_corners() -> list[Any]:
    shown = [obj for obj in bpy.context.scene.objects if not obj.hide_render]
    return corners_of([obj for obj in shown if obj.type not in NO_SHAPE or obj.instance_collection], False)


def extent(corners: list[Any]) -> tuple[Any, Any]:
    """The centre and the size."""
    axes = list(zip(*corners))
    low, high = mathutils.Vector([min(axis) for axis in axes]), mathutils.Vector([max(axis) for axis in axes])
    return (low + high) / 2, high - low


def direction(azimuth: float, elevation: float) -> Any:
    """From the subject outwards, in degrees. Azimuth 0 is Blender's front (-Y) and 90 its right (+X)."""
    around, up = math.radians(azimuth), math.radians(elevation)
    return mathutils.Vector((math.sin(around) * math.cos(up), -math.cos(around) * math.cos(up), math.sin(up)))


def turn_from(azimuth: float, elevation: float) -> Any:
    return mathutils.Euler((math.radians(90 - elevation), 0, math.radians(azimuth))).to_quaternion()


def azimuth_of(outwards: Any) -> float:
    return math.degrees(math.atan2(outwards.x, -outwards.y))


def fit(lens: Any, turn: Any, corners: list[Any], margin: float) -> tuple[Any, dict[str, float]]:
    """The nearest place from which every corner is in the picture, and the settings that the lens needs there."""
    into_view = turn.inverted()
    points = [into_view @ corner for corner in corners]
    centre, size = extent(points)
    frame = lens.view_frame(scene=bpy.context.scene)
    needs: dict[str, float] = {}
    if lens.type == "ORTHO":
        middle, span = extent(list(frame))
        zoom = max(size.x / span.x, size.y / span.y, 1e-6) / (1 - margin)
        needs["ortho_scale"] = lens.ortho_scale * zoom
        place = centre + mathutils.Vector((-middle.x * zoom, -middle.y * zoom, size.z / 2 + max(size.length, 1)))
    else:
        middle, span = extent([corner / -corner.z for corner in frame])
        sides = []
        for axis in (0, 1):
            low, high = (middle[axis] + sign * span[axis] * (1 - margin) / 2 for sign in (-1, 1))
            sides.append(
                (low, high, min(p[axis] + low * p.z for p in points), max(p[axis] + high * p.z for p in points))
            )
        z = max(centre.z + size.z / 2 + 0.01, *((most - least) / (high - low) for low, high, least, most in sides))
        place = mathutils.Vector([*((most + least - (high + low) * z) / 2 for low, high, least, most in sides), z])
    near, far = place.z - centre.z - size.z / 2, place.z - centre.z + size.z / 2
    if lens.clip_start >= near:
        needs["clip_start"] = near / 2
    if lens.clip_end <= far:
        needs["clip_end"] = far * 2
    return turn @ place, needs
