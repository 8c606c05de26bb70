"""Creating objects through bpy.data, which is some fifty times faster than bpy.ops."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import bmesh
import bpy
import mathutils

from listener.blender.blocks import new_block, new_object
from listener.blender.history import write
from listener.blender.lookup import write_transform
from listener.blender.modeling.limits import refuse_too_many
from listener.blender.modeling.making import created, give_material, plain_material, row_of, target_collection
from listener.blender.modeling.meshes import shade
from listener.blender.properties import set_value
from listener.blender.versions.smoothing import show_sharp_edges
from listener.common.operation import Args, Result
from listener.common.step import Step


def build_cone(shape: Any, size: float, segments: int, top: float) -> None:
    radii = {"radius1": size / 2, "radius2": top / 2}
    bmesh.ops.create_cone(shape, cap_ends=True, segments=segments, depth=size, calc_uvs=True, **radii)


def build_grid(shape: Any, size: float, segments: int) -> None:
    bmesh.ops.create_grid(shape, x_segments=segments, y_segments=segments, size=size / 2, calc_uvs=True)


def build_torus(shape: Any, size: float, segments: int) -> None:
    sides, uvs = max(3, segments // 2), shape.loops.layers.uv.active

    def corner(around: float, tube: float) -> Any:
        reach = size * (0.4 + 0.1 * math.cos(tube))
        return shape.verts.new((reach * math.cos(around), reach * math.sin(around), 0.1 * size * math.sin(tube)))

    rings = [[corner(math.tau * i / segments, math.tau * j / sides) for j in range(sides)] for i in range(segments)]
    for i in range(segments):
        for j in range(sides):
            cell = ((i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1))
            face = shape.faces.new([rings[u % segments][v % sides] for u, v in cell])
            for loop, (u, v) in zip(face.loops, cell):
                loop[uvs].uv = (u / segments, v / sides)


# Each fits a cube with sides of `size`.
SHAPES: dict[str, Callable[[Any, float, int], object]] = {
    "cube": lambda shape, size, _: bmesh.ops.create_cube(shape, size=size, calc_uvs=True),
    "plane": lambda shape, size, _: build_grid(shape, size, 1),
    "grid": build_grid,
    "circle": lambda shape, size, segments: bmesh.ops.create_circle(
        shape, cap_ends=True, segments=segments, radius=size / 2, calc_uvs=True
    ),
    "sphere": lambda shape, size, segments: bmesh.ops.create_uvsphere(
        shape, u_segments=segments, v_segments=max(3, segments // 2), radius=size / 2, calc_uvs=True
    ),
    "ico_sphere": lambda shape, size, _: bmesh.ops.create_icosphere(
        shape, subdivisions=2, radius=size / 2, calc_uvs=True
    ),
    "cylinder": lambda shape, size, segments: build_cone(shape, size, segments, size),
    "cone": lambda shape, size, segments: build_cone(shape, size, segments, 0),
    "torus": build_torus,
    "monkey": lambda shape, size, _: bmesh.ops.create_monkey(
        shape, matrix=mathutils.Matrix.Scale(size / 2.734375, 4), calc_uvs=True
    ),
}
LIGHTS = {"point_light": "POINT", "sun": "SUN", "spot_light": "SPOT", "area_light": "AREA"}


class Builder:
    """Shares shapes and materials among the objects of one call."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.shapes: dict[tuple[Any, ...], Any] = {}
        self.materials: dict[tuple[float, ...], Any] = {}

    def data_for(self, spec: Args, name: str) -> Any:
        kind = spec["type"]
        if kind in SHAPES:
            recipe = (kind, spec.get("size", 2), spec.get("segments", 32), spec.get("smooth", False))
            mesh = new_block(self.step, "meshes", name, like=("primitive", *recipe))
            self.shape(recipe).to_mesh(mesh)
            if spec.get("smooth"):
                show_sharp_edges(mesh)
            if "color" in spec:
                mesh.materials.append(self.material(tuple(spec["color"][:3]), name))
            give_material(mesh, spec)
            return mesh
        if kind in LIGHTS:
            power, color = spec.get("power", 3 if kind == "sun" else 1000), spec.get("color", (1, 1, 1))[:3]
            light = new_block(self.step, "lights", name, LIGHTS[kind], like=("light", kind, power, *color))
            light.energy, light.color = power, color
            return light
        return new_block(self.step, "cameras", name, like="camera") if kind == "camera" else None

    def shape(self, recipe: tuple[Any, ...]) -> Any:
        if recipe not in self.shapes:
            kind, size, segments, smooth = recipe
            shape = self.shapes[recipe] = bmesh.new()
            shape.loops.layers.uv.new("UVMap")
            SHAPES[kind](shape, size, segments)
            if smooth:
                shape.normal_update()
                shade(shape.faces, 180 if kind in ("monkey", "torus") else 61)
        return self.shapes[recipe]

    def material(self, color: tuple[float, ...], name: str) -> Any:
        if color not in self.materials:
            self.materials[color] = plain_material(self.step, name, color)
        return self.materials[color]


@write
def create_objects(args: Args, step: Step) -> Result:
    scene = bpy.context.scene
    # Only what goes beyond the default counts, since the number of objects has a limit of its own.
    sides = [spec.get("segments", 0) for spec in args["objects"] if spec["type"] in ("grid", "sphere", "torus")]
    refuse_too_many(sum(count**2 for count in sides if count > 32), "Use fewer segments, or linked copies.")
    collection = target_collection(step, args.get("collection"))
    builder = Builder(step)
    rows: list[Result] = []
    for spec in args["objects"]:
        name = spec.get("name") or spec["type"].replace("_", " ").title()
        obj = new_object(step, name, builder.data_for(spec, name), collection, like=("bare object", spec["type"]))
        write_transform(obj, spec)
        if spec["type"] == "camera" and scene.camera is None:
            set_value(step, scene, "camera", obj)
        rows.append(row_of(obj, spec))
    return created(rows)
