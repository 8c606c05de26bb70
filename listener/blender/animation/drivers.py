"""Drivers: properties that follow other properties."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.animation.curves import label_of
from listener.blender.animation.expressions import refuse_python
from listener.blender.animation.targets import animation_of, channel_of, find_posed, find_slot, invalid
from listener.blender.history import write
from listener.blender.paths import address_of, kind_of
from listener.blender.slots import Slot
from listener.blender.undo import with_undo
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

# Where Blender's word for a type of data-block is not its class's name.
ID_TYPES = {"shape_keys": "KEY", "node_groups": "NODETREE", "particles": "PARTICLE", "lightprobes": "LIGHT_PROBE"}


def describe_driver(curve: Any) -> Result:
    def source(target: Any) -> str:
        return f"{target.id and address_of(target.id)} {target.bone_target or target.data_path}".strip()

    driver = curve.driver
    return {
        "property": label_of(curve),
        "expression": driver.expression if driver.type == "SCRIPTED" else driver.type.lower(),
        "variables": {variable.name: list(map(source, variable.targets)) for variable in driver.variables},
        "valid": driver.is_valid and curve.is_valid,
    }


def posed_target(spec: Args) -> Args:
    if "object" not in spec:
        raise invalid("A transform or a distance is of an object.", "Give object.")
    posed = find_posed(spec)
    return {"id": posed.id_data, "bone_target": spec.get("bone", "")}


def plan_variable(spec: Args) -> tuple[str, list[Args]]:
    """The variable's type, and the settings of each of its targets."""
    if "distance_to" in spec:
        return "LOC_DIFF", [posed_target(spec), posed_target(spec["distance_to"])]
    if "transform" in spec:
        space = spec.get("space", "local").upper() + "_SPACE"
        return "TRANSFORMS", [
            {**posed_target(spec), "transform_type": spec["transform"].upper(), "transform_space": space}
        ]
    block, path, indices, is_array = channel_of(find_slot(spec))
    if len(indices) > 1:
        raise invalid(f"The variable {spec['name']} must be one number.", "Name a part, such as location.z.")
    path += f"[{indices[0]}]" if is_array else ""
    if block.is_embedded_data:
        # A driver cannot point at a material's own node tree, only at the material.
        owners = (*bpy.data.materials, *bpy.data.worlds, *bpy.data.lights, *bpy.data.scenes)
        block, path = next(o for o in owners if getattr(o, "node_tree", None) == block), "node_tree." + path
    kind = kind_of(block)
    return "SINGLE_PROP", [{"id_type": ID_TYPES.get(kind, kind.upper().rstrip("S")), "id": block, "data_path": path}]


def add_driver(block: Any, path: str, index: int, expression: str, variables: dict[str, tuple[str, list[Args]]]) -> Any:
    curve = block.driver_add(path, index)
    # A new driver may come with a curve or a modifier that would bend its result.
    curve.keyframe_points.clear()
    while curve.modifiers:
        curve.modifiers.remove(curve.modifiers[0])
    curve.driver.type = "SCRIPTED"
    for name, (kind, targets) in variables.items():
        variable = curve.driver.variables.new()
        variable.name, variable.type = name, kind
        for target, settings in zip(variable.targets, targets):
            for key, value in settings.items():
                setattr(target, key, value)
    curve.driver.expression = expression
    return curve


def drive(step: Step, spec: Args, replace: bool, replaced: list[Any]) -> Slot:
    slot = find_slot(spec)
    block, path, indices, is_array = channel_of(slot)
    refuse_python(spec["expression"], [variable["name"] for variable in spec.get("variables", ())])
    variables = {variable["name"]: plan_variable(variable) for variable in spec.get("variables", ())}
    drivers, before = animation_of(step, block).drivers, slot.get()
    step.on_failure(f"{slot.name} has a driven value", lambda: slot.put(before))
    for index in indices:
        old = drivers.find(path, index=index)
        if old and not replace:
            raise Failure("in_use", f"{label_of(old)} of {block.name} has a driver.", "Pass replace: true.")
        if old:
            # Set aside, whole, until the call can no longer fail.
            step.on_failure("a driver is set aside", lambda old=old: setattr(old, "data_path", path))
            old.data_path = "replaced"
            replaced.append(old)
        part = index if is_array else -1
        step.on_failure("a new driver remains", lambda part=part: block.driver_remove(path, part))
        curve = add_driver(block, path, part, spec["expression"], variables)
        step.record(block.name, f"driver of {label_of(curve)}", None, spec["expression"])
    return slot


@with_undo
@write
def set_drivers(args: Args, step: Step) -> Result:
    replaced: list[Any] = []
    slots = [drive(step, spec, args.get("replace", False), replaced) for spec in args["drivers"]]
    for old in replaced:
        step.on_failure("a driver is replaced", None)
        old.id_data.animation_data.drivers.remove(old)
    bpy.context.view_layer.update()
    rows = []
    for slot in slots:
        block, path, indices, _ = channel_of(slot)
        rows.append(
            {**describe_driver(block.animation_data.drivers.find(path, index=indices[0])), "value": slot.read()}
        )
    return {"drivers": rows}
