"""A digest of all the work in a data-block, so that a revert can tell whether anyone has added to it."""

from __future__ import annotations

import hashlib
from array import array
from typing import Any

import bpy

from listener.blender.slots import custom_copy, custom_names, plain_custom
from listener.blender.values import copied
from listener.blender.versions.mesh_storage import OPTIONAL, custom_normals, mesh_columns

# Book-keeping, what follows from other values, and the state of the interface.
IGNORED = set(
    "rna_type original tag use_extra_user is_runtime_data preview library_weak_reference dimensions matrix_world "
    "matrix_local matrix_basis texspace_location texspace_size show_expanded is_active pixels depsgraph tool_settings "
    "cursor all_objects particles child_particles internal_links paint_active_slot texture_paint_images "
    "texture_paint_slots view_center panels node_warnings bakes render_slots is_valid normal".split()
)
# By type. Those of an object, and `materials`, are compared one by one, so that objects can share a fingerprint.
ALSO_IGNORED = {
    "Object": set("data location rotation_euler rotation_quaternion rotation_axis_angle scale material_slots".split()),
    "PoseBone": {"matrix"},
    "Key": {"user"},
    "Collection": {"objects", "collection_objects"},
}
READ_ONLY_WORK = {"head_local", "tail_local", "matrix_local", "type", "bl_idname"}
TYPE_CODES = {"FLOAT": "f", "INT": "i", "BOOLEAN": "b"}

Plan = tuple[list[str], list[str], list[str], list[str]]
plans: dict[str, Plan] = {}


def plan_for(struct: Any) -> Plan:
    """The names of the single values, arrays, pointers and collections that Blender itself gives a type."""
    rna = struct.bl_rna
    if rna.identifier not in plans:
        plan = plans[rna.identifier] = ([], [], [], [])
        ignored = IGNORED | ALSO_IGNORED.get(rna.identifier, set())
        ignored |= {"name", "materials"} if isinstance(struct, bpy.types.ID) else set()
        for definition in rna.properties:
            name = definition.identifier
            if definition.is_runtime:
                continue
            is_bone_shape = rna.identifier == "Bone" and name in READ_ONLY_WORK
            if not is_bone_shape and (name in ignored or name.startswith(("select", "active", "bl_", "open_"))):
                continue
            if definition.type in ("POINTER", "COLLECTION"):
                plan[2 if definition.type == "POINTER" else 3].append(name)
            elif name in READ_ONLY_WORK or not definition.is_readonly:
                plan[1 if getattr(definition, "is_array", False) else 0].append(name)
    return plans[rna.identifier]


class Digest:
    def __init__(self, root: Any) -> None:
        self.hash = hashlib.sha1(usedforsecurity=False)
        self.queue = [root]
        self.numbers: dict[Any, int] = {root: 0}
        for struct in self.queue:
            self.add_struct(struct)

    def add(self, value: Any) -> None:
        self.hash.update(ascii(value).encode())

    def refer(self, target: Any) -> Any:
        """Another data-block counts by name. A part is queued, once."""
        if target is None:
            return None
        if isinstance(target, bpy.types.ID) and not (target.is_embedded_data or isinstance(target, bpy.types.Key)):
            return target.name_full
        if target not in self.numbers:
            self.numbers[target] = len(self.queue)
            self.queue.append(target)
        return self.numbers[target]

    def add_struct(self, struct: Any) -> None:
        if isinstance(struct, bpy.types.NodeSocket):
            value = getattr(struct, "default_value", None)
            is_plain = value is None or isinstance(value, str)
            shown = value if is_plain else self.refer(value) if isinstance(value, bpy.types.ID) else copied(value)
            self.add((struct.is_linked, shown))
            return
        singles, arrays, pointers, collections = plan_for(struct)
        self.add([sorted(v) if isinstance(v, set) else v for v in [getattr(struct, name) for name in singles]])
        self.add([copied(getattr(struct, name)) for name in arrays])
        self.add([(key, plain_custom(custom_copy(struct[key]))) for key in custom_names(struct)])
        self.add(self.declared_values(struct))
        if isinstance(struct, bpy.types.Mesh):
            self.add_mesh(struct)
            return
        self.add([self.refer(getattr(struct, name)) for name in pointers])
        for name in collections:
            self.add_collection(getattr(struct, name))
        if isinstance(struct, bpy.types.Object):
            self.add_object(struct)
        elif isinstance(struct, bpy.types.Image):
            pixels = array("f", bytes(4 * len(struct.pixels) if struct.is_dirty else 0))
            if pixels:
                struct.pixels.foreach_get(pixels)
            self.hash.update(pixels)
            self.add(struct.packed_file and struct.packed_file.size)

    def declared_values(self, struct: Any) -> list[Any]:
        """Properties of add-ons and node groups. Only those that are set count: enabling an add-on is no edit."""
        found = []
        for definition in [d for d in struct.bl_rna.properties if d.is_runtime]:
            name = definition.identifier
            if not struct.is_property_set(name):
                continue
            value = getattr(struct, name)
            if definition.type == "COLLECTION":
                value = [(item.name, self.declared_values(item)) for item in value]
            elif definition.type == "POINTER" and value is not None:
                value = value.name_full if isinstance(value, bpy.types.ID) else self.declared_values(value)
            elif definition.type != "POINTER":
                value = sorted(value) if isinstance(value, set) else value if isinstance(value, str) else copied(value)
            found += [(name, value)] if value not in (None, []) else []
        return found

    def add_object(self, obj: Any) -> None:
        self.add([(slot.name, index) for index, slot in enumerate(obj.material_slots) if slot.link == "OBJECT"])
        if obj.type == "MESH" and obj.vertex_groups:
            self.add([[(entry.group, entry.weight) for entry in vertex.groups] for vertex in obj.data.vertices])

    def add_mesh(self, mesh: Any) -> None:
        self.add([self.refer(mesh.shape_keys), self.refer(mesh.animation_data), self.refer(mesh.asset_data)])
        self.add(len(mesh.polygons))
        self.hash.update(custom_normals(mesh))
        for name, elements in mesh_columns(mesh):
            data = columns_of(elements) if len(elements) else b""
            if name not in OPTIONAL or data.strip(b"\0"):
                self.add(name)
                self.hash.update(data)

    def add_collection(self, items: Any) -> None:
        first = items[0] if len(items) else None
        if first is None or any(plan_for(first)[2:]) or "name" in first.bl_rna.properties:
            self.add([self.refer(item) for item in items])
        else:
            self.hash.update(columns_of(items))


def columns_of(items: Any) -> bytes:
    """Many small elements of one type, read a property at a time."""
    first = items[0]
    singles, arrays, _, _ = plan_for(first)
    data = []
    for name in singles + arrays:
        definition = first.bl_rna.properties[name]
        # A face's corners are in the loops already, and an sRGB colour follows from the linear one.
        if name == "color_srgb" or (name == "vertices" and isinstance(first, bpy.types.MeshPolygon)):
            continue
        if definition.type not in TYPE_CODES or (name in arrays and definition.array_dimensions[1]):
            data.append(
                ascii([copied(getattr(i, name)) if name in arrays else getattr(i, name) for i in items]).encode()
            )
            continue
        width = len(getattr(first, name)) if name in arrays else 1
        numbers = array(TYPE_CODES[definition.type], [0]) * (len(items) * width)
        items.foreach_get(name, numbers)
        data.append(numbers.tobytes())
    return b"".join(data)


def fingerprint(struct: Any) -> str:
    """Leaves out a data-block's name and material list, and an object's transform and data."""
    return Digest(struct).hash.hexdigest()[:12]
