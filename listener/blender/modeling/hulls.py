"""Convex shapes for collision."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import product
from typing import Any

import bmesh
from mathutils import Vector

from listener.blender.modeling.meshes import bounds_of
from listener.blender.modeling.surfaces import is_inside, islands, sample, tree_of

THINNEST = 0.01
MOST_CORNERS = 64
# Towards the faces, edges and corners of a cube, and between those.
DIRECTIONS = [Vector(way) for way in product((-2, -1, 0, 1, 2), repeat=3) if sum(map(abs, way)) in (1, 2, 3)]


def wrap(places: Iterable[Any]) -> Any:
    shape = bmesh.new()
    verts = [shape.verts.new(place) for place in {Vector(place).to_tuple(5) for place in places}]
    if len(verts) > 3:
        bmesh.ops.convex_hull(shape, input=verts)
    bmesh.ops.delete(shape, geom=[vert for vert in shape.verts if not vert.link_faces], context="VERTS")
    bmesh.ops.recalc_face_normals(shape, faces=shape.faces[:])
    return shape


def box_around(places: Iterable[Any]) -> Any:
    low, high = bounds_of(places)
    return wrap(product(*((min(a, b - THINNEST), b) for a, b in zip(low, high))))


def hull_of(places: list[Any]) -> Any:
    """Few enough corners for a physics engine, and never flat."""
    hull = wrap(places)
    if len(hull.verts) > MOST_CORNERS:
        corners = [vert.co.copy() for vert in hull.verts]
        low, high = bounds_of(corners)
        ways = [Vector([part / max(size, THINNEST) for part, size in zip(way, high - low)]) for way in DIRECTIONS]
        hull = wrap(max(corners, key=way.dot) for way in ways)
    return hull if hull.calc_volume() > 1e-9 else box_around(places)


def corners_of(shape: Any) -> list[Any]:
    return [vert.co.copy() for vert in shape.verts]


def halves(shape: Any, axis: int, at: float) -> list[Any]:
    """Each side of a cut, capped. Faces that lie in the cut may bound only the other side, so they go first."""
    sides = []
    for sign in (1, -1):
        side, normal = shape.copy(), Vector([sign * (index == axis) for index in range(3)])
        geometry = [*side.verts, *side.edges, *side.faces]
        bmesh.ops.bisect_plane(side, geom=geometry, dist=1e-4, plane_co=[at] * 3, plane_no=normal, clear_outer=True)
        flat = [face for face in side.faces if all(abs(vert.co[axis] - at) < 2e-4 for vert in face.verts)]
        bmesh.ops.delete(side, geom=flat, context="FACES_ONLY")
        bmesh.ops.delete(side, geom=[vert for vert in side.verts if not vert.link_faces], context="VERTS")
        rim = [edge for edge in side.edges if all(abs(vert.co[axis] - at) < 2e-4 for vert in edge.verts)]
        bmesh.ops.holes_fill(side, edges=rim, sides=0)
        sides.append(side)
    return sides


def hollow(shape: Any) -> tuple[float, Any]:
    """The radius of the largest empty space within its hull, and the widest face that looks onto that."""
    hull = wrap(corners_of(shape))
    if not hull.faces:
        return 0, None
    trees, found = (tree_of(shape), tree_of(hull)), []
    shape.normal_update()
    for face in sample(shape.faces[:], 500):
        start = face.calc_center_median() + face.normal * 1e-3
        to_self, to_hull = (tree.ray_cast(start, face.normal)[3] for tree in trees)
        middle = start + face.normal * min(to_self or math.inf, to_hull or 0) / 2
        found.append((trees[0].find_nearest(middle)[3] if is_inside(trees[1], middle) else 0, face))
    radius = max(entry[0] for entry in found)
    return radius, max((face for room, face in found if room >= radius / 2), key=lambda face: face.calc_area())


def fitted(shape: Any, most: int) -> list[Any]:
    """Cuts along the axes at the largest hollow, again and again, so that doorways stay open."""
    low, high = bounds_of(corners_of(shape))
    pieces = [(*hollow(shape), shape)]
    while len(pieces) < most:
        pieces.sort(key=lambda piece: piece[0])
        radius, face, piece = pieces[-1]
        if radius <= 0.025 * (high - low).length:
            break
        # A face that lies square, such as a door's jamb, shows just where to cut.
        axes = [axis for axis in range(3) if abs(face.normal[axis]) > 0.999] or range(3)
        cuts = [halves(piece, axis, face.calc_center_median()[axis]) for axis in axes]
        cuts = [[part for side in sides for part in parted(side)] for sides in cuts if all(s.faces for s in sides)]
        cuts = [parts for parts in cuts if len(pieces) + len(parts) <= most + 1]
        best = min(cuts, key=lambda parts: sum(wrap(corners_of(part)).calc_volume() for part in parts), default=None)
        pieces[-1:] = [(*hollow(part), part) for part in best] if best else [(0, None, piece)]
    return [hull_of(corners_of(piece)) for _, _, piece in pieces]


def parted(side: Any) -> list[Any]:
    """A cut may leave a side in two with air between, as with the posts of a doorway."""
    boxes = [bounds_of(vert.co for vert in island) for island in islands(side.verts[:])]
    for axis in range(3):
        spans = sorted((low[axis], high[axis]) for low, high in boxes)
        reached = spans[0][1]
        for start, end in spans:
            if start > reached + THINNEST:
                return halves(side, axis, (start + reached) / 2)
            reached = max(reached, end)
    return [side]


def collision_for(shape: Any, kind: str, most: int) -> list[Any]:
    if kind == "fitted":
        return fitted(shape, most)
    return [(box_around if kind == "box" else hull_of)(corners_of(shape))]
