"""Liquid, smoke and fire."""

from __future__ import annotations

import os
from typing import Any

import bpy

from listener.blender.animation.targets import invalid, renamed
from listener.blender.guards import absolute_path
from listener.blender.history import write
from listener.blender.physics.simulations import (
    Simulation,
    ensure_modifier,
    physics_meshes,
    refuse_baked,
    require_built,
)
from listener.blender.properties import apply_settings, set_value
from listener.blender.undo import with_undo
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

FLOW_TYPES = {"liquid": "LIQUID", "smoke": "SMOKE", "fire": "BOTH"}


def fluid_role(step: Step, obj: Any, role: str) -> tuple[Any, bool]:
    """Its settings in that role, and whether they are new."""
    modifier = ensure_modifier(step, obj, "FLUID")
    is_fresh = modifier.fluid_type == "NONE"
    if is_fresh:
        step.on_failure(f"{obj.name} is part of a fluid", None)
        step.record(obj.name, "fluid", None, role)
        modifier.fluid_type = role.upper()
    elif modifier.fluid_type != role.upper():
        raise invalid(f"{obj.name} is a fluid's {modifier.fluid_type.lower()} already.", "Use another object.")
    return getattr(modifier, f"{role}_settings"), is_fresh


def cache_folder(given: str) -> str:
    path = absolute_path(given)
    if os.path.lexists(path) and not (os.path.isdir(path) and not os.listdir(path)):
        # Blender deletes what it takes for an old cache.
        raise Failure("file_exists", f"{path} is not an empty folder.", "Choose a new or empty one.")
    return given if given.startswith("//") else path


@with_undo
@write
def set_fluid(args: Args, step: Step) -> Result:
    require_built("fluid", "the fluid solver")
    [obj], scene = physics_meshes([args["domain"]]), bpy.context.scene
    flows = [(physics_meshes([spec["object"]])[0], spec) for spec in args.get("flows", ())]
    obstacles = physics_meshes(args.get("obstacles", []))
    folder = {"cache_directory": cache_folder(args["cache_folder"])} if "cache_folder" in args else {}
    refuse_baked([obj], "fluid")
    domain, is_fresh = fluid_role(step, obj, "domain")
    is_liquid = args["type"] == "liquid"
    wanted = {"domain_type": "LIQUID" if is_liquid else "GAS", **folder, **({"use_mesh": True} if is_liquid else {})}
    if is_fresh:
        # In Blender's default, Replay, every change of frame would run the solver.
        wanted.update(cache_type="ALL", cache_frame_end=scene.frame_end, cache_frame_start=scene.frame_start)
    step.on_failure("the domain is changed", None)
    apply_settings(step, domain, {**wanted, **renamed(args, resolution="resolution_max")})
    for source, spec in flows:
        flow, is_fresh = fluid_role(step, source, "flow")
        usual = {"flow_behavior": "GEOMETRY" if is_liquid else "INFLOW"} if is_fresh else {}
        apply_settings(
            step, flow, {"flow_type": FLOW_TYPES[args["type"]], **usual, **renamed(spec, behavior="flow_behavior")}
        )
        if is_fresh and is_liquid:
            set_value(step, source, "hide_render", True)
    for obstacle in obstacles:
        fluid_role(step, obstacle, "effector")
    names = {"flows": [source.name for source, _ in flows], "obstacles": [obstacle.name for obstacle in obstacles]}
    return {**Simulation("fluid", obj, domain).describe(), "resolution": domain.resolution_max, **names}
