"""Cloth and soft bodies, and what they collide with."""

from __future__ import annotations

from typing import Any

import bmesh
import bpy

from listener.blender.animation.targets import find_in, invalid, renamed
from listener.blender.describe import describe_struct
from listener.blender.history import write
from listener.blender.physics.simulations import ensure_modifier, modifier_of, physics_meshes, refuse_baked
from listener.blender.properties import apply_settings
from listener.common.operation import Args, Result
from listener.common.step import Step

# Mass, stiffness against stretching, stiffness against bending, and damping, as in Blender's own presets.
FABRICS = {
    "silk": (0.15, 5, 0.05, 0),
    "cotton": (0.3, 15, 0.5, 5),
    "denim": (1, 40, 10, 25),
    "leather": (0.4, 80, 150, 25),
    "rubber": (3, 15, 25, 25),
}
STRAINS = ("tension", "compression", "shear")


def fabric_settings(name: str) -> Args:
    mass, stiffness, bending, damping = FABRICS[name]
    springs = {
        f"{strain}_{what}": n for strain in STRAINS for what, n in (("stiffness", stiffness), ("damping", damping))
    }
    return {"mass": mass, "bending_stiffness": bending, "quality": 5 if stiffness < 40 else 12, **springs}


def add_colliders(step: Step, args: Args) -> list[str]:
    colliders = physics_meshes(args.get("colliders", []))
    for obj in colliders:
        ensure_modifier(step, obj, "COLLISION")
        apply_settings(step, obj, {"collision": args.get("collider_settings", {})})
    return [obj.name for obj in colliders]


def add_simulation(step: Step, obj: Any, kind: str) -> Any:
    """A new one covers the scene's frames."""
    scene, modifier = bpy.context.scene, modifier_of(obj, kind)
    if modifier is None:
        modifier = ensure_modifier(step, obj, kind)
        apply_settings(
            step, modifier, {"point_cache": {"frame_end": scene.frame_end, "frame_start": scene.frame_start}}
        )
    return modifier


def pin_group(obj: Any, args: Args) -> str:
    return find_in(obj.vertex_groups, "vertex group (bl_edit_weights makes one)", args["pin"], obj.name).name


def subdivide(step: Step, obj: Any, cuts: int) -> None:
    mesh = obj.data
    if mesh.users > 1 or mesh.shape_keys or mesh.library or len(mesh.polygons) * (cuts + 1) ** 2 > 250_000:
        fix = "Leave subdivide out, or use a smaller one on a mesh of its own with no shape keys."
        raise invalid(f"{obj.name} shares its mesh, has shape keys, or would get over 250,000 faces.", fix)
    old, shape = bmesh.new(), bmesh.new()
    old.from_mesh(mesh)
    step.on_failure(f"{obj.name} is subdivided", lambda: old.to_mesh(mesh))
    step.record(obj.name, "mesh", None, f"subdivided with {cuts} cuts")
    shape.from_mesh(mesh)
    bmesh.ops.subdivide_edges(shape, edges=shape.edges, cuts=cuts, use_grid_fill=True)
    for face in shape.faces:
        face.smooth = True
    shape.to_mesh(mesh)
    mesh.update()


def describe(modifier: Any) -> Result:
    obj = modifier.id_data
    return {"name": obj.name, "vertices": len(obj.data.vertices), "settings": describe_struct(modifier.settings, True)}


@write
def set_cloth(args: Args, step: Step) -> Result:
    objects, rows = physics_meshes(args["objects"]), []
    refuse_baked(objects, "cloth")
    for obj in objects:
        if "subdivide" in args:
            subdivide(step, obj, args["subdivide"])
        settings = fabric_settings(args["fabric"]) if "fabric" in args else {}
        settings.update({"vertex_group_mass": pin_group(obj, args)} if "pin" in args else {})
        settings.update(
            {"use_pressure": True, "uniform_pressure_force": args["pressure"]} if "pressure" in args else {}
        )
        touching = renamed(
            {**args, "settings": args.get("collision_settings", {})}, self_collision="use_self_collision"
        )
        modifier = add_simulation(step, obj, "CLOTH")
        apply_settings(step, modifier, {"settings": {**settings, **renamed(args)}, "collision_settings": touching})
        rows.append(describe(modifier))
    return {"cloth": rows, "colliders": add_colliders(step, args)}


@write
def set_soft_body(args: Args, step: Step) -> Result:
    objects, rows = physics_meshes(args["objects"]), []
    refuse_baked(objects, "soft_body")
    for obj in objects:
        # Blender's own defaults hold the whole body in mid-air, and let it fold flat when it is let go.
        settings: Args = {} if modifier_of(obj, "SOFT_BODY") else {"use_goal": False, "bend": 5}
        if "pin" in args:
            settings.update(use_goal=True, goal_default=1, vertex_group_goal=pin_group(obj, args))
        if "stiffness" in args:
            settings.update(pull=args["stiffness"], push=args["stiffness"], bend=args["stiffness"] * 10)
        modifier = add_simulation(step, obj, "SOFT_BODY")
        apply_settings(step, modifier, {"settings": {**settings, **renamed(args, mass="mass")}})
        rows.append(describe(modifier))
    return {"soft_bodies": rows, "colliders": add_colliders(step, args)}
