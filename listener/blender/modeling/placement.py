"""Finding objects that float, have sunk into what they stand on, or run into each other."""

from __future__ import annotations

import math
import statistics
from functools import cached_property
from itertools import product
from typing import Any

import bpy
from mathutils import Vector

from listener.blender.core.arrange import ancestors, named_objects
from listener.blender.guards import refuse_other_type
from listener.blender.modeling.meshes import SOLID, bounds_of, final_shape
from listener.blender.modeling.surfaces import is_inside, sample, tree_of
from listener.common.operation import Args, Editor, Result

UP = Vector((0, 0, 1))


class Body:
    """An object's surface, which is only built if something comes near its bounds."""

    def __init__(self, obj: Any, graph: Any, tolerance: float) -> None:
        self.obj, self.graph, self.tolerance = obj, graph, tolerance
        matrix = obj.matrix_world
        self.low, self.high = bounds_of(matrix @ Vector(corner) for corner in obj.evaluated_get(graph).bound_box)
        self.size = self.high - self.low
        self.footprint = self.size.x * self.size.y

    @cached_property
    def shape(self) -> Any:
        return final_shape(self.obj, self.graph)

    @cached_property
    def tree(self) -> Any:
        return tree_of(self.shape)

    @cached_property
    def places(self) -> list[Any]:
        """The lowest vertices, and some of the rest."""
        places = sorted((vert.co for vert in self.shape.verts), key=lambda place: place.z)
        return [*places[:100], *sample(places[100:], 200)]

    @cached_property
    def bottom(self) -> float:
        # The bounds of a tilted object reach lower than it does.
        is_upright = abs(self.obj.matrix_world.col[2].xyz.normalized().z) > 0.999999
        return self.low.z if is_upright or not self.places else self.places[0].z

    def offset(self, distance: float) -> Any:
        shape = self.shape.copy()
        shape.normal_update()
        moves = [vert.normal * distance * min(vert.calc_shell_factor(), 2) for vert in shape.verts]
        for vert, move in zip(shape.verts, moves):
            vert.co += move
        return shape

    @cached_property
    def core(self) -> tuple[Any, Any]:
        """Shrunk, so that touching is not overlapping: its tree, and one point of it."""
        shape = self.offset(-self.tolerance / 2)
        return tree_of(shape), next((vert.co.copy() for vert in shape.verts), self.low)

    @cached_property
    def halo(self) -> Any:
        return tree_of(self.offset(self.tolerance))

    def covers(self, other: Body) -> bool:
        centre = (other.low + other.high) / 2
        return all(self.low[axis] <= centre[axis] <= self.high[axis] for axis in (0, 1))

    def is_near(self, other: Body, axes: int = 3) -> bool:
        apart = (max(self.low[axis] - other.high[axis], other.low[axis] - self.high[axis]) for axis in range(axes))
        return max(apart) <= self.tolerance

    def overlaps(self, other: Body) -> bool:
        (tree, place), (other_tree, other_place) = self.core, other.core
        return bool(tree.overlap(other_tree)) or is_inside(other.tree, place) or is_inside(self.tree, other_place)

    def touches(self, other: Body) -> bool:
        if self.halo.overlap(other.tree) or self.overlaps(other):
            return True
        pairs = ((self, other), (other, self))
        return any(b.tree.find_nearest(place, self.tolerance)[0] is not None for a, b in pairs for place in a.places)

    def depth_in(self, other: Body) -> float:
        """How far it would have to rise to stand on the other's surface."""
        hits = (other.tree.ray_cast(place, UP) for place in self.places)
        return max((distance for _, normal, _, distance in hits if normal and normal.z > 0), default=0)

    def gap_to(self, other: Body) -> float:
        down = [other.tree.ray_cast(place, -UP)[3] for place in self.places]
        up = [self.tree.ray_cast(place, UP)[3] for place in other.places]
        return min((distance for distance in down + up if distance is not None), default=math.inf)


class Layout:
    def __init__(self, bodies: list[Body], grounds: list[Body], level: float | None) -> None:
        self.grounds, self.level = grounds, level
        self.cell = max(0.01, 2 * statistics.median([max(body.size.xy) for body in bodies] or [1]))
        self.large = [body for body in bodies if max(body.size.xy) > 16 * self.cell]
        self.bodies, self.held, self.grid = bodies, {}, {}
        for body in set(bodies).difference(self.large):
            for cell in self.cells(body):
                self.grid.setdefault(cell, []).append(body)

    def cells(self, body: Body) -> Any:
        ends = [(body.low[axis] - body.tolerance, body.high[axis] + body.tolerance) for axis in (0, 1)]
        return product(*(range(math.floor(a / self.cell), math.floor(b / self.cell) + 1) for a, b in ends))

    def around(self, body: Body, axes: int = 3) -> list[Body]:
        found = self.bodies if body in self.large else [o for c in self.cells(body) for o in self.grid[c]] + self.large
        near = {other for other in found if other is not body and body.is_near(other, axes)}
        return sorted(near, key=lambda other: other.obj.name)

    def is_held(self, body: Body) -> bool:
        """Whether a chain of touching objects leads from it to the ground."""
        group, found = [body], False
        for member in group:
            on_level = self.level is not None and member.bottom <= self.level + member.tolerance
            found = self.held.get(member) or on_level or member in self.grounds
            if found or member in self.held:
                break
            group += [other for other in self.around(member) if other not in group and member.touches(other)]
        self.held.update(dict.fromkeys(group, found))
        return found

    def floating(self, body: Body) -> Result:
        gaps = [
            (body.gap_to(other), other.obj.name_full) for other in self.around(body, 2) if other.low.z < body.bottom
        ]
        gaps += [(body.bottom - self.level, "the ground")] if self.level is not None else []
        gap, below = min((entry for entry in gaps if entry[0] > body.tolerance), default=(math.inf, ""))
        return {"above": None} if gap == math.inf else {"gap": round(gap, 4), "above": below}


def likely_ground(bodies: list[Body]) -> list[Body]:
    """The widest object, if it is fairly flat and most of the others are over it."""
    widest = max(bodies, key=lambda body: body.footprint, default=None)
    if widest is None or widest.size.z > min(widest.size.xy) / 3:
        return []
    return [widest] if 2 * sum(widest.covers(body) for body in bodies if body is not widest) >= len(bodies) - 1 else []


def check_placement(args: Args, editor: Editor) -> Result:
    graph, tolerance = bpy.context.evaluated_depsgraph_get(), args.get("tolerance", 0.01)
    named, named_ground = (named_objects({"names": args.get(key, [])}) for key in ("names", "ground"))
    for obj in (*named, *named_ground):
        refuse_other_type(obj, *SOLID)
    shown = [
        obj for obj in bpy.context.scene.objects if obj.type in SOLID and not obj.hide_render and obj.visible_get()
    ]
    bodies = {obj: Body(obj, graph, tolerance) for obj in {*shown, *named, *named_ground}}
    everything = list(bodies.values())
    grounds = [bodies[obj] for obj in named_ground] or ([] if "ground_z" in args else likely_ground(everything))
    level = args.get("ground_z", None if grounds else 0)
    layout, checked = (
        Layout(everything, grounds, level),
        [bodies[o] for o in named or shown if bodies[o] not in grounds],
    )
    floating, sunk, pairs = [], {}, set()
    for body in checked:
        name = body.obj.name_full
        if level is not None and body.bottom < level - tolerance:
            sunk[name] = (level - body.bottom, "the ground")
        for ground in grounds:
            depth = body.depth_in(ground) if body.is_near(ground, 2) else 0
            sunk.update({name: (depth, ground.obj.name_full)} if depth > tolerance else {})
        for other in layout.around(body):
            is_family = other.obj in ancestors(body.obj) or body.obj in ancestors(other.obj)
            if is_family or (other in grounds and name in sunk) or not body.overlaps(other):
                continue
            small, large = sorted((body, other), key=lambda one: one.footprint)
            depth = small.depth_in(large) if large.footprint >= 4 * small.footprint and large.covers(small) else 0
            if tolerance < depth < small.size.z:
                sunk[small.obj.name_full] = (depth, large.obj.name_full)
            else:
                pairs.add(tuple(sorted((name, other.obj.name_full))))
        if name not in sunk and not layout.is_held(body):
            floating.append({"name": name, **layout.floating(body)})
    return {
        "checked": len(checked),
        "ground": [ground.obj.name_full for ground in grounds] or f"z = {level}",
        "floating": floating,
        "sunk": [{"name": name, "depth": round(depth, 4), "into": into} for name, (depth, into) in sunk.items()],
        "overlapping": sorted(map(list, pairs)),
    }
