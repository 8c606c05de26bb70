"""Putting back what earlier calls changed. A change's `via` says how, and one without it is refused."""

from __future__ import annotations

import ast
import json
from typing import Any

import bpy

from listener.blender.blocks import facts_of
from listener.blender.extra_slots import holder_name, holders_of
from listener.blender.fingerprint import fingerprint
from listener.blender.history import INTERFACE_TYPES, show_scene, write
from listener.blender.lookup import find_objects, read_transform
from listener.blender.objects import move, remove
from listener.blender.paths import find_block, kinds, split_root
from listener.blender.properties import store
from listener.blender.resolve import as_slot, locate, walk
from listener.blender.slots import PropertySlot
from listener.blender.undo import with_undo
from listener.common.operation import Args, Failure, Result
from listener.common.revert import changed_since, is_due, refuse_if_edited
from listener.common.step import Step

USE_UNDO = "Use bl_undo or a checkpoint."


def edited(change: Args, how: str) -> Failure:
    message = f"{change.get('label', change['target'])} {how} since the call made it, so removing it would lose work."
    return Failure("changed_since", message, "Revert the later change first, or delete it yourself.")


def restore_transform(change: Args, step: Step) -> bool:
    [obj] = find_objects([change["target"]])
    due = is_due(change, read_transform(obj)[change["property"]])
    if due:
        move(obj, {change["property"]: change["before"]}, step)
    return due


def restore_path(change: Args, step: Step) -> bool:
    slot = as_slot(locate(change["path"]), change["path"])
    now = slot.read()
    if now == change["before"]:
        return False
    if now != change["after"]:
        raise changed_since(change, change["property"], now, change["after"])
    also = [(PropertySlot(slot.owner, name), *values) for name, values in change.get("also", {}).items()]
    for other, _, after in also:
        if other.get() != after:
            raise changed_since(change, other.name, other.read(), other.show(after))
    store(step, slot, ast.literal_eval(change["stored"]) if "stored" in change else slot.parse(change["before"]))
    for other, before, _ in also:
        store(step, other, before)
    return True


def restore_scene(change: Args, step: Step) -> bool:
    current = bpy.context.scene
    due = is_due(change, current.name_full)
    if due:
        step.on_failure("another scene is current", lambda: show_scene(current))
        show_scene(find_block("scenes", change["before"]))
    return due


def remove_item(change: Args, step: Step) -> bool:
    start, parts = split_root(change["target"])
    item = walk(start, parts)
    if fingerprint(item) != change["after"]["contents"]:
        raise edited(change, "has been edited")
    step.on_failure(f"{change['target']} is removed", None)
    walk(start, parts[:-1]).remove(item)
    return True


def refuse_if_worked_on(doomed: dict[Any, Args]) -> None:
    holders = holders_of([block for block, change in doomed.items() if "collections" in change["after"]])
    for block, change in doomed.items():
        now = facts_of(block, change["via"], fingerprint(block))
        if block in holders:
            now["collections"] = sorted(map(holder_name, holders[block]))
        if now["contents"] != change["after"]["contents"]:
            raise edited(change, "has been edited")
        refuse_if_edited(change, json.loads(json.dumps(now)), {**dict.fromkeys(now), **change["after"]})
    for block, users in bpy.data.user_map(subset=list(doomed)).items():
        for user in users - doomed.keys():
            if not is_bystander(user, block, block in holders):
                raise edited(doomed[block], f"has come to be used by {user.name}")
    for block, change in doomed.items():
        strangers = set(block.objects) - doomed.keys() if change["via"] == "collections" else ()
        if strangers:
            raise edited(change, f"has been given {min(obj.name for obj in strangers)}")
    if bpy.context.scene in doomed:
        raise Failure("in_use", f"{bpy.context.scene.name} is the current scene.", "Switch to another scene first.")


def is_bystander(user: Any, block: Any, is_placed: bool) -> bool:
    """Where something is placed has been compared already, and being on show in an editor is not work."""
    if isinstance(user, bpy.types.Scene):
        return is_placed and block not in (user.camera, *(marker.camera for marker in user.timeline_markers))
    if isinstance(user, bpy.types.Key):
        return user.user == block
    return isinstance(user, (*INTERFACE_TYPES, bpy.types.Collection))


RESTORERS = {"transform": restore_transform, "path": restore_path, "scene": restore_scene, "item": remove_item}


@with_undo
@write
def revert(args: Args, step: Step) -> Result:
    changes = args["changes"]
    for change in changes:
        if change.get("via") not in (*RESTORERS, *kinds()):
            what = f"{change.get('label', change['target'])}, {change['property']}"
            detail = f" ({change['after']})" if isinstance(change["after"], str) else ""
            raise Failure("not_revertible", f"The log cannot put this back: {what}{detail}.", USE_UNDO)
    restored = sum(RESTORERS[change["via"]](change, step) for change in changes if change["via"] in RESTORERS)
    # Last, since later changes to a new data-block have to be undone before it is compared.
    created = [change for change in changes if change["via"] not in RESTORERS]
    named = {kind: {b.name_full: b for b in getattr(bpy.data, kind)} for kind in {c["via"] for c in created}}
    doomed = {named[c["via"]][c["target"]]: c for c in created if c["target"] in named[c["via"]]}
    gone = [c.get("label", c["target"]) for c in created if c["target"] not in named[c["via"]]]
    objects = [block for block in doomed if isinstance(block, bpy.types.Object)]
    # An object's own mesh or light is not counted beside it.
    removed = len(doomed.keys() - {obj.data for obj in objects})
    if doomed:
        refuse_if_worked_on(doomed)
        others = list(doomed.keys() - objects)
        remove(objects, step)
        bpy.data.batch_remove(others)
    return {"restored": restored, "removed": removed, **({"deleted_or_renamed_since": gone} if gone else {})}
