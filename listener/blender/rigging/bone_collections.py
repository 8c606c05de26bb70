"""Sorting bones into collections, or before 4.0 into layers."""

from __future__ import annotations

import fnmatch
from typing import Any

from listener.blender.animation.targets import (
    find_in,
    find_object,
    refuse_edit_mode,
    refuse_long_name,
    renamed,
)
from listener.blender.guards import refuse_linked
from listener.blender.history import write
from listener.blender.paths import unknown
from listener.blender.properties import apply_settings, set_value
from listener.blender.versions.bone_collections import HAS_COLLECTIONS, all_collections, describe_collections
from listener.blender.versions.require import require
from listener.common.operation import Args, Result
from listener.common.step import Step


def bones_matching(armature: Any, patterns: list[str]) -> list[Any]:
    found = []
    for pattern in patterns:
        names = (
            [pattern]
            if pattern in armature.bones
            else [b.name for b in armature.bones if fnmatch.fnmatchcase(b.name, pattern)]
        )
        if not names:
            raise unknown("bone", pattern, armature.name, armature.bones.keys())
        found += [armature.bones[name] for name in names]
    return found


def edit_layer(step: Step, armature: Any, spec: Args) -> None:
    if spec["name"] not in map(str, range(32)) or spec.keys() & {"parent", "settings"}:
        require("A named bone collection", 4, 0, 'Name a bone layer instead, from "0" to "31".')
    layer = f"layers[{spec['name']}]"
    for argument, is_member in (("add", True), ("remove", False)):
        for bone in bones_matching(armature, spec.get(argument, [])):
            set_value(step, bone, layer, is_member)
    if "visible" in spec:
        set_value(step, armature, layer, spec["visible"])


def edit_collection(step: Step, armature: Any, spec: Args) -> None:
    name = spec["name"]
    refuse_long_name(name)
    if name not in all_collections(armature):
        step.on_failure(
            "a bone collection remains", lambda: armature.collections.remove(all_collections(armature)[name])
        )
        armature.collections.new(name)
    collection = all_collections(armature)[name]
    if "parent" in spec:
        require("A nested bone collection", 4, 1)
        set_value(
            step, collection, "parent", find_in(all_collections(armature), "collection", spec["parent"], armature.name)
        )
    for argument, change, undo in (
        ("add", collection.assign, collection.unassign),
        ("remove", collection.unassign, collection.assign),
    ):
        changed: list[Any] = []
        bones = bones_matching(armature, spec.get(argument, []))
        if bones:
            step.on_failure("bones changed collection", lambda changed=changed, undo=undo: list(map(undo, changed)))
        changed += filter(change, bones)
    step.record(armature.name, "bone collection", None, name)
    apply_settings(step, collection, renamed(spec, visible="is_visible"))


@write
def set_bone_collections(args: Args, step: Step) -> Result:
    rig = find_object(args["armature"], "ARMATURE")
    refuse_linked(rig.data)
    refuse_edit_mode(rig)
    for spec in args["collections"]:
        (edit_collection if HAS_COLLECTIONS else edit_layer)(step, rig.data, spec)
    return {"collections": describe_collections(rig.data)}
