"""Force fields, particles and dynamic paint."""

from __future__ import annotations

from typing import Any

from listener.blender.animation.targets import find_in, find_object, invalid, renamed
from listener.blender.blocks import adopting, new_object
from listener.blender.guards import refuse_linked
from listener.blender.history import write
from listener.blender.lookup import write_transform
from listener.blender.operators import call_operator, run_operator, working_on
from listener.blender.paths import find_block
from listener.blender.physics.deformers import add_colliders
from listener.blender.physics.simulations import ensure_modifier, physics_meshes, refuse_baked
from listener.blender.properties import apply_settings
from listener.blender.undo import with_undo
from listener.common.operation import Args, Result
from listener.common.step import Step

PARTICLE_SETTINGS = {
    "type": "type",
    "count": "count",
    "end": "frame_end",
    "start": "frame_start",
    "lifetime": "lifetime",
    "speed": "normal_factor",
    "length": "hair_length",
    "size": "particle_size",
}
PAINT_OUTPUTS = {"paint": "color_attributes", "weight": "vertex_groups"}


def add_field(step: Step, spec: Args) -> Result:
    obj = new_object(step, spec.get("name", spec["type"].title()))
    write_transform(obj, spec)
    if obj.field is None:
        run_operator("object.forcefield_toggle", [obj])
    is_wind = spec["type"] == "wind"
    obj.empty_display_type = "SINGLE_ARROW" if is_wind else "PLAIN_AXES"
    reach = {"use_max_distance": True, "distance_max": spec["reach"]} if "reach" in spec else {}
    shape = {"shape": "PLANE"} if is_wind or spec["type"] == "vortex" else {}
    settings = {"type": spec["type"], **shape, "strength": 1, **reach, **renamed(spec, strength="strength")}
    return {"name": obj.name, **apply_settings(step, obj.field, settings)}


@write
def add_force_fields(args: Args, step: Step) -> Result:
    return {"fields": [add_field(step, spec) for spec in args["fields"]]}


def particle_look(args: Args) -> Args:
    if "instance" in args and "instance_collection" in args:
        raise invalid("Particles show either an object or a collection.", "Give only one of them.")
    if args.get("instance") == args["object"]:
        raise invalid(f"{args['object']} cannot be its own particle.", "Choose another object.")
    if "instance" in args:
        return {"render_type": "OBJECT", "instance_object": find_object(args["instance"])}
    if "instance_collection" in args:
        collection = find_block("collections", args["instance_collection"])
        return {"render_type": "COLLECTION", "instance_collection": collection}
    return {}


@write
def set_particles(args: Args, step: Step) -> Result:
    [obj], name, look = physics_meshes([args["object"]]), args.get("name", "Particles"), particle_look(args)
    system = obj.particle_systems.get(name)
    if system is None:
        with adopting(step):
            step.on_failure("a particle system remains", lambda: obj.modifiers.remove(modifier))
            modifier = obj.modifiers.new(name, "PARTICLE_SYSTEM")
        system = modifier.particle_system
        system.name = system.settings.name = name
        step.record(obj.name, "particle system", None, system.name)
    elif system.settings.type == "HAIR" and args.get("type") == "emitter":
        raise invalid(f"{name} is hair, and would lose any grooming as an emitter.", "Name a new system.")
    elif system.point_cache.is_baked:
        refuse_baked([obj], "particles")
    refuse_linked(system.settings)
    apply_settings(step, system.settings, {**look, **renamed(args, **PARTICLE_SETTINGS)})
    apply_settings(step, system, renamed({**args, "settings": {}}, seed="seed"))
    if "density_group" in args:
        group = find_in(obj.vertex_groups, "vertex group", args["density_group"], obj.name)
        apply_settings(step, system, {"vertex_group_density": group.name})
    shown = {ours: getattr(system.settings, theirs) for ours, theirs in PARTICLE_SETTINGS.items()}
    return {
        "name": system.name,
        "path": f"particles[{system.settings.name!r}]",
        **shown,
        "colliders": add_colliders(step, args),
    }


def paint_role(step: Step, obj: Any, role: str) -> Any:
    """Its settings as a canvas or as a brush."""
    modifier = ensure_modifier(step, obj, "DYNAMIC_PAINT")
    if getattr(modifier, f"{role}_settings") is None:
        with working_on([obj]):
            step.on_failure(f"{obj.name} is a {role}", None)
            step.record(obj.name, "dynamic paint", None, role)
            modifier.ui_type = role.upper()
            call_operator("dpaint.type_toggle", type=role.upper())
    return getattr(modifier, f"{role}_settings")


@with_undo
@write
def set_dynamic_paint(args: Args, step: Step) -> Result:
    [canvas], brushes = physics_meshes([args["canvas"]]), physics_meshes(args.get("brushes", []))
    if canvas in brushes:
        raise invalid(f"{canvas.name} cannot paint itself.", "Choose another brush.")
    refuse_baked([canvas], "dynamic_paint")
    surface = paint_role(step, canvas, "canvas").canvas_surfaces.active
    apply_settings(step, surface, renamed(args, effect="surface_type"))
    outputs = PAINT_OUTPUTS.get(surface.surface_type.lower())
    holder = canvas.data if outputs == "color_attributes" else canvas
    if outputs and surface.surface_format == "VERTEX" and surface.output_name_a not in getattr(holder, outputs):
        step.on_failure("an output layer remains", None)
        run_operator("dpaint.output_toggle", [canvas], output="A")
    color = {"paint_color": args["color"][:3]} if "color" in args else {}
    for obj in brushes:
        apply_settings(step, paint_role(step, obj, "brush"), {**color, **args.get("brush_settings", {})})
    output = {"output": surface.output_name_a} if outputs else {}
    return {"canvas": canvas.name, "effect": surface.surface_type, **output, "brushes": [obj.name for obj in brushes]}
