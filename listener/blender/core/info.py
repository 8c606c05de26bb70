"""What is in the scene, and all about an object."""

from __future__ import annotations

import os
from collections import Counter
from typing import Any

import bpy
import mathutils

from listener.blender.describe import describe_custom, describe_struct, list_items
from listener.blender.extra_slots import holder_name, holders_of
from listener.blender.lookup import find_objects, xyz
from listener.blender.objects import describe
from listener.blender.paths import address_of, kinds
from listener.common.operation import Args, Editor, Result

INTERFACE = ("screens", "window_managers", "workspaces", "brushes", "palettes")
MOST_LISTED = 50


def collection_tree(layer: Any) -> Result:
    collection = layer.collection
    flags = {
        "hidden": layer.hide_viewport,
        "excluded": layer.exclude,
        "hide_viewport": collection.hide_viewport,
        "hide_render": collection.hide_render,
    }
    row = {"name": collection.name_full, "objects": len(collection.objects), **{k: v for k, v in flags.items() if v}}
    return {**row, "children": [collection_tree(child) for child in layer.children]} if layer.children else row


def missing_files() -> list[str]:
    images = [image for image in bpy.data.images if image.source in ("FILE", "MOVIE")]
    blocks = [block for block in (*images, *bpy.data.sounds, *bpy.data.libraries) if not block.packed_file]
    paths = [bpy.path.abspath(block.filepath, library=block.library) for block in blocks if block.filepath]
    return [path for path in paths if not os.path.exists(path)]


def scene_info(args: Args, editor: Editor) -> Result:
    scene, layer = bpy.context.scene, bpy.context.view_layer
    render, units, active = scene.render, scene.unit_settings, layer.objects.active
    counts = {kind: len(getattr(bpy.data, kind)) for kind in kinds() if kind not in INTERFACE}
    types = Counter([obj.type for obj in scene.objects])
    return {
        "scene": scene.name,
        "scenes": bpy.data.scenes.keys(),
        "view_layers": scene.view_layers.keys(),
        "objects": {kind.lower(): count for kind, count in types.items()},
        "collections": collection_tree(layer.layer_collection),
        "active": active and active.name_full,
        "selected": list_items(layer.objects.selected, MOST_LISTED),
        "camera": scene.camera and scene.camera.name_full,
        "world": scene.world and scene.world.name_full,
        "frames": {"start": scene.frame_start, "end": scene.frame_end, "current": scene.frame_current},
        "fps": round(render.fps / render.fps_base, 3),
        "render": {"engine": render.engine, "width": render.resolution_x, "height": render.resolution_y},
        "units": {"system": units.system, "scale": round(units.scale_length, 6)},
        "data": {kind: count for kind, count in counts.items() if count},
        "missing_files": missing_files()[:MOST_LISTED],
    }


def mesh_counts(mesh: Any) -> Result:
    faces = len(mesh.polygons)
    triangles = len(mesh.loops) - 2 * faces
    return {"vertices": len(mesh.vertices), "edges": len(mesh.edges), "faces": faces, "triangles": triangles}


def mesh_info(obj: Any, evaluated: Any) -> Result:
    mesh = obj.data
    return {
        **mesh_counts(mesh),
        **({"after_modifiers": mesh_counts(evaluated.data)} if obj.modifiers else {}),
        **({"note": "It is in Edit Mode, so these are from before."} if mesh.is_editmode else {}),
        "uv_maps": mesh.uv_layers.keys(),
        "shape_keys": mesh.shape_keys.key_blocks.keys() if mesh.shape_keys else [],
        "vertex_groups": list_items(obj.vertex_groups, MOST_LISTED),
    }


def world_bounds(obj: Any) -> Result:
    axes = list(zip(*(obj.matrix_world @ mathutils.Vector(corner) for corner in obj.bound_box)))
    return {"min": xyz(map(min, axes)), "max": xyz(map(max, axes))}


def object_details(obj: Any, graph: Any) -> Result:
    evaluated, data, animation = obj.evaluated_get(graph), obj.data, obj.animation_data
    details = {
        "data": data and {"path": address_of(data), "users": data.users},
        "mesh": obj.type == "MESH" and mesh_info(obj, evaluated),
        "settings": obj.type in ("LIGHT", "CAMERA") and describe_struct(data, changed_only=True),
        "bones": obj.type == "ARMATURE" and list_items(data.bones, MOST_LISTED),
        "modifiers": [describe_struct(modifier, changed_only=True) for modifier in obj.modifiers],
        "constraints": [describe_struct(constraint, changed_only=True) for constraint in obj.constraints],
        "action": animation and animation.action and animation.action.name_full,
        "drivers": animation and [driver.data_path for driver in animation.drivers],
        "custom": describe_custom(obj),
        "library": obj.library and obj.library.filepath,
    }
    return {
        "name": obj.name_full,
        "type": obj.type.lower(),
        **describe(obj),
        "world_location": xyz(obj.matrix_world.translation),
        "world_bounds": world_bounds(evaluated),
        "visible": obj.visible_get(),
        "renders": not obj.hide_render,
        **{name: value for name, value in details.items() if value},
    }


def object_info(args: Args, editor: Editor) -> Result:
    objects = find_objects(args["names"])
    graph = bpy.context.evaluated_depsgraph_get()
    holders = holders_of(objects)
    children: dict[Any, list[str]] = {obj: [] for obj in objects}
    for child in [obj for obj in bpy.data.objects if obj.parent in children]:
        children[child.parent].append(child.name_full)
    rows = [
        {**object_details(obj, graph), "collections": sorted(map(holder_name, holders[obj])), "children": children[obj]}
        for obj in objects
    ]
    return {"objects": rows}
