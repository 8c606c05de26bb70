"""Putting back what earlier calls changed."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.history import write
from listener.blender.lookup import find_objects, read_transform
from listener.blender.objects import move, remove
from listener.common.operation import Args, Result
from listener.common.revert import is_due, refuse_if_edited
from listener.common.step import Step

UNTOUCHED = {
    "location": dict.fromkeys("xyz", 0.0),
    "rotation": dict.fromkeys("xyz", 0.0),
    "scale": dict.fromkeys("xyz", 1.0),
    "modifiers": 0,
}


def state_of(obj: Any) -> Result:
    return {
        **read_transform(obj),
        "type": obj.type.lower(),
        "vertices": len(obj.data.vertices) if obj.type == "MESH" else None,
        "modifiers": len(obj.modifiers),
    }


@write
def revert(args: Args, step: Step) -> Result:
    doomed: list[Any] = []
    moved = 0
    for change in args["changes"]:
        if change["property"] == "exists":
            obj = bpy.context.scene.objects.get(change["target"])
            if obj is not None:
                refuse_if_edited(change, state_of(obj), {**UNTOUCHED, **change["after"]})
                doomed.append(obj)
            continue
        [obj] = find_objects([change["target"]])
        if is_due(change, read_transform(obj)[change["property"]]):
            move(obj, {change["property"]: change["before"]}, step)
            moved += 1
    # Last, since a deletion cannot be put back if a later check fails.
    if doomed:
        remove(list(dict.fromkeys(doomed)), step)
    return {"restored": moved, "removed": len(doomed)}
