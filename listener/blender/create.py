"""Creating objects through bpy.data, which is some fifty times faster than bpy.ops."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import bmesh
import bpy

from listener.blender.blocks import new_block, new_object
from listener.blender.history import write
from listener.blender.lookup import write_transform, xyz
from listener.blender.node_lookup import find_node
from listener.blender.properties import set_value
from listener.blender.versions.shader_trees import shader_tree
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
    """Shares shapes and materials among the objects of one call."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.shapes: dict[tuple[str, float], Any] = {}
        self.materials: dict[tuple[float, ...], Any] = {}

    def data_for(self, spec: Args, name: str) -> Any:
        kind = spec["type"]
        if kind in SHAPES:
            size = spec.get("size", 2)
            mesh = new_block(self.step, "meshes", name, like=("primitive", kind, size))
            self.shape(kind, size).to_mesh(mesh)
            if "color" in spec:
                mesh.materials.append(self.material(tuple(spec["color"]), name))
            return mesh
        if kind in LIGHTS:
            power, color = spec.get("power", 3 if kind == "sun" else 1000), spec.get("color", (1, 1, 1))
            light = new_block(self.step, "lights", name, LIGHTS[kind], like=("light", kind, power, *color))
            light.energy, light.color = power, color
            return light
        return new_block(self.step, "cameras", name, like="camera") if kind == "camera" else None

    def shape(self, kind: str, size: float) -> Any:
        if (kind, size) not in self.shapes:
            shape = self.shapes[kind, size] = bmesh.new()
            shape.loops.layers.uv.new("UVMap")
            SHAPES[kind](shape, size)
        return self.shapes[kind, size]

    def material(self, color: tuple[float, ...], name: str) -> Any:
        if color not in self.materials:
            material = self.materials[color] = new_block(self.step, "materials", name, like=("plain colour", color))
            material.diffuse_color = (*color, 1)
            find_node(shader_tree(material), "BSDF_PRINCIPLED").inputs[0].default_value = (*color, 1)
        return self.materials[color]


@write
def create_objects(args: Args, step: Step) -> Result:
    scene = bpy.context.scene
    collection = scene.collection
    builder = Builder(step)
    rows: list[Result] = []
    for spec in args["objects"]:
        name = spec.get("name") or spec["type"].replace("_", " ").title()
        obj = new_object(step, name, builder.data_for(spec, name), collection, like=("bare object", spec["type"]))
        write_transform(obj, spec)
        if spec["type"] == "camera" and scene.camera is None:
            set_value(step, scene, "camera", obj)
        row = {"name": obj.name, "type": obj.type.lower(), "location": xyz(obj.location)}
        if row["name"] != spec.get("name", row["name"]):
            row["requested_name"] = name
        rows.append(row)
    return {"created": len(rows), "objects": rows}
