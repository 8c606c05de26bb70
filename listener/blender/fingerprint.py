"""A digest of all the work in a data-block, so that a revert can tell whether anyone has added to it."""

from __future__ import annotations

import hashlib
import marshal
from array import array
from operator import attrgetter
from typing import Any

import bpy
import mathutils

from listener.blender.slots import custom_copy, custom_names, plain_custom
from listener.blender.values import copied
from listener.blender.versions.actions import BULK_KEY_ENUMS, HANDLE_TYPES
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
    # The skeleton is in the armature's own fingerprint.
    "PoseBone": {"matrix", "bone", "parent", "child"},
    "Action": {"id_root"},
    "Key": {"user"},
    "Keyframe": {"co_ui"},
    "ActionGroup": {"channels"},
    "Collection": {"objects", "collection_objects"},
}
READ_ONLY_WORK = {"head_local", "tail_local", "matrix_local", "use_connect", "type", "bl_idname"}
TYPE_CODES = {"FLOAT": "f", "INT": "i", "BOOLEAN": "b"}
# Up to this many keys are quicker to read one by one.
FEW_KEYS = 4
KEY_SETTINGS = attrgetter(*BULK_KEY_ENUMS, *HANDLE_TYPES, "back", "amplitude", "period")

Plan = tuple[list[str], list[str], list[str], list[str]]
plans: dict[type, Plan] = {}
Layout = tuple[list[tuple[str, Any, bool]], list[str], list[str]]
layouts: dict[type, Layout] = {}


def plan_for(struct: Any) -> Plan:
    """The names of the single values, arrays, pointers and collections that Blender itself gives a type."""
    if type(struct) not in plans:
        rna = struct.bl_rna
        plan = plans[type(struct)] = ([], [], [], [])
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
    return plans[type(struct)]


class Digest:
    def __init__(self, root: Any) -> None:
        self.hash = hashlib.sha1(usedforsecurity=False)
        self.queue = [root]
        self.numbers: dict[Any, int] = {root: 0}
        # Add-ons come and go, so this is not kept from one digest to the next.
        self.declared: dict[Any, list[Any]] = {}
        for struct in self.queue:
            self.add_struct(struct)

    def add(self, value: Any) -> None:
        self.hash.update(ascii(value).encode())

    def add_plain(self, value: Any) -> None:
        """Far quicker than writing floats as text. In version 2, equal values give equal bytes."""
        self.hash.update(marshal.dumps(value, 2))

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
        self.add_plain(values_of(struct, singles, arrays))
        custom = [(key, plain_custom(custom_copy(struct[key]))) for key in custom_names(struct)]
        self.add((custom, self.declared_values(struct)))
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
        found, kind = [], type(struct)
        if kind not in self.declared:
            self.declared[kind] = [d for d in struct.bl_rna.properties if d.is_runtime]
        for definition in self.declared[kind]:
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
            data = columns_of(elements, elements[0]) if len(elements) else b""
            if name not in OPTIONAL or data.strip(b"\0"):
                self.add(name)
                self.hash.update(data)

    def add_collection(self, items: Any) -> None:
        if not items:
            self.add_plain(0)
            return
        first = items[0]
        if isinstance(first, bpy.types.FCurve):
            self.add_curves(items)
        elif first is None or any(plan_for(first)[2:]) or hasattr(first, "name"):
            self.add_plain([self.refer(item) for item in items])
        else:
            self.hash.update(columns_of(items, first))

    def add_curves(self, curves: Any) -> None:
        """A pose alone has hundreds, which are too many to queue one by one."""
        self.hash.update(columns_of(curves, curves[0]))
        rows = []
        for curve in curves:
            keys, samples, modifiers = curve.keyframe_points, curve.sampled_points, curve.modifiers
            rows.append((self.refer(curve.group), self.refer(curve.driver), keys_of(keys)))
            if samples or modifiers:
                rows.append(([point.co[:] for point in samples], [self.refer(modifier) for modifier in modifiers]))
        self.add_plain(rows)


def values_of(struct: Any, singles: list[str], arrays: list[str]) -> list[Any]:
    values = [sorted(v) if type(v) is set else v for v in [getattr(struct, name) for name in singles]]
    for name in arrays:
        numbers = getattr(struct, name)[:]
        if numbers and not isinstance(numbers[0], (int, float)):
            numbers = [row[:] for row in numbers] if isinstance(numbers[0], mathutils.Vector) else copied(numbers)
        values.append(numbers)
    return values


def keys_of(keys: Any) -> Any:
    if len(keys) > FEW_KEYS:
        return columns_of(keys, keys[0])
    return [(KEY_SETTINGS(key), key.co[:], key.handle_left[:], key.handle_right[:]) for key in keys[:]]


def layout_of(first: Any) -> Layout:
    """What can be read in bulk, each with its array type, and then the other single values and arrays."""
    if type(first) not in layouts:
        singles, arrays, _, _ = plan_for(first)
        bulk, *rest = layouts[type(first)] = ([], [], [])
        is_key = isinstance(first, bpy.types.Keyframe)
        for name in singles + arrays:
            definition, is_array = first.bl_rna.properties[name], name in arrays
            # A face's corners are in the loops already, and an sRGB colour follows from the linear one.
            if name == "color_srgb" or (name == "vertices" and isinstance(first, bpy.types.MeshPolygon)):
                continue
            code = "i" if is_key and name in BULK_KEY_ENUMS else TYPE_CODES.get(definition.type)
            if code is None or (is_array and definition.array_dimensions[1]):
                rest[is_array].append(name)
            else:
                bulk.append((name, array(code, [0]), is_array))
    return layouts[type(first)]


def columns_of(items: Any, first: Any) -> bytes:
    """Many small elements of one type, read a property at a time."""
    count, data = len(items), []
    bulk, singles, arrays = layout_of(first)
    for name, zero, is_array in bulk:
        numbers = zero * (count * len(getattr(first, name)) if is_array else count)
        items.foreach_get(name, numbers)
        data.append(numbers)
    if arrays:
        data.append(marshal.dumps([values_of(item, singles, arrays) for item in items], 2))
    elif singles:
        data.append(ascii(list(map(attrgetter(*singles), items[:]))).encode())
    return b"".join(data)


def fingerprint(struct: Any) -> str:
    """Leaves out a data-block's name and material list, and an object's transform and data."""
    return Digest(struct).hash.hexdigest()[:12]
