"""Creating objects through bpy.data, which is some fifty times faster than bpy.ops."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import bmesh
import bpy

from listener.blender.history import write
from listener.blender.lookup import TRANSFORM, write_transform, xyz
from listener.common.operation import Args, Result
from listener.common.step import Step


def build_cone(shape: Any, size: float, top: float) -> None:
    radii = {"radius1": size / 2, "radius2": top / 2}
    bmesh.ops.create_cone(shape, cap_ends=True, segments=32, depth=size, calc_uvs=True, **radii)


# Each fits a cube with sides of `size`.
SHAPES: dict[str, Callable[[Any, float], object]] = {
    "cube": lambda shape, size: bmesh.ops.create_cube(shape, size=size, calc_uvs=True),
    "plane": lambda shape, size: bmesh.ops.create_grid(shape, x_segments=1, y_segments=1, size=size / 2, calc_uvs=True),
    "sphere": lambda shape, size: bmesh.ops.create_uvsphere(
        shape, u_segments=32, v_segments=16, radius=size / 2, calc_uvs=True
    ),
    "ico_sphere": lambda shape, size: bmesh.ops.create_icosphere(shape, subdivisions=2, radius=size / 2, calc_uvs=True),
    "cylinder": lambda shape, size: build_cone(shape, size, size),
    "cone": lambda shape, size: build_cone(shape, size, 0),
}
LIGHTS = {"point_light": "POINT", "sun": "SUN", "spot_light": "SPOT", "area_light": "AREA"}


class Builder:
    """Shares shapes and materials among the objects of one call, and knows all that it made."""

    def __init__(self) -> None:
        self.made: list[Any] = []
        self.shapes: dict[tuple[str, float], Any] = {}
        self.materials: dict[tuple[float, ...], Any] = {}

    def new(self, collection: Any, *args: Any) -> Any:
        self.made.append(collection.new(*args))
        return self.made[-1]

    def data_for(self, spec: Args, name: str) -> Any:
        kind = spec["type"]
        if kind in SHAPES:
            mesh = self.new(bpy.data.meshes, name)
            self.shape(kind, spec.get("size", 2)).to_mesh(mesh)
            if "color" in spec:
                mesh.materials.append(self.material(tuple(spec["color"]), name))
            return mesh
        if kind in LIGHTS:
            light = self.new(bpy.data.lights, name, LIGHTS[kind])
            light.energy = spec.get("power", 3 if kind == "sun" else 1000)
            light.color = spec.get("color", (1, 1, 1))
            return light
        return self.new(bpy.data.cameras, name) if kind == "camera" else None

    def shape(self, kind: str, size: float) -> Any:
        if (kind, size) not in self.shapes:
            shape = self.shapes[kind, size] = bmesh.new()
            shape.loops.layers.uv.new("UVMap")
            SHAPES[kind](shape, size)
        return self.shapes[kind, size]

    def material(self, color: tuple[float, ...], name: str) -> Any:
        if color not in self.materials:
            material = self.materials[color] = self.new(bpy.data.materials, name)
            material.diffuse_color = (*color, 1)
            if bpy.app.version < (5, 0):
                material.use_nodes = True
            shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
            shader.inputs[0].default_value = (*color, 1)
        return self.materials[color]


@write
def create_objects(args: Args, step: Step) -> Result:
    scene = bpy.context.scene
    link = scene.collection.objects.link
    builder = Builder()
    step.on_failure("new objects remain", lambda: bpy.data.batch_remove(builder.made))
    rows: list[Result] = []
    for spec in args["objects"]:
        name = spec.get("name") or spec["type"].replace("_", " ").title()
        obj = builder.new(bpy.data.objects, name, builder.data_for(spec, name))
        write_transform(obj, spec)
        link(obj)
        if spec["type"] == "camera" and scene.camera is None:
            scene.camera = obj
        row = {"name": obj.name, "type": obj.type.lower(), "location": xyz(obj.location)}
        if row["name"] != spec.get("name", row["name"]):
            row["requested_name"] = name
        rows.append(row)
        made = {part: spec[part] for part in TRANSFORM if part in spec}
        made.update(type=row["type"], vertices=len(obj.data.vertices) if row["type"] == "mesh" else None)
        step.record(row["name"], "exists", None, made)
    return {"created": len(rows), "objects": rows}
