"""Constraints on objects and bones."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.animation.targets import find_bone, find_in, find_object, find_posed, invalid
from listener.blender.blocks import add_item
from listener.blender.describe import describe_struct
from listener.blender.history import write
from listener.blender.properties import apply_settings
from listener.blender.values import choose
from listener.common.operation import Args, Result
from listener.common.step import Step


def constraint_type(word: str, posed: Any) -> str:
    items = bpy.types.Constraint.bl_rna.properties["type"].enum_items
    kind = choose("type", word, items.keys(), {item.name: item.identifier for item in items})
    if kind in ("IK", "SPLINE_IK") and posed == posed.id_data:
        raise invalid(f"{kind} is for bones.", "Give bone too.")
    return kind


def target_settings(spec: Args, ours: str, theirs: str) -> Args:
    if ours not in spec:
        if f"{ours}_bone" in spec:
            raise invalid(f"{ours}_bone needs {ours}.", f"Give the armature as {ours}.")
        return {}
    target, bone = find_object(spec[ours]), spec.get(f"{ours}_bone")
    return {f"{theirs}target": target, **({f"{theirs}subtarget": find_bone(target, bone).name} if bone else {})}


def set_constraint(step: Step, spec: Args) -> Result:
    posed = find_posed(spec)
    settings = {**target_settings(spec, "target", ""), **target_settings(spec, "pole", "pole_")}
    if settings.get("target") == posed.id_data and settings.get("subtarget", "") == spec.get("bone", ""):
        raise invalid(f"{posed.name} cannot be its own target.", "Choose another target.")
    if "type" in spec:
        if spec.get("name", "") in posed.constraints:
            raise invalid(f"{posed.name} has a constraint named {spec['name']!r}.", "Leave type out to change it.")
        constraint = add_item(step, posed.constraints, constraint_type(spec["type"], posed))
        settings = {"name": spec["name"], **settings} if "name" in spec else settings
    elif "name" in spec:
        constraint = find_in(posed.constraints, "constraint", spec["name"], posed.name)
    else:
        raise invalid("A constraint needs a type to add it, or a name to change it.", "Give one of them.")
    apply_settings(step, constraint, {**settings, **spec.get("settings", {})})
    return {"on": posed.name, **describe_struct(constraint, changed_only=True)}


@write
def set_constraints(args: Args, step: Step) -> Result:
    return {"constraints": [set_constraint(step, spec) for spec in args["constraints"]]}
