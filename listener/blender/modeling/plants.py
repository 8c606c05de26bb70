"""Trees and bushes, about one unit tall. `detail` runs from 1 to 4."""

from __future__ import annotations

import math
from typing import Any

import mathutils

from listener.blender.modeling.sketch import UP, Sketch, heading

Vector = mathutils.Vector
GOLDEN_ANGLE = 2.39996


def limb(sketch: Sketch, start: Any, way: Any, length: float, steps: int, wander: float, lift: float) -> list[Any]:
    path = [start]
    for _ in range(steps):
        path.append(path[-1] + way * (length / steps))
        way = (way + sketch.jitter(wander) + UP * lift).normalized()
    return path


def tapered(path: list[Any], first: float, last: float) -> list[float]:
    return [first + (last - first) * index / (len(path) - 1) for index in range(len(path))]


def trunk(sketch: Sketch, way: Any, length: float, radii: tuple[float, float], detail: int, wander: float) -> list[Any]:
    """It starts upright, so that its foot is flat on the ground."""
    path = [Vector(), *limb(sketch, UP * 0.04, way, length, 3 + detail, wander, 0.08)]
    sketch.tube(path, [radii[0] * 1.5, *tapered(path[1:], *radii)], 4 + 2 * detail, "Bark")
    return path


def fork(sketch: Sketch, path: list[Any], length: float, radius: float, levels: int, sides: int) -> list[Any]:
    """Branches from the end of a limb, and gives the places where leaves would grow."""
    along, tips = (path[-1] - path[-2]).normalized(), []
    count, turn = (4 if levels > 1 else 3), sketch.between(0, math.tau)
    for index in range(count):
        spread = heading(turn + math.tau * index / max(2, count - 1) + sketch.between(-0.4, 0.4))
        way = (along + spread * (sketch.between(0.8, 1.3) if index else 0.2)).normalized()
        start = path[-1].lerp(path[-2], sketch.between(0.2, 1) if index else 0.15)
        branch = limb(sketch, start, way, length * sketch.between(0.8, 1.15), 3, 0.22, 0.12)
        sketch.tube(branch, tapered(branch, radius, radius * (0.6 if levels > 1 else 0)), sides, "Bark")
        grown = fork(sketch, branch, length * 0.68, radius * 0.55, levels - 1, max(3, sides - 1)) if levels > 1 else []
        tips += grown or [branch[-1]]
    return tips


def clump(sketch: Sketch, centre: Any, radius: float, detail: int) -> None:
    sketch.lump(centre, Vector((1, 1, 0.75)) * radius * sketch.between(0.8, 1.2), min(detail, 3), "Leaves")


def broadleaf(sketch: Sketch, detail: int) -> None:
    path = trunk(sketch, UP, 0.33, (0.036, 0.025), detail, 0.1)
    for tip in fork(sketch, path, 0.27, 0.022, 2, 3 + detail):
        clump(sketch, tip, 0.16, detail)
        for _ in range(detail - 2):
            clump(sketch, tip + sketch.jitter(0.12), 0.09, 2)


def dead_tree(sketch: Sketch, detail: int) -> None:
    path = trunk(sketch, UP, 0.36, (0.04, 0.026), detail, 0.18)
    fork(sketch, path, 0.28, 0.023, 2 + (detail > 1), 3 + detail)


def conifer(sketch: Sketch, detail: int) -> None:
    path = trunk(sketch, UP, 0.8, (0.024, 0.005), detail, 0.02)
    tiers, points = 3 + 2 * detail, 6 + 4 * detail
    for tier in range(tiers):
        part = tier / (tiers - 1)
        height, reach = 0.15 + 0.7 * part, (0.25 - 0.19 * part) * sketch.between(0.9, 1.1)
        centre, turn = path[1].lerp(path[-1], height).xy.to_3d() + UP * height, sketch.between(0, math.tau)
        rim = []
        for index in range(points):
            out = reach * (0.72 if index % 2 else 1) * sketch.between(0.9, 1.1)
            rim.append(centre + heading(turn + math.tau * index / points) * out + UP * (0.8 * reach - out) * 0.5)
        sketch.skin([[centre + UP * 0.03], rim, [centre + UP * (0.1 + 0.8 / tiers - 0.05 * part)]], "Needles")


def frond(sketch: Sketch, start: Any, way: Any, length: float, leaflets: int) -> None:
    spine = limb(sketch, start, way, length, leaflets, 0.02, -1.7 / leaflets)
    side = way.cross(UP).normalized()
    for index, (near, far) in enumerate(zip(spine, spine[1:])):
        width = length * 0.24 * math.sin(math.pi * (index + 0.9) / (leaflets + 1)) ** 0.7
        a, b, left, right = sketch.points([near, far, *(far + (side * s - UP * 0.45) * width for s in (-1, 1))])
        sketch.face([a, b, left], "Leaves")
        sketch.face([b, a, right], "Leaves")


def palm(sketch: Sketch, detail: int) -> None:
    top = trunk(sketch, sketch.any_heading(2.6), 0.82, (0.028, 0.017), detail, 0.05)[-1]
    count = 8 + 4 * detail
    for index in range(count):
        way = heading(index * GOLDEN_ANGLE, -0.1 + 2.2 * (index / count) ** 1.5)
        frond(sketch, top, way, sketch.between(0.36, 0.46), 4 + 4 * detail)


def bush(sketch: Sketch, detail: int) -> None:
    clump(sketch, UP * 0.55, 0.5, detail)
    for index in range(4 + detail):
        clump(sketch, heading(index * GOLDEN_ANGLE) * sketch.between(0.35, 0.55) + UP * 0.22, 0.38, detail)
