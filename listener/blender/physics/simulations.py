"""What is simulated in the scene, and what of it is baked."""

from __future__ import annotations

from typing import Any, NamedTuple

import bpy

from listener.blender.animation.targets import invalid, refuse_edit_mode
from listener.blender.blocks import add_item
from listener.blender.guards import refuse_linked, refuse_other_type
from listener.blender.lookup import find_objects
from listener.blender.paths import address_of
from listener.common.operation import Args, Editor, Failure, Result
from listener.common.step import Step

MODIFIERS = ("CLOTH", "SOFT_BODY", "COLLISION", "FLUID", "DYNAMIC_PAINT")


class Simulation(NamedTuple):
    """`cache` is a point cache, or a fluid's domain settings. Rigid bodies share one, which belongs to no object."""

    kind: str
    obj: Any
    cache: Any
    is_on: bool = True

    def runs(self, graph: Any) -> bool:
        """Blender marks one that does not as baked all the same, with nothing in the cache."""
        return self.is_on and (self.obj is None or self.obj.evaluated_get(graph).is_evaluated)

    def is_baked(self) -> bool:
        return self.cache.has_cache_baked_data if self.kind == "fluid" else self.cache.is_baked

    def range_names(self) -> tuple[str, str]:
        return ("cache_frame_start", "cache_frame_end") if self.kind == "fluid" else ("frame_start", "frame_end")

    def describe(self) -> Result:
        frames = [getattr(self.cache, name) for name in self.range_names()]
        where = {"cache_folder": self.cache.cache_directory} if self.kind == "fluid" else {}
        return {
            "type": self.kind,
            "object": self.obj and self.obj.name,
            "baked": self.is_baked(),
            "frames": frames,
            **where,
        }


def require_built(option: str, feature: str) -> None:
    if not getattr(bpy.app.build_options, option):
        raise Failure("unsupported", f"This Blender was built without {feature}.", "Use a build from blender.org.")


def physics_meshes(names: list[str]) -> list[Any]:
    objects = list(dict.fromkeys(find_objects(names)))
    for obj in objects:
        refuse_other_type(obj, "MESH")
        refuse_linked(obj)
        refuse_edit_mode(obj)
    return objects


def modifier_of(obj: Any, kind: str) -> Any:
    return next((modifier for modifier in obj.modifiers if modifier.type == kind), None)


def ensure_modifier(step: Step, obj: Any, kind: str) -> Any:
    return modifier_of(obj, kind) or add_item(step, obj.modifiers, kind.replace("_", " ").title(), kind)


def simulations_of(obj: Any) -> list[Simulation]:
    found = []
    for modifier in obj.modifiers:
        is_on = modifier.show_viewport
        if modifier.type in ("CLOTH", "SOFT_BODY"):
            found.append(Simulation(modifier.type.lower(), obj, modifier.point_cache, is_on))
        elif modifier.type == "PARTICLE_SYSTEM":
            system = modifier.particle_system
            if system.settings.type == "EMITTER" or system.use_hair_dynamics:
                found.append(Simulation("particles", obj, system.point_cache, is_on))
        elif modifier.type == "FLUID" and modifier.fluid_type == "DOMAIN":
            found.append(Simulation("fluid", obj, modifier.domain_settings, is_on))
        elif modifier.type == "DYNAMIC_PAINT" and modifier.canvas_settings:
            surfaces = [s for s in modifier.canvas_settings.canvas_surfaces if s.surface_format == "VERTEX"]
            found += [Simulation("dynamic_paint", obj, s.point_cache, is_on and s.is_active) for s in surfaces]
    return found


def chosen_objects(args: Args) -> list[Any]:
    if "objects" in args:
        return list(dict.fromkeys(find_objects(args["objects"])))
    return [obj for obj in bpy.context.scene.objects if obj.modifiers or obj.rigid_body or obj.type == "EMPTY"]


def simulations_in(objects: list[Any]) -> list[Simulation]:
    """Rigid bodies come first, since the others may collide with them."""
    world = bpy.context.scene.rigidbody_world
    has_bodies = world and any(obj.rigid_body for obj in objects)
    rigid = [Simulation("rigid_body", None, world.point_cache, world.enabled)] if has_bodies else []
    return rigid + [simulation for obj in objects for simulation in simulations_of(obj)]


def refuse_baked(objects: list[Any], kind: str) -> None:
    for simulation in simulations_in(objects):
        if simulation.kind == kind and simulation.is_baked():
            what = f"The {kind.replace('_', ' ')} simulation"
            raise invalid(f"{what} is baked, so a change would have no effect.", "Free it with bl_free_physics first.")


def roles_of(obj: Any) -> Result:
    """Each with the path of its settings."""
    roles = {m.type.lower(): f"modifiers[{m.name!r}]" for m in obj.modifiers if m.type in MODIFIERS}
    roles.update({name: name for name in ("rigid_body", "rigid_body_constraint") if getattr(obj, name)})
    if obj.particle_systems:
        roles["particles"] = "particle_systems"
    if obj.field and obj.field.type != "NONE":
        roles["force_field"] = "field"
    return {role: f"{address_of(obj)}.{'collision' if role == 'collision' else path}" for role, path in roles.items()}


def physics_info(args: Args, editor: Editor) -> Result:
    scene, objects = bpy.context.scene, chosen_objects(args)
    return {
        "gravity": [round(part, 4) for part in scene.gravity] if scene.use_gravity else None,
        "simulations": [simulation.describe() for simulation in simulations_in(objects)],
        "objects": [{"name": obj.name, **roles} for obj, roles in zip(objects, map(roles_of, objects)) if roles],
    }
