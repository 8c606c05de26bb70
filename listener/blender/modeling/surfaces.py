"""Questions about a surface in space."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from mathutils import Vector, bvhtree

Item = TypeVar("Item")
# Along no axis or diagonal, so that they do not graze the edges of regular shapes.
PROBES = [Vector(way) for way in ((0.31, 0.17, 0.93), (-0.83, 0.53, -0.11), (0.23, -0.89, -0.37))]


def tree_of(shape: Any) -> Any:
    return bvhtree.BVHTree.FromBMesh(shape)


def is_inside(tree: Any, place: Any) -> bool:
    """From inside, rays meet the backs of faces. Two of three are enough, which forgives a small hole."""
    normals = [(tree.ray_cast(place, way)[1], way) for way in PROBES]
    return sum(normal is not None and normal.dot(way) > 0 for normal, way in normals) >= 2


def sample(items: Sequence[Item], most: int) -> Sequence[Item]:
    return items[:: len(items) // most + 1]


def islands(verts: Sequence[Any]) -> list[set[Any]]:
    """The sets of vertices that edges join to the given ones."""
    found, seen = [], set()
    for first in verts:
        if first in seen:
            continue
        island, queue = {first}, [first]
        for vert in queue:
            fresh = {edge.other_vert(vert) for edge in vert.link_edges} - island
            island |= fresh
            queue += fresh
        seen |= island
        found.append(island)
    return found
