"""A mesh that a generator puts together from faces, tubes and lumps."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from typing import Any

import bmesh
import mathutils

from listener.blender.blocks import new_block
from listener.blender.modeling.making import stock_material
from listener.blender.modeling.meshes import project_box, write_shape
from listener.common.step import Step

Vector = mathutils.Vector
UP = Vector((0, 0, 1))
COLORS = {
    "Bark": (0.11, 0.06, 0.03),
    "Leaves": (0.07, 0.22, 0.03),
    "Needles": (0.025, 0.11, 0.04),
    "Grass": (0.13, 0.3, 0.04),
    "Petals": (0.85, 0.65, 0.12),
    "Rock": (0.22, 0.21, 0.2),
    "Kit Wall": (0.55, 0.5, 0.42),
    "Kit Trim": (0.25, 0.22, 0.19),
}


def heading(angle: float, rise: float = 0) -> Any:
    return Vector((math.cos(angle), math.sin(angle), rise)).normalized()


class Sketch:
    def __init__(self, seed: int = 0) -> None:
        self.shape = bmesh.new()
        self.materials: list[str] = []
        # Python keeps `random` and `uniform` the same from version to version, and no other method.
        self.between = random.Random(seed).uniform

    def jitter(self, most: float) -> Any:
        return Vector([self.between(-most, most) for _ in range(3)])

    def any_heading(self, rise: float = 0) -> Any:
        return heading(self.between(0, math.tau), rise)

    def points(self, places: Sequence[Any]) -> list[Any]:
        return [self.shape.verts.new(place) for place in places]

    def paint(self, face: Any, material: str) -> Any:
        if material not in self.materials:
            self.materials.append(material)
        face.material_index = self.materials.index(material)
        return face

    def face(self, corners: Sequence[Any], material: str) -> Any:
        return self.paint(self.shape.faces.new(corners), material)

    def skin(self, rings: Sequence[Sequence[Any]], material: str, smooth: bool = False) -> None:
        """A closed solid through rings of places, each anticlockwise as seen from the next. One place is a tip."""
        loops = [self.points(ring) for ring in rings]
        for low, high in zip(loops, loops[1:]):
            for index in range(max(len(low), len(high))):
                corners = ((low, index - 1), (low, index), (high, index), (high, index - 1))
                self.face(list(dict.fromkeys(ring[at % len(ring)] for ring, at in corners)), material).smooth = smooth
        for cap in (loops[0][::-1], loops[-1]):
            if len(cap) > 2:
                self.face(cap, material)

    def tube(self, path: Sequence[Any], radii: Sequence[float], sides: int, material: str) -> None:
        rings, across = [], Vector((1, 0.01, 0))
        for index, (centre, radius) in enumerate(zip(path, radii)):
            along = (path[min(index + 1, len(path) - 1)] - path[max(index - 1, 0)]).normalized()
            across = (across - along * across.dot(along)).normalized()
            other = along.cross(across)
            turns = [math.tau * side / sides for side in range(sides if radius else 1)]
            rings.append([centre + (across * math.cos(turn) + other * math.sin(turn)) * radius for turn in turns])
        self.skin(rings, material, smooth=True)

    def lump(self, centre: Any, radii: Any, detail: int, material: str, cuts: int = 0) -> None:
        """A ball with swellings. Each cut shears a flat face off it, as on a broken stone."""
        swells = [(self.jitter(3), self.between(0, math.tau)) for _ in range(4)]
        planes = [(self.jitter(1).normalized(), self.between(0.55, 0.85)) for _ in range(cuts)]
        verts = bmesh.ops.create_icosphere(self.shape, subdivisions=detail, radius=1)["verts"]
        for vert in verts:
            place = vert.co * (1 + 0.08 * sum(math.sin(vert.co.dot(wave) + phase) for wave, phase in swells))
            for normal, distance in planes:
                place -= normal * max(0, place.dot(normal) - distance)
            vert.co = centre + place * radii
        for face in {face for vert in verts for face in vert.link_faces}:
            self.paint(face, material)

    def to_mesh(self, step: Step, name: str, tile: float = 1, own: dict[str, Any] | None = None) -> Any:
        """`own` has materials to use in place of the stock ones."""
        mesh = new_block(step, "meshes", name)
        project_box(self.shape, self.shape.loops.layers.uv.new("UVMap"), tile)
        write_shape(self.shape, mesh)
        for material in self.materials:
            mesh.materials.append((own or {}).get(material) or stock_material(step, material, COLORS[material]))
        return mesh
