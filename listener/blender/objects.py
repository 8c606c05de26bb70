"""Listing, moving and deleting objects."""

from __future__ import annotations

import base64
from array import array
from typing import Any

import bpy

from listener.blender.blocks import is_new
from listener.blender.guards import refuse_linked
from listener.blender.history import is_dragging, write
from listener.blender.lookup import STORED_TRANSFORM, TRANSFORM, find_objects, read_transform, write_transform
from listener.common.operation import Args, Editor, Failure, Result
from listener.common.step import Step


class Columns(dict[str, Any]):
    def __missing__(self, key: str) -> list[Result]:
        """A later call in a batch refers to rows, before the server has made them."""
        if key != "objects":
            raise KeyError(key)
        return [{"name": o.name_full, "type": o.type.lower(), **describe(o)} for o in find_objects(self["names"])]


def list_objects(args: Args, editor: Editor) -> Result:
    """Returns columns, from which the server makes rows: that keeps a large scene's listing off the editor's frame."""
    objects = bpy.context.scene.objects
    if "type" in args or "name" in args:
        kind, text = args.get("type", "").upper(), args.get("name", "").casefold()
        objects = [obj for obj in objects if text in obj.name.casefold() and kind in ("", obj.type)]
        locations = array("f", [value for obj in objects for value in obj.location])
    else:
        locations = array("f", bytes(12 * len(objects)))
        objects.foreach_get("location", locations)
        objects = objects.values()
    columns = Columns(
        total=len(objects),
        names=[obj.name_full for obj in objects],
        types=[obj.type for obj in objects],
        locations=base64.b64encode(locations.tobytes()).decode(),
    )
    if args.get("detail"):
        bpy.context.view_layer.update()
        columns["details"] = [describe(obj) for obj in objects]
    return columns


def describe(obj: Any) -> Result:
    return {
        **read_transform(obj),
        "dimensions": dict(zip("xyz", (round(size, 5) for size in obj.dimensions))),
        "parent": obj.parent.name_full if obj.parent else None,
        "materials": [slot.material.name for slot in obj.material_slots if slot.material],
    }


def protect_transform(obj: Any, step: Step, recorded: bool = False) -> None:
    stored = [(name, getattr(obj, name)[:]) for name in STORED_TRANSFORM]
    step.on_failure(f"{obj.name} is moved", lambda: [setattr(obj, *pair) for pair in stored], recorded)


@write
def set_transform(args: Args, step: Step) -> Result:
    return move(find_objects([args["name"]])[0], args, step)


def move(obj: Any, args: Args, step: Step) -> Result:
    refuse_linked(obj)
    before = read_transform(obj)
    protect_transform(obj, step, recorded=True)
    write_transform(obj, args)
    after = read_transform(obj)
    for name in TRANSFORM:
        if name in args and not is_new(step, obj):
            step.record(obj.name, name, before[name], after[name], via="transform")
    note = {"note": "It is animated: any keys on these values will take over again."} if obj.animation_data else {}
    return {"name": obj.name, **after, **note}


@write
def delete_objects(args: Args, step: Step) -> Result:
    return remove(list(dict.fromkeys(find_objects(args["names"]))), step)


def remove(doomed: list[Any], step: Step) -> Result:
    for obj in doomed:
        if obj.mode != "OBJECT":
            message = f"{obj.name} is in {obj.mode} mode, so someone may be working on it."
            raise Failure("in_use", message, "Return to Object Mode first.")
    held = [obj for obj in doomed if not bpy.app.background and obj.select_get()]
    if held and is_dragging():
        raise Failure("in_use", f"Someone is moving {held[0].name}.", "Send the call again in a moment.")
    names = [obj.name_full for obj in doomed]
    free_children(set(doomed), step)
    for obj in doomed:
        step.record(obj.name_full, "exists", {"type": obj.type.lower(), **read_transform(obj)}, None)
    step.on_failure(f"{len(doomed)} objects are deleted", None)
    # Before 4.2 a drag cannot be seen, and freeing what it holds crashes Blender. Unused objects are not saved.
    retired = set(held if bpy.app.version < (4, 2) else ())
    for obj in retired:
        retire(obj)
    bpy.data.batch_remove([obj for obj in doomed if obj not in retired])
    return {"deleted": names}


def retire(obj: Any) -> None:
    for collection in obj.users_collection:
        collection.objects.unlink(obj)
    for scene in bpy.data.scenes:
        if scene.camera == obj:
            scene.camera = None
    obj.use_fake_user = False
    obj.name = ".deleted"


def free_children(doomed: set[Any], step: Step) -> None:
    """Children stay where they are, as they do when a person deletes the parent."""
    children = [obj for obj in bpy.data.objects if obj.parent in doomed and obj not in doomed]
    if children:
        bpy.context.view_layer.update()
    for child in children:
        free_child(child, step)


def free_child(child: Any, step: Step) -> None:
    world, parent, inverse = child.matrix_world.copy(), child.parent, child.matrix_parent_inverse.copy()
    parent_type, parent_bone = child.parent_type, child.parent_bone

    def reattach() -> None:
        child.parent = parent
        child.parent_type, child.parent_bone, child.matrix_parent_inverse = parent_type, parent_bone, inverse

    protect_transform(child, step)
    step.on_failure(f"{child.name} has lost its parent", reattach)
    step.record(child.name, "parent", parent.name, None)
    child.parent = None
    child.matrix_world = world
