"""A rough picture of the level: each actor's bounds as a shaded box."""

from __future__ import annotations

import itertools
import math
import struct
import zlib
from collections.abc import Iterable, Sequence

from unreal._actors import Actor
from unreal._devices import device_kinds
from unreal._structs import Rotator, Vector, axes

Point = Sequence[float]
SKY, NEAR = bytes((140, 190, 235)), 10.0
SHADES = (0.8, 0.62, 1.0)


def colour_of(actor: Actor, extent: Vector) -> tuple[int, int, int]:
    if extent.z == 0:
        return (96, 150, 84)
    if actor._type() in device_kinds:
        return (90, 120, 240)
    return (196, 146, 88) if actor._type()._name.startswith("CP_") else (205, 205, 200)


def faces_towards(eye: Point, centre: Point, extent: Point) -> Iterable[tuple[int, list[Point]]]:
    for axis, side in itertools.product(range(3), (-1, 1)):
        if (eye[axis] - centre[axis]) * side > extent[axis]:
            corners = [(side, *signs) for signs in ((-1, -1), (-1, 1), (1, 1), (1, -1))]
            yield axis, [[centre[n] + extent[n] * corner[(n - axis) % 3] for n in range(3)] for corner in corners]


def in_front(polygon: Sequence[Point]) -> list[Point]:
    kept: list[Point] = []
    for a, b in zip(polygon, [*polygon[1:], polygon[0]]):
        if a[0] >= NEAR:
            kept.append(a)
        if (a[0] >= NEAR) != (b[0] >= NEAR):
            kept.append([start + (end - start) * (NEAR - a[0]) / (b[0] - a[0]) for start, end in zip(a, b)])
    return kept


def fill(rows: list[bytearray], polygon: Sequence[Point], colour: bytes) -> None:
    edges = list(zip(polygon, [*polygon[1:], polygon[0]]))
    top, bottom = min(y for _, y in polygon), max(y for _, y in polygon)
    for row in range(max(0, math.ceil(top)), min(len(rows), math.ceil(bottom))):
        hits = [ax + (bx - ax) * (row - ay) / (by - ay) for (ax, ay), (bx, by) in edges if (ay <= row) != (by <= row)]
        left, right = max(0, round(min(hits))), min(len(rows[row]) // 3, round(max(hits)))
        if left < right:
            rows[row][left * 3 : right * 3] = colour * (right - left)


def draw(actors: Iterable[Actor], eye: Vector, turn: Rotator, fov: float, width: int, height: int) -> list[bytearray]:
    rows = [bytearray(SKY * width) for _ in range(height)]
    origin, view, zoom = eye.to_tuple(), axes(*turn.to_tuple()), width / 2 / math.tan(math.radians(fov) / 2)
    boxes = [(actor, *actor.get_actor_bounds(False)) for actor in actors]
    # Floors first, then from far to near.
    for actor, centre, extent in sorted(boxes, key=lambda box: (box[2].z > 0, -(box[1] - eye).length())):
        for axis, face in faces_towards(origin, centre.to_tuple(), extent.to_tuple()):
            seen = in_front([[sum((p - o) * v for p, o, v in zip(at, origin, way)) for way in view] for at in face])
            if seen:
                flat = [(width / 2 + right * zoom / depth, height / 2 - up * zoom / depth) for depth, right, up in seen]
                fill(rows, flat, bytes(int(part * SHADES[axis]) for part in colour_of(actor, extent)))
    return rows


def png(rows: list[bytearray]) -> bytes:
    def chunk(name: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = struct.pack(">IIBBBBB", len(rows[0]) // 3, len(rows), 8, 2, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
