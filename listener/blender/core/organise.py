"""Collections, visibility, scenes and unused data."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.blocks import adopt, is_new, new_block
from listener.blender.extra_slots import SCENE_COLLECTION, Collections, find_collection, holders_of, scene_collections
from listener.blender.guards import refuse_linked
from listener.blender.history import INTERFACE_TYPES, show_scene, write
from listener.blender.lookup import find_objects
from listener.blender.paths import find_block, kinds
from listener.blender.properties import apply_settings, set_slot, set_value
from listener.blender.resolve import locate_in
from listener.blender.undo import with_undo
from listener.blender.values import choose
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

NOT_DATA = ("objects", "screens", "window_managers", "workspaces", "libraries", "shape_keys")


def place(step: Step, member: Any, held: list[Any], wanted: list[Any]) -> None:
    slot = Collections(member, "collections", ".collections")
    slot.held = held
    set_slot(step, slot, wanted)


@write
def edit_collection(args: Args, step: Step) -> Result:
    name = args["name"]
    members = {verb: find_objects(args.get(verb, [])) for verb in ("move", "link", "unlink")}
    parent = find_collection(args.get("parent"))
    is_missing = name != SCENE_COLLECTION and name not in bpy.data.collections
    if is_missing and not members["unlink"]:
        refuse_linked(parent)
        collection = new_block(step, "collections", name)
        parent.children.link(collection)
    else:
        collection = find_collection(name)
    # Other scenes keep what they hold.
    here = scene_collections()
    if not is_missing and ("parent" in args or collection not in here):
        held = holders_of([collection])[collection]
        place(step, collection, held, [holder for holder in held if holder not in here] + [parent])
    here.add(collection)
    holders = holders_of([obj for objects in members.values() for obj in objects])
    for verb, objects in members.items():
        for obj in objects:
            kept = [h for h in holders[obj] if h != collection and not (verb == "move" and h in here)]
            wanted = kept + [collection] * (verb != "unlink")
            if here.isdisjoint(wanted):
                wanted.append(bpy.context.scene.collection)
            place(step, obj, holders[obj], wanted)
            holders[obj] = wanted
    return {"name": collection.name, "created": is_new(step, collection), "objects": len(collection.objects)}


def layer_paths(layer: Any, collection: Any, path: str = "layer_collection") -> list[str]:
    """A collection may be in a view layer more than once."""
    below = [p for child in layer.children for p in layer_paths(child, collection, f"{path}.children[{child.name!r}]")]
    return [path] if layer.collection == collection else below


@write
def set_visibility(args: Args, step: Step) -> Result:
    layer = bpy.context.view_layer
    objects = find_objects(args.get("objects", []))
    collections = [find_block("collections", name) for name in args.get("collections", [])]
    flags = {
        flag: not args[key] for key, flag in (("render", "hide_render"), ("selectable", "hide_select")) if key in args
    }
    if args.get("viewport"):
        flags["hide_viewport"] = False
    for collection in collections:
        paths = layer_paths(layer.layer_collection, collection)
        if not paths:
            raise Failure("not_found", f"{collection.name} is not in this scene.", "bl_edit_collection adds it.")
        for path in paths:
            if "included" in args:
                set_value(step, layer, f"{path}.exclude", not args["included"])
            if "viewport" in args:
                set_value(step, layer, f"{path}.hide_viewport", not args["viewport"])
    for target in (*collections, *objects):
        apply_settings(step, target, {flag: value for flag, value in flags.items() if getattr(target, flag) != value})
    for obj in objects if "viewport" in args else ():
        set_value(step, obj, "hidden", not args["viewport"])
    rows = [{"name": obj.name_full, "viewport": obj.visible_get(), "render": not obj.hide_render} for obj in objects]
    return {"objects": rows, "collections": [collection_row(layer, collection) for collection in collections]}


def collection_row(layer: Any, collection: Any) -> Result:
    shown = locate_in(layer, layer_paths(layer.layer_collection, collection)[0])
    viewport = not (shown.exclude or shown.hide_viewport or collection.hide_viewport)
    return {
        "name": collection.name,
        "viewport": viewport,
        "render": not collection.hide_render,
        "included": not shown.exclude,
    }


@write
def set_scene(args: Args, step: Step) -> Result:
    name, current = args["name"], bpy.context.scene
    if "create" in args and name in bpy.data.scenes:
        raise Failure("name_taken", f"A scene named {name!r} exists.", "Leave out create to switch to it.")
    if "create" not in args:
        scene = find_block("scenes", name)
    elif args["create"] == "empty":
        scene = new_block(step, "scenes", name)
    else:
        scene = adopt(step, current.copy)
        scene.name = name
    if scene != current:
        if bpy.context.mode != "OBJECT":
            raise Failure("in_use", "Someone may be editing in this scene.", "Return to Object Mode first.")
        step.on_failure("another scene is current", lambda: show_scene(current), recorded=True)
        show_scene(scene)
        step.record("Blender", "scene", current.name_full, scene.name_full, via="scene")
    return {"scene": bpy.context.scene.name, "objects": len(scene.objects), "scenes": bpy.data.scenes.keys()}


def refuse_if_used(doomed: list[Any], kind: str) -> None:
    holders = (bpy.types.Scene, bpy.types.Collection) if kind == "collections" else ()
    bystanders = (*INTERFACE_TYPES, bpy.types.Key, *holders)
    for block, users in bpy.data.user_map(subset=doomed).items():
        names = sorted(user.name for user in users.difference(doomed) if not isinstance(user, bystanders))
        if names:
            message = f"{block.name} is used by {', '.join(names[:5])}{' and more' if names[5:] else ''}."
            raise Failure("in_use", message, "Replace it there first, or pass force: true.")


def empty_upwards(doomed: list[Any], step: Step) -> None:
    """What a deleted collection held moves to its parent, as it does when a person deletes one."""
    for collection in doomed:
        members = [*collection.objects, *collection.children]
        holders = holders_of([collection, *members])
        parents = holders[collection] or [bpy.context.scene.collection]
        for member in members:
            place(step, member, holders[member], [h for h in holders[member] if h != collection] + parents)


@with_undo
@write
def delete_data(args: Args, step: Step) -> Result:
    kind = choose("kind", args["kind"], [kind for kind in kinds() if kind not in NOT_DATA])
    if "names" in args:
        doomed = list(dict.fromkeys(find_block(kind, name) for name in args["names"]))
    else:
        # Nothing uses a scene or a text, and yet they are work.
        unused = [] if kind in ("scenes", "texts") else [block for block in getattr(bpy.data, kind) if block.users == 0]
        doomed = [block for block in unused if not getattr(block, "is_dirty", False) and not block.asset_data]
    if bpy.context.scene in doomed:
        raise Failure("in_use", f"{bpy.context.scene.name} is the current scene.", "Switch with bl_set_scene first.")
    if not args.get("force") and doomed:
        refuse_if_used(doomed, kind)
    if kind == "collections" and "names" in args:
        empty_upwards(doomed, step)
    names = [block.name_full for block in doomed]
    step.on_failure(f"{len(names)} {kind} are deleted", None)
    for name in names:
        step.record(name, "exists", {"type": kinds()[kind].lower()}, None)
    bpy.data.batch_remove(doomed)
    return {"deleted": names}
