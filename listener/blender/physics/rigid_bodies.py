"""Rigid bodies, and joints between them."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.animation.targets import find_object, invalid, renamed
from listener.blender.blocks import new_block, new_object
from listener.blender.history import write
from listener.blender.lookup import write_transform
from listener.blender.operators import call_operator, run_operator, working_on
from listener.blender.physics.simulations import physics_meshes, require_built
from listener.blender.properties import apply_settings, set_value
from listener.common.operation import Args, Result
from listener.common.step import Step

BODY_SETTINGS = {
    "type": "type",
    "mass": "mass",
    "shape": "collision_shape",
    "friction": "friction",
    "bounciness": "restitution",
    "animated": "kinematic",
}


def ensure_world(step: Step) -> Any:
    scene = bpy.context.scene
    is_missing = scene.rigidbody_world is None
    if is_missing:
        step.on_failure("a rigid body world remains", lambda: call_operator("rigidbody.world_remove"))
        call_operator("rigidbody.world_add")
    cache = bpy.context.scene.rigidbody_world.point_cache
    if is_missing:
        cache.frame_end, cache.frame_start = scene.frame_end, scene.frame_start
    if cache.is_baked:
        raise invalid(
            "Rigid bodies are baked, so a change would have no effect.", "Free them with bl_free_physics first."
        )
    return scene.rigidbody_world


def ensure_collection(step: Step, world: Any, name: str, title: str) -> None:
    if getattr(world, name) is None:
        set_value(step, world, name, new_block(step, "collections", title))


def add_bodies(step: Step, world: Any, objects: list[Any]) -> None:
    fresh = [obj for obj in objects if obj.rigid_body is None]
    if not fresh:
        return
    ensure_collection(step, world, "collection", "RigidBodyWorld")
    with working_on(fresh):
        step.on_failure("rigid bodies remain", lambda: run_operator("rigidbody.objects_remove", fresh))
        call_operator("rigidbody.objects_add")
    step.record(bpy.context.scene.name, "rigid bodies", None, f"{len(fresh)} added")


def add_joint(step: Step, world: Any, spec: Args) -> str:
    ends = [find_object(name) for name in spec["between"]]
    if ends[0] == ends[1] or not all(obj.rigid_body for obj in ends):
        raise invalid("A joint is between two rigid bodies.", "List both in bodies too.")
    ensure_collection(step, world, "constraints", "RigidBodyConstraints")
    joint = new_object(step, spec.get("name", spec["type"].title()))
    bpy.context.view_layer.update()
    joint.location = (ends[0].matrix_world.translation + ends[1].matrix_world.translation) / 2
    write_transform(joint, spec)
    run_operator("rigidbody.constraint_add", [joint], type=spec["type"].upper())
    apply_settings(step, joint.rigid_body_constraint, {"object1": ends[0], "object2": ends[1], **renamed(spec)})
    return joint.name


@write
def set_rigid_bodies(args: Args, step: Step) -> Result:
    require_built("bullet", "rigid bodies")
    groups = [(physics_meshes(spec["objects"]), spec) for spec in args.get("bodies", ())]
    objects = list(dict.fromkeys(obj for found, _ in groups for obj in found))
    world = ensure_world(step)
    add_bodies(step, world, objects)
    for found, spec in groups:
        for obj in found:
            apply_settings(step, obj.rigid_body, renamed(spec, **BODY_SETTINGS))
    joints = [add_joint(step, world, spec) for spec in args.get("joints", ())]
    apply_settings(step, world, args.get("world", {}))
    bodies = [(obj.name, obj.rigid_body) for obj in objects]
    rows = [{"name": name, "type": b.type, "mass": round(b.mass, 5), "shape": b.collision_shape} for name, b in bodies]
    return {"bodies": rows, "joints": joints}
