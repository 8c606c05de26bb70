"""Modular building pieces. Each fills its module exactly, with its origin on the grid at a bottom corner."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any

import bmesh
from mathutils import Matrix, Vector

from listener.blender.history import write
from listener.blender.modeling.companions import add_collision, add_lod
from listener.blender.modeling.hulls import hull_of
from listener.blender.modeling.making import created, place, row_of, target_collection
from listener.blender.modeling.meshes import measured
from listener.blender.modeling.sketch import Sketch
from listener.blender.paths import find_block
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

Outline = list[tuple[float, float]]
Span = tuple[float, float]
STYLES = ("stone", "trim", "plain")
WALL, TRIM = "Kit Wall", "Kit Trim"
SKIRTING, CORNICE, FRAME, COURSE, STAIR_RISE = 0.08, 0.05, 0.04, 0.125, 0.2
# Stones grow in number with the width, and steps with the height.
LONGEST, TALLEST = 200, 1000
# Outlines are drawn in X and Z, and have depth in Y. This swaps X and Y.
ALONG_Y = Matrix(((0, 1, 0, 0), (1, 0, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)))


def rectangle(x: Span, z: Span) -> Outline:
    return [(x[0], z[0]), (x[1], z[0]), (x[1], z[1]), (x[0], z[1])]


class Piece:
    def __init__(self, args: Args, spec: Args, style: str) -> None:
        self.sketch, self.spec, self.style = Sketch(), spec, style
        self.width, self.height = spec.get("width", args.get("width", 4)), spec.get("height", args.get("height", 3))
        self.thickness = args.get("thickness", 0.3)
        self.space = Matrix()
        self.hulls: list[Any] = []

    def at(self, outline: Outline, y: float) -> list[Any]:
        return [self.space @ Vector((x, y, z)) for x, z in outline]

    def solid(self, cells: list[Outline], y: Span) -> None:
        """One closed solid from outlines that share whole edges."""
        cells = [[(round(x, 6), round(z, 6)) for x, z in cell] for cell in cells]
        corners = list(dict.fromkeys(corner for cell in cells for corner in cell))
        front, back = (dict(zip(corners, self.sketch.points(self.at(corners, depth)))) for depth in y)
        edges = [(cell[index - 1], corner) for cell in cells for index, corner in enumerate(cell)]
        uses = Counter(map(frozenset, edges))
        for cell in cells:
            self.sketch.face([front[corner] for corner in cell], WALL)
            self.sketch.face([back[corner] for corner in cell[::-1]], WALL)
        for a, b in edges:
            if uses[frozenset((a, b))] == 1:
                self.sketch.face([front[b], front[a], back[a], back[b]], WALL)

    def collide(self, outline: Outline, y: Span) -> None:
        self.hulls.append(hull_of(self.at(outline, y[0]) + self.at(outline, y[1])))

    def block(self, outline: Outline, y: Span) -> None:
        self.solid([outline], y)
        self.collide(outline, y)

    def relief(self) -> float:
        return 0 if self.style == "plain" else self.thickness * 0.13

    def raised(self, x: Span, z: Span, material: str, ends: bool = True) -> None:
        """A chamfered slab on both faces of a wall. One that runs on into the next module has square ends."""
        relief = self.relief()
        if min(x[1] - x[0], z[1] - z[0]) <= 1e-4:
            return
        inset = min(relief * 0.6, (x[1] - x[0]) / 3, (z[1] - z[0]) / 3)
        top = rectangle((x[0] + inset * ends, x[1] - inset * ends), (z[0] + inset, z[1] - inset))
        for base, face in ((relief, 0), (self.thickness - relief, self.thickness)):
            self.sketch.skin([self.at(rectangle(x, z), base), self.at(top, face)], material)

    def wall(self, x: Span, hole: tuple[Span, Span] | None = None, arched: bool = False) -> None:
        height, relief = self.height, self.relief()
        core, whole = (relief, self.thickness - relief), (0, self.thickness)
        if hole is None:
            self.solid([rectangle(x, (0, height))], core)
            self.collide(rectangle(x, (0, height)), whole)
        else:
            (left, right), (sill, head) = hole
            spring = max(head - (right - left) / 2, head / 2) if arched else head
            levels = sorted({0, sill, spring, height})
            cells = [rectangle(side, z) for side in ((x[0], left), (right, x[1])) for z in zip(levels, levels[1:])]
            turns = [math.pi * index / 12 for index in range(13)] if arched else [0, math.pi]
            middle, half = (left + right) / 2, (right - left) / 2
            curve = [(middle - half * math.cos(a), spring + (head - spring) * math.sin(a)) for a in turns]
            cells += [[a, b, (b[0], height), (a[0], height)] for a, b in zip(curve, curve[1:])]
            under = [rectangle((left, right), (0, sill))] if sill else []
            self.solid(cells + under, core)
            coarse = curve[::3] if arched else curve
            above = [[a, b, (b[0], height), (a[0], height)] for a, b in zip(coarse, coarse[1:])]
            for outline in [*(rectangle(side, (0, height)) for side in ((x[0], left), (right, x[1]))), *above, *under]:
                self.collide(outline, whole)
        if relief:
            self.dress(x, hole)

    def dress(self, x: Span, hole: tuple[Span, Span] | None) -> None:
        height = self.height
        (left, right), (sill, head) = hole or ((x[1], x[1]), (0, 0))
        frame = min(FRAME * height, left - x[0], height - head) if hole else 0
        gap, foot, top = (left - frame, right + frame), max(0, sill - frame), head + frame
        if hole:
            for side in ((gap[0], left), (right, gap[1])):
                self.raised(side, (sill, head), TRIM)
            self.raised(gap, (head, top), TRIM)
            self.raised(gap, (foot, sill), TRIM)
        low, high = SKIRTING * height, (1 - CORNICE) * height
        rows = [((0, low), TRIM, [*x]), ((high, height), TRIM, [*x])]
        count = round((high - low) / (COURSE * height)) if self.style == "stone" else 0
        blocks = max(1, round((x[1] - x[0]) / (2 * COURSE * height)))
        for row in range(count):
            joints = [x[0] + (x[1] - x[0]) * (index + row % 2 / 2) / blocks for index in range(blocks)]
            z = (low + (high - low) * row / count, low + (high - low) * (row + 1) / count)
            rows.append((z, WALL, [*joints, *x]))
        for z, material, joints in rows:
            crosses = hole is not None and z[0] < top and z[1] > foot
            edges = sorted({*joints, *(gap if crosses else ())})
            for span in zip(edges, edges[1:]):
                is_at_hole = crosses and gap[0] < sum(span) / 2 < gap[1]
                for part in ((z[0], foot), (top, z[1])) if is_at_hole else (z,):
                    self.raised(span, part, material, ends=material == WALL)

    def opening(self, width: float, height: float, sill: float) -> tuple[Span, Span]:
        """The defaults are parts of the module."""
        spec = self.spec
        width, sill = spec.get("opening_width", width * self.width), spec.get("sill", sill * self.height)
        head = sill + spec.get("opening_height", height * self.height)
        if width >= self.width or head >= self.height:
            message = f"The opening does not fit in a {spec['type']} of {self.width} by {self.height} m."
            raise Failure("invalid_arguments", message, "Make it smaller, or the piece larger.")
        return ((self.width - width) / 2, (self.width + width) / 2), (sill, head)

    def build(self) -> None:
        kind, width, height, thickness = self.spec["type"], self.width, self.height, self.thickness
        span = (0, width)
        holes = {"doorway": (0.32, 0.75, 0), "window": (0.36, 0.42, 0.33), "arch": (0.5, 0.84, 0)}
        if kind == "wall" or kind in holes:
            self.wall(span, self.opening(*holes[kind]) if kind in holes else None, arched=kind == "arch")
        elif kind == "corner":
            self.block(rectangle((0, thickness), (0, height)), (0, thickness))
            self.wall((thickness, width))
            self.space = ALONG_Y
            self.wall((thickness, width))
        elif kind == "pillar":
            self.pillar()
        elif kind == "floor":
            self.block(rectangle(span, (0, thickness)), span)
        elif kind == "roof":
            self.block([(0, 0), (width, 0), (width / 2, self.spec.get("height", height / 2))], span)
        else:
            self.space, slope = ALONG_Y, [(0, 0), (width, 0), (width, height)]
            count = self.spec.get("steps", max(2, round(height / STAIR_RISE)))
            treads = [(width * (i - back) / count, height * i / count) for i in range(count, 0, -1) for back in (0, 1)]
            risers = treads if kind == "stairs" else slope[2:]
            self.solid([[*slope[:2], *risers]], span)
            # Characters walk more smoothly up a slope than up steps.
            self.collide([*slope, *treads[1:2]] if kind == "stairs" else slope, span)
        bmesh.ops.recalc_face_normals(self.sketch.shape, faces=self.sketch.shape.faces[:])

    def pillar(self) -> None:
        wide, height = self.thickness, self.height
        waist = [] if self.style == "plain" else [(wide, 0.08), (wide * 0.75, 0.11), (wide * 0.75, 0.92), (wide, 0.95)]
        profile = [(wide, 0), *waist, (wide, 1)]
        square = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        self.sketch.skin([[(x * r, y * r, z * height) for x, y in square] for r, z in profile], TRIM)
        self.collide(rectangle((-wide, wide), (0, height)), (-wide, wide))


def levels_of(args: Args, spec: Args) -> list[Piece]:
    """The piece, and then its LODs: the same in each plainer style. Decimating would tear the trim and the seams."""
    styles, levels = STYLES[STYLES.index(args.get("style", "trim")) :], list[Piece]()
    for style in styles if args.get("lods", True) else styles[:1]:
        piece = Piece(args, spec, style)
        if piece.thickness >= piece.width:
            message = f"A {spec['type']} would be thicker than it is wide."
            raise Failure("invalid_arguments", message, "Lower the thickness.")
        if piece.width > LONGEST * piece.height or piece.height > TALLEST:
            message = f"A piece may be {TALLEST} m high at most, and {LONGEST} times as wide as it is high."
            raise Failure("too_large", message, "Sizes are in metres. Build it of several pieces.")
        piece.build()
        if not levels or len(piece.sketch.shape.faces) < len(levels[-1].sketch.shape.faces):
            levels.append(piece)
    return levels


@write
def create_kit(args: Args, step: Step) -> Result:
    collection, rows, next_x = target_collection(step, args.get("collection")), [], 0.0
    roles, tile = {WALL: "material", TRIM: "trim_material"}, args.get("uv_tile", args.get("width", 4) / 2)
    materials = {role: find_block("materials", args[key]) for role, key in roles.items() if key in args}
    for spec in args["pieces"]:
        levels, name = levels_of(args, spec), spec.get("name") or spec["type"].title()
        mesh, *plainer = (level.sketch.to_mesh(step, name, tile, materials) for level in levels)
        obj = place(step, {"location": {"x": next_x, "y": 0, "z": 0}, **spec}, name, mesh, collection)
        next_x += 0 if "location" in spec else levels[0].width + 1
        lods = [add_lod(step, obj, level, lod, collection) for level, lod in enumerate(plainer, 1)]
        collision = add_collision(step, obj, levels[0].hulls, collection) if args.get("collision", True) else []
        rows.append({**row_of(obj, spec), **measured(mesh), "lods": lods, "collision": len(collision)})
    return created(rows)
