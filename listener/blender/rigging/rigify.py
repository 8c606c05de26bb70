"""Metarigs, and the rigs that Blender's Rigify add-on generates from them."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import addon_utils
import bpy
import mathutils

from listener.blender.animation.targets import find_bone, find_object, invalid, refuse_edit_mode
from listener.blender.blocks import adopting
from listener.blender.guards import refuse_linked
from listener.blender.history import in_window, write
from listener.blender.operators import call_operator, working_on
from listener.blender.properties import apply_settings, set_value
from listener.blender.undo import with_undo
from listener.blender.values import choose
from listener.blender.versions.bone_collections import HAS_COLLECTIONS, all_collections
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step, WouldChange


def enable_rigify(step: Step) -> None:
    if all(addon_utils.check("rigify")):
        return
    if step.dry:
        raise WouldChange
    with in_window():
        # Rigify reads its own entry in the preferences, so it cannot be loaded without one.
        if not addon_utils.enable("rigify", default_set=True):
            raise Failure("unsupported", "This Blender has no working Rigify add-on.", "Use a build from blender.org.")


def rig_types() -> list[str]:
    return sorted(importlib.import_module("rigify.rig_lists").rigs)


def add_metarig(step: Step, args: Args) -> Any:
    name = args["armature"]
    if name in bpy.data.objects:
        raise invalid(f"There is already an object named {name!r}.", "Choose another name, or leave template out.")
    with working_on([]), adopting(step) as new:
        call_operator(f"object.armature_{args['template']}_metarig_add")
    metarig = next(block for block in new if isinstance(block, bpy.types.Object))
    metarig.name = metarig.data.name = name
    # It lands on the 3D cursor, but its rig is generated at the origin.
    metarig.matrix_basis = mathutils.Matrix()
    metarig.show_in_front = True
    if "height" in args:
        top = max(max(bone.head_local.z, bone.tail_local.z) for bone in metarig.data.bones)
        metarig.data.transform(mathutils.Matrix.Scale(args["height"] / top, 4))
    return metarig


@write
def set_metarig(args: Args, step: Step) -> Result:
    if "height" in args and "template" not in args:
        raise invalid("height goes with template.", "Move an existing metarig's bones with bl_edit_armature.")
    enable_rigify(step)
    metarig = add_metarig(step, args) if "template" in args else find_object(args["armature"], "ARMATURE")
    refuse_edit_mode(metarig)
    for spec in args.get("bones", ()):
        bone = find_bone(metarig, spec["name"])
        if "rig_type" in spec:
            set_value(step, bone, "rigify_type", spec["rig_type"] and choose("rig_type", spec["rig_type"], rig_types()))
        apply_settings(step, bone, {"rigify_parameters": spec.get("parameters", {})})
    return {
        "armature": metarig.name,
        "bones": len(metarig.data.bones),
        "rigs": {bone.name: bone.rigify_type for bone in metarig.pose.bones if bone.rigify_type},
        "rig_types": rig_types(),
    }


def give_panel_row(step: Step, armature: Any) -> None:
    """From 4.0, Rigify refuses a metarig none of whose bone collections has a button in the rig's panel."""
    if not HAS_COLLECTIONS or any(collection.rigify_ui_row for collection in all_collections(armature)):
        return
    collection = all_collections(armature).get("Controls") or armature.collections.new("Controls")
    collection.rigify_ui_row = 1
    for bone in armature.bones:
        if not bone.collections:
            collection.assign(bone)
    step.record(armature.name, "bone collection", None, collection.name)


@contextmanager
def keeping_animation(rig: Any) -> Iterator[None]:
    """Rigify wipes a rig's action and NLA along with its drivers. A copy of the object holds them meanwhile."""
    if rig is None or rig.animation_data is None:
        yield
        return
    keeper, spare = rig.copy(), [bpy.data.armatures.new("Backlot spare")]
    keeper.data = spare[0]
    try:
        yield
    finally:
        # Linking animation replaces all of it, the armature's too, so the keeper first takes on the new drivers.
        drivers = keeper.animation_data.drivers
        while drivers:
            drivers.remove(drivers[0])
        for driver in rig.animation_data.drivers if rig.animation_data else ():
            drivers.from_existing(src_driver=driver)
        spare.append(rig.data.copy())
        keeper.data = spare[1]
        with working_on([rig]), bpy.context.temp_override(object=keeper, active_object=keeper):
            call_operator("object.make_links_data", type="ANIMATION")
        bpy.data.batch_remove([keeper, *spare])


def refuse_unfit(metarig: Any, args: Args) -> None:
    refuse_edit_mode(metarig)
    refuse_linked(metarig, metarig.data)
    if "rig_id" in metarig.data or not any(bone.rigify_type for bone in metarig.pose.bones):
        raise invalid(f"{metarig.name} is not a metarig.", "Make one, or give it rig types, with bl_rigify_metarig.")
    script, old = metarig.data.rigify_finalize_script, metarig.data.rigify_target_rig
    if script:
        message = f"Generating would run {script.name}, the metarig's own Python script."
        raise Failure("invalid_arguments", message, "Generate it in Blender, or clear data.rigify_finalize_script.")
    if old and not args.get("regenerate"):
        fix = "Pass regenerate: true. Its action and skins stay, but hand edits to its bones and drivers are lost."
        raise Failure("in_use", f"{metarig.name} has generated {old.name} already.", fix)


@with_undo
@write
def generate_rig(args: Args, step: Step) -> Result:
    metarig = find_object(args["metarig"], "ARMATURE")
    enable_rigify(step)
    refuse_unfit(metarig, args)
    is_first = metarig.data.rigify_target_rig is None
    if bpy.data.objects.get(args.get("name", "")) not in (None, metarig.data.rigify_target_rig):
        raise invalid(f"There is already an object named {args['name']!r}.", "Choose another name.")
    with working_on([metarig]):
        step.on_failure("the rig is partly generated", None)
        give_panel_row(step, metarig.data)
        with keeping_animation(metarig.data.rigify_target_rig):
            call_operator("pose.rigify_generate")
    rig = metarig.data.rigify_target_rig
    if is_first:
        rig.matrix_basis = metarig.matrix_world
    if "name" in args:
        rig.name = rig.data.name = args["name"]
    step.record(rig.name, "generated", None, f"from {metarig.name}")
    bones = rig.pose.bones
    return {
        "rig": rig.name,
        "bones": len(bones),
        "deform_bones": sum(bone.bone.use_deform for bone in bones),
        "controls": [bone.name for bone in bones if bone.custom_shape and not bone.name.startswith(("MCH-", "VIS_"))],
    }
