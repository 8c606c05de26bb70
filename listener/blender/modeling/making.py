"""What the tools that make objects share."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.blocks import new_block, new_object
from listener.blender.extra_slots import SCENE_COLLECTION, find_collection
from listener.blender.lookup import write_transform, xyz
from listener.blender.node_lookup import find_node
from listener.blender.paths import find_block
from listener.blender.versions.shader_trees import shader_tree
from listener.common.operation import Args, Result
from listener.common.step import Step


def target_collection(step: Step, name: str | None) -> Any:
    """It is made if there is none of that name."""
    if name is None or name == SCENE_COLLECTION or name in bpy.data.collections:
        return find_collection(name)
    collection = new_block(step, "collections", name)
    bpy.context.scene.collection.children.link(collection)
    return collection


def plain_material(step: Step, name: str, color: tuple[float, ...], roughness: float | None = None) -> Any:
    material = new_block(step, "materials", name, like=("plain colour", color, roughness))
    shader = find_node(shader_tree(material), "BSDF_PRINCIPLED")
    material.diffuse_color = shader.inputs[0].default_value = (*color[:3], 1)
    if roughness is not None:
        material.roughness = next(s for s in shader.inputs if s.identifier == "Roughness").default_value = roughness
    return material


def stock_material(step: Step, name: str, color: tuple[float, ...]) -> Any:
    """The file's own material of that name if it has one, so that one edit restyles a whole forest."""
    return bpy.data.materials.get(name) or plain_material(step, name, color, 0.85)


def give_material(data: Any, spec: Args) -> None:
    if "material" in spec:
        data.materials.append(find_block("materials", spec["material"]))


def place(step: Step, spec: Args, name: str, data: Any, collection: Any) -> Any:
    obj = new_object(step, name, data, collection)
    write_transform(obj, spec)
    return obj


def row_of(obj: Any, spec: Args) -> Result:
    row = {"name": obj.name, "type": obj.type.lower(), "location": xyz(obj.location)}
    return row if row["name"] == spec.get("name", row["name"]) else {**row, "requested_name": spec["name"]}


def created(rows: list[Result]) -> Result:
    return {"created": len(rows), "objects": rows}
