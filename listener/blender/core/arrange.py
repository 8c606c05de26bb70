"""Moving, parenting and copying objects together."""

from __future__ import annotations

import math
from typing import Any

import bpy
import mathutils

from listener.blender.blocks import adopt
from listener.blender.extra_slots import find_collection, holders_of, scene_collections
from listener.blender.guards import refuse_linked, refuse_other_type
from listener.blender.history import write
from listener.blender.lookup import find_objects, read_transform, xyz
from listener.blender.operators import run_operator
from listener.blender.properties import set_value
from listener.blender.undo import with_undo
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

Matrix, Vector = mathutils.Matrix, mathutils.Vector
MOST_COPIES = 20_000


def named_objects(args: Args) -> list[Any]:
    return list(dict.fromkeys(find_objects(args["names"])))


def vector_of(args: Args, name: str, default: float = 0) -> Any:
    return Vector([args[name][axis] for axis in "xyz"] if name in args else [default] * 3)


def ancestors(obj: Any) -> list[Any]:
    found = [obj.parent]
    while found[-1]:
        found.append(found[-1].parent)
    return found[:-1]


def parent_space(obj: Any) -> Any:
    """The matrix from an object's own transform to the world, leaving its constraints aside."""
    if obj.parent is None:
        return Matrix()
    if obj.parent_type in ("VERTEX", "VERTEX_3"):
        return obj.matrix_world @ obj.matrix_basis.inverted_safe()
    return holder_space(obj.parent, obj.parent_bone if obj.parent_type == "BONE" else "") @ obj.matrix_parent_inverse


def holder_space(parent: Any, bone_name: str) -> Any:
    bone = parent.pose.bones.get(bone_name) if bone_name and parent.pose else None
    if bone is None:
        return parent.matrix_world.copy()
    if bone.bone.use_relative_parent:
        return parent.matrix_world @ bone.matrix_channel
    return parent.matrix_world @ bone.matrix @ Matrix.Translation((0, bone.bone.length, 0))


def transform_rows(objects: list[Any]) -> Result:
    return {"objects": [{"name": obj.name_full, **read_transform(obj)} for obj in objects]}


@write
def transform_objects(args: Args, step: Step) -> Result:
    objects = named_objects(args)
    refuse_linked(*objects)
    if any(obj.parent for obj in objects):
        bpy.context.view_layer.update()
    # A child moves with its parent, and must not move twice.
    chosen = set(objects)
    spaces = {obj: parent_space(obj) for obj in objects if chosen.isdisjoint(ancestors(obj))}
    turn = mathutils.Euler([math.radians(angle) for angle in vector_of(args, "rotate")]).to_matrix().to_4x4()
    change = turn @ Matrix.Diagonal(vector_of(args, "scale_by", 1)).to_4x4()
    for obj, space in spaces.items():
        world = space @ obj.matrix_basis
        pivot = vector_of(args, "pivot") if "pivot" in args else world.translation
        moved = Matrix.Translation(pivot + vector_of(args, "move")) @ change @ Matrix.Translation(-pivot) @ world
        own = space.inverted_safe() @ moved
        if "rotate" in args or "scale_by" in args:
            set_value(step, obj, "matrix_basis", own)
        else:
            set_value(step, obj, "location", own.translation - obj.delta_location)
    return transform_rows(objects)


@with_undo
@write
def apply_transform(args: Args, step: Step) -> Result:
    objects = named_objects(args)
    for obj in objects:
        refuse_other_type(obj, "MESH", "CURVE", "SURFACE", "ARMATURE", "LATTICE", "META", "EMPTY")
        refuse_linked(obj, obj.data or obj)
        if obj.data and obj.data.users - obj.data.use_fake_user > 1:
            message = f"{obj.name} shares its data with other objects, which would change too."
            raise Failure("shared_data", message, "Make a copy of its own with bl_duplicate_objects, and use that.")
    parts = args.get("parts", ["rotation", "scale"])
    step.on_failure("transforms are applied", None)
    run_operator(
        "object.transform_apply", objects, **{part: part in parts for part in ("location", "rotation", "scale")}
    )
    return transform_rows(objects)


@write
def set_parent(args: Args, step: Step) -> Result:
    children, bone = named_objects(args), args.get("bone", "")
    parent = find_objects([args["parent"]])[0] if "parent" in args else None
    looped = parent and {parent, *ancestors(parent)}.intersection(children)
    if looped:
        raise Failure("invalid_arguments", f"{looped.pop().name} would be its own ancestor.", "Choose another parent.")
    if bone and not (parent and parent.type == "ARMATURE" and bone in parent.data.bones):
        raise Failure("not_found", f"The parent has no bone {bone!r}.", "bl_object_info lists an armature's bones.")
    keep = args.get("keep_transform", True)
    if keep:
        bpy.context.view_layer.update()
    inverse = holder_space(parent, bone).inverted_safe() if parent and keep else Matrix()
    for child, space in [(child, parent_space(child)) for child in children]:
        set_value(step, child, "parent", parent)
        if parent:
            set_value(step, child, "parent_type", "BONE" if bone else "OBJECT")
            set_value(step, child, "parent_bone", bone)
            set_value(step, child, "matrix_parent_inverse", inverse @ space if keep else inverse)
        elif keep and space != Matrix():
            set_value(step, child, "matrix_basis", space @ child.matrix_basis)
    return {"parent": parent and parent.name_full, **transform_rows(children)}


def point_at_copies(copy: Any, copies: dict[Any, Any]) -> None:
    """A copied character is moved by its own copy of the rig."""
    if copy.parent in copies:
        kept = copy.parent_type, copy.parent_bone, copy.matrix_parent_inverse.copy()
        copy.parent = copies[copy.parent]
        copy.parent_type, copy.parent_bone, copy.matrix_parent_inverse = kept
    bones = copy.pose.bones if copy.pose else ()
    for part in (*copy.modifiers, *copy.constraints, *(rule for bone in bones for rule in bone.constraints)):
        for definition in part.bl_rna.properties:
            name = definition.identifier
            if definition.type == "POINTER" and not definition.is_readonly and getattr(part, name) in copies:
                setattr(part, name, copies[getattr(part, name)])


@write
def duplicate_objects(args: Args, step: Step) -> Result:
    originals, count = named_objects(args), args.get("count", 1)
    if len(originals) * count > MOST_COPIES:
        raise Failure("too_large", f"That is over {MOST_COPIES} copies.", "Make fewer in one call.")
    if "collection" in args:
        holders = dict.fromkeys(originals, [find_collection(args["collection"])])
    else:
        here = scene_collections()
        holders = {obj: [h for h in found if h in here] for obj, found in holders_of(originals).items()}
    refuse_linked(*(holder for found in holders.values() for holder in found))
    if any(obj.parent for obj in originals):
        bpy.context.view_layer.update()
    rows, this_call = [], object()
    # Copies of several objects may each point at the others, and so differ.
    alike = this_call if len(originals) == 1 else None
    offsets = {obj: parent_space(obj).to_3x3().inverted_safe() @ vector_of(args, "offset") for obj in originals}
    for index in range(1, count + 1):
        copies = {original: adopt(step, original.copy, alike) for original in originals}
        for original, copy in copies.items():
            if original.data and original.type != "EMPTY" and not args.get("linked"):
                if original.mode == "EDIT":
                    original.update_from_editmode()
                copy.data = adopt(step, original.data.copy, (this_call, original.name_full))
            if not alike:
                point_at_copies(copy, copies)
            if copies.keys().isdisjoint(ancestors(original)):
                copy.location += offsets[original] * index
            for holder in holders[original]:
                holder.objects.link(copy)
            rows.append({"name": copy.name, "of": original.name_full, "location": xyz(copy.location)})
    return {"created": len(rows), "objects": rows}
