"""Giving a limb's FK controls the pose of its IK, or the reverse, on our own controls and on Rigify's."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple

import bpy
import mathutils

from listener.blender.animation.poses import Value, held_values, set_or_key
from listener.blender.animation.targets import find_object, refuse_edit_mode
from listener.blender.guards import refuse_linked
from listener.blender.history import write
from listener.blender.operators import call_operator, working_on
from listener.blender.paths import unknown
from listener.blender.render_safety import borrow
from listener.blender.rigging.controls import FK, FOLLOWER, IK, POLE, SOLVER, bend_of
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

# Rigify keeps which bones make a limb only in the script of its panel. That is read as text, and never run.
BUTTON = re.compile(
    r"operator\('(pose\.rigify_(?:generic_snap|\w+_ik2fk)_(?!bake)\w+)', text=(.*)\n((?:\s+props\..*\n)+)"
)


class Snap(NamedTuple):
    """`run` moves the `controls`, and `switch` then makes the limb follow them."""

    controls: list[str]
    run: Callable[[], object]
    switch: Value


def place(bone: Any, matrix: Any) -> None:
    bone.matrix = matrix
    bpy.context.view_layer.update()


def own_snap(rig: Any, limb: str, to_ik: bool) -> Snap:
    bones = rig.pose.bones
    end = next(
        b for b in bones if b.name.startswith(FOLLOWER) and b.constraints and b.constraints[0].subtarget == IK + limb
    )
    solvers = [bone.name.removeprefix(SOLVER) for bone in end.parent_recursive if bone.name.startswith(SOLVER)]
    count = end.parent.constraints["IK"].chain_count
    chain = [*reversed(solvers[:count]), end.name.removeprefix(FOLLOWER)]

    def fk_from_ik() -> None:
        for name in chain:
            place(bones[FK + name], bones[FOLLOWER + name].matrix)

    def ik_from_fk() -> None:
        first, pole = bones[FK + chain[0]], bones[POLE + limb]
        joints = [bones[FK + name].head.copy() for name in chain]
        bend, rest = bend_of(joints), pole.bone.matrix_local
        spot = joints[1] + bend.normalized() * (rest.translation - bones[FK + chain[1]].bone.head_local).length
        if bend.length < (joints[-1] - joints[0]).length * 0.002:
            spot = first.matrix @ first.bone.matrix_local.inverted() @ rest.translation
        place(pole, mathutils.Matrix.Translation(spot - pole.head) @ pole.matrix)
        place(bones[IK + limb], bones[FK + chain[-1]].matrix)

    switch = Value(bones[IK + limb], "ik", float(to_ik))
    if to_ik:
        return Snap([IK + limb, POLE + limb], ik_from_fk, switch)
    return Snap([FK + name for name in chain], fk_from_ik, switch)


def rigify_buttons(rig: Any) -> dict[str, dict[bool, tuple[str, Args]]]:
    """For each limb, the operator and options that snap it to IK (True) and to FK."""
    script = rig.get("rig_ui")
    limbs: dict[str, dict[bool, tuple[str, Args]]] = {}
    for operator, label, lines in BUTTON.findall(script.as_string() if isinstance(script, bpy.types.Text) else ""):
        named = re.search(r"(IK->FK|FK->IK)[^(]*\((.*?)\)['\"]", label)
        options = {name: ast.literal_eval(value) for name, value in re.findall(r"props\.(\w+) = (.*)", lines)}
        if named:
            limbs.setdefault(named[2], {}).setdefault(named[1] == "IK->FK", (operator, options))
    return {name: buttons for name, buttons in limbs.items() if len(buttons) == 2 and "prop_bone" in buttons[True][1]}


def rigify_snap(rig: Any, buttons: dict[bool, tuple[str, Args]], to_ik: bool) -> Snap:
    operator, options = buttons[to_ik]
    if operator.removeprefix("pose.") not in dir(bpy.ops.pose):
        fix = "Open the file with its scripts allowed, or run bl_rigify_generate with regenerate: true."
        raise Failure("unsupported", f"The script that came with {rig.name} has not been run in this Blender.", fix)
    lists = ("ctrl_bones", "tail_bones", "extra_ctrls") if to_ik else ("output_bones",)
    controls = [name for key in lists for name in json.loads(options.get(key, "[]"))]
    switch = Value(rig.pose.bones[buttons[True][1]["prop_bone"]], "IK_FK", float(not to_ik))
    return Snap(controls, lambda: call_operator(operator, **options), switch)


def find_snap(rig: Any, limb: str, to_ik: bool) -> Snap:
    own = [bone.name.removeprefix(IK) for bone in rig.pose.bones if bone.name.startswith(IK) and "ik" in bone]
    if limb in own:
        return own_snap(rig, limb, to_ik)
    theirs = rigify_buttons(rig)
    if limb not in theirs:
        raise unknown("IK/FK limb", limb, rig.name, [*own, *theirs])
    return rigify_snap(rig, theirs[limb], to_ik)


def snapped_values(rig: Any, snaps: list[Snap]) -> list[Value]:
    """What the controls would hold. They are left as they were."""
    controls = [rig.pose.bones[name] for snap in snaps for name in snap.controls]
    before = [value for bone in controls for value in held_values(bone)]
    try:
        for snap in snaps:
            snap.run()
        return [value for bone in controls for value in held_values(bone)]
    finally:
        for owner, name, stored in before:
            setattr(owner, name, stored)


@write
def snap_ik_fk(args: Args, step: Step) -> Result:
    rig = find_object(args["armature"], "ARMATURE")
    refuse_linked(rig)
    refuse_edit_mode(rig)
    snaps = [find_snap(rig, limb, args["to"] == "ik") for limb in args["limbs"]]
    switches = [snap.switch for snap in snaps] if args.get("switch", True) else []
    with ExitStack() as cleanup:
        # Rigify's operators work on the active object, and would set keys of their own.
        if "rig_id" in rig.data:
            cleanup.enter_context(working_on([rig], "POSE"))
            borrow(cleanup, bpy.context.scene.tool_settings, use_keyframe_insert_auto=False)
        result = set_or_key(step, args, lambda: snapped_values(rig, snaps) + switches)
    return {**result, "controls": [name for snap in snaps for name in snap.controls]}
