"""A struct's settings as JSON."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.paths import is_collection
from listener.blender.resolve import Inputs, socket_slot
from listener.blender.slots import CustomSlot, PropertySlot, Slot, custom_names
from listener.blender.values import show_value
from listener.common.operation import Result

MAX_NUMBERS = 64
MAX_NAMES = 20
# Blender's own book-keeping, and what is too costly to compute.
NOISE = set(
    "rna_type name_full original is_evaluated session_uid tag use_extra_user is_embedded_data is_runtime_data id_type "
    "is_library_indirect is_missing is_editable library_weak_reference preview pixels depsgraph show_expanded "
    "is_override_data persistent_uid execution_time internal_links loop_triangles loop_triangle_polygons "
    "vertex_normals polygon_normals corner_normals".split()
)


def is_default(slot: PropertySlot, stored: Any) -> bool:
    definition = slot.definition
    if definition.type == "POINTER":
        return stored is None
    if not getattr(definition, "is_array", False):
        return stored == (definition.default_flag if definition.is_enum_flag else definition.default)
    rows = [number for row in stored for number in row] if stored and isinstance(stored[0], list) else stored
    return rows == list(definition.default_array)


def list_items(collection: Any, most: int = MAX_NAMES) -> Any:
    """Names, or only a count if they are many or have none."""
    count = len(collection)
    names = collection.keys() if count <= most else []
    return names if len(names) == count else {"count": count}


def is_too_long(slot: PropertySlot) -> bool:
    return getattr(slot.definition, "is_array", False) and len(getattr(slot.owner, slot.identifier)) > MAX_NUMBERS


def describe_struct(struct: Any, changed_only: bool = False, depth: int = 0) -> Result:
    """Every property as `apply_settings` takes it. `changed_only` leaves out defaults and what cannot be set.

    Parts of the struct are opened `depth` levels down. Other data-blocks are only named.
    """
    shown: Result = {}
    is_node = isinstance(struct, bpy.types.Node)
    for definition in struct.bl_rna.properties:
        name = definition.identifier
        if name in NOISE or name.startswith("bl_") or (is_node and name in ("inputs", "outputs")):
            continue
        if definition.type == "COLLECTION":
            items = list_items(getattr(struct, name))
            if items or not changed_only:
                shown[name] = items
            continue
        slot = PropertySlot(struct, name)
        if is_too_long(slot):
            continue
        stored = slot.get()
        is_part = definition.type == "POINTER" and stored is not None and not isinstance(stored, bpy.types.ID)
        if is_part and depth > 0:
            part = describe_struct(stored, changed_only, depth - 1)
            shown.update({name: part} if part else {})
        elif name == "type" or not (changed_only and (definition.is_readonly or is_default(slot, stored))):
            shown[name] = f"<{type(stored).__name__}>" if is_part else show_value(definition, stored)
    if is_node:
        shown["inputs"] = describe_inputs(struct)
    if isinstance(struct, bpy.types.NodesModifier):
        shown["inputs"] = describe_place(Inputs(struct))
    elif custom := describe_custom(struct):
        shown["custom"] = custom
    return shown


def describe_custom(struct: Any) -> Result:
    return {key: CustomSlot(struct, key).read() for key in custom_names(struct)}


def describe_inputs(node: Any) -> Result:
    """A linked input names its source in place of a value."""
    shown: Result = {}
    for socket in node.inputs:
        name = socket.identifier if socket.name in shown else socket.name
        if socket.enabled and socket.is_linked:
            shown[name] = {"from": [[link.from_node.name, link.from_socket.name] for link in socket.links]}
        elif socket.enabled and hasattr(socket, "default_value"):
            shown[name] = socket_slot(socket).read()
    return shown


def describe_place(place: Any, changed_only: bool = False, depth: int = 0) -> Any:
    """Whatever a path leads to."""
    if isinstance(place, Inputs):
        names = [slot.name for slot in place.slots]
        return {s.name if names.count(s.name) == 1 else s.socket.identifier: s.read() for s in place.slots}
    if isinstance(place, bpy.types.NodeSocket) and hasattr(place, "default_value"):
        place = socket_slot(place)
    if isinstance(place, PropertySlot):
        if place.definition.type == "POINTER" and place.get() is not None:
            return describe_struct(place.get(), changed_only, depth)
        if is_too_long(place):
            return {"count": len(getattr(place.owner, place.identifier))}
    if isinstance(place, Slot):
        return place.read()
    if not is_collection(place):
        return describe_struct(place, changed_only, depth)
    if depth > 0 and len(place) <= 200:
        return [item and describe_struct(item, changed_only, depth - 1) for item in place]
    return list_items(place, 100_000)
