"""Lights, whole rigs of them, and what they shine on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import Any

import bpy

from listener.blender.blocks import is_new, new_block
from listener.blender.core.organise import place
from listener.blender.extra_slots import holders_of
from listener.blender.guards import refuse_other_type
from listener.blender.history import write
from listener.blender.lighting.aim import named_object, place_and_aim, placement, world_matrix
from listener.blender.lighting.framing import azimuth_of, corners_of, direction, extent
from listener.blender.lookup import find_objects, xyz
from listener.blender.nodes.graph import shader_graph
from listener.blender.properties import apply_settings, get_value, set_value
from listener.blender.versions.require import require
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

PLACEMENT = ("name", "location", "rotation", "look_at", "target")
DEFAULT_POWER = {"POINT": 1000, "SPOT": 1000, "AREA": 300, "SUN": 3}
SIZE = {"POINT": "shadow_soft_size", "SPOT": "shadow_soft_size", "AREA": "size", "SUN": "angle"}
# Azimuth from the camera, elevation, share of the key's power, and width in radii of the subject.
RIGS = {
    "three_point": {"Key": (-45, 35, 1, 1.5), "Fill": (55, 15, 0.25, 2.5), "Rim": (155, 45, 0.9, 1)},
    "soft": {"Key": (-55, 25, 0.55, 4), "Fill": (55, 25, 0.4, 4), "Rim": (180, 80, 0.5, 4)},
    "dramatic": {"Key": (-80, 30, 1.3, 0.4), "Fill": (40, 10, 0.04, 2), "Rim": (145, 25, 1.2, 0.4)},
}
# An area light of this many watts, a metre away, shows a white surface as nearly white.
KEY_WATTS = 11


def set_ies(step: Step, light: Any, profile: Args) -> None:
    if light.type not in ("POINT", "SPOT"):
        raise Failure("invalid_arguments", "An IES profile needs a point or spot light.", 'Pass type: "point".')
    # Kept in the .blend file, so that it cannot go missing.
    words = profile["text"].split()
    same_name = (text for text in bpy.data.texts if text.name.startswith(profile["name"][:50]))
    text = next((text for text in same_name if text.as_string().split() == words), None)
    if text is None:
        text = new_block(step, "texts", profile["name"])
        text.from_string(profile["text"])
    graph = shader_graph(step, light)
    node = graph.node("IES", "ShaderNodeTexIES", {"mode": "INTERNAL", "ies": text, "Strength": profile["strength"]})
    emission = graph.first("ShaderNodeEmission")
    graph.feed(emission, {"Strength": node})
    output = graph.first("ShaderNodeOutputLight")
    if not output.inputs[0].is_linked:
        graph.feed(output, {"inputs[0]": emission})


def likeness(spec: Args) -> Hashable:
    """The same for new lights that differ only in name and place."""
    values = [(key, value) for key, value in spec.items() if key not in PLACEMENT]
    return None if "ies" in spec or "settings" in spec else ("set light", repr(values))


def set_light(spec: Args, step: Step) -> Result:
    obj = named_object(step, spec["name"], "lights", spec.get("type", "point").upper(), like=likeness(spec))
    created, kind = is_new(step, obj), spec.get("type", obj.data.type).upper()
    retyped = kind != obj.data.type
    # A sun's strength is in other units than a lamp's watts.
    is_fresh = created or (retyped and "SUN" in (kind, obj.data.type))
    if retyped:
        set_value(step, obj.data, "type", kind)
    if kind != "SPOT" and ("spot_angle" in spec or "spot_blend" in spec):
        raise Failure("invalid_arguments", f"{obj.name} is not a spot light.", 'Pass type: "spot".')
    light = obj.data
    names = {
        "power": "energy",
        "color": "color",
        "size": SIZE[kind],
        "spot_angle": "spot_size",
        "spot_blend": "spot_blend",
    }
    wanted = {"energy": DEFAULT_POWER[kind]} if is_fresh else {}
    wanted.update({name: spec[key][:3] if key == "color" else spec[key] for key, name in names.items() if key in spec})
    apply_settings(step, light, wanted)
    now = apply_settings(step, light, spec.get("settings", {}))
    if "ies" in spec:
        set_ies(step, light, spec["ies"])
    place_and_aim(step, obj, spec)
    shown = {key: get_value(light, name) for key, name in names.items() if key in spec or key == "power"}
    return {**placement(obj), "created": created, "type": kind.lower(), **shown, **now}


@write
def set_lights(args: Args, step: Step) -> Result:
    [(name, count)] = Counter(spec["name"] for spec in args["lights"]).most_common(1)
    if count > 1:
        raise Failure("invalid_arguments", f"{count} lights are named {name!r}.", "Give each a name of its own.")
    return {"lights": [set_light(spec, step) for spec in args["lights"]]}


@write
def light_rig(args: Args, step: Step) -> Result:
    centre, size = extent(corners_of(find_objects(args["objects"])))
    radius, camera = max(size.length / 2, 0.01), bpy.context.scene.camera
    distance = radius * 3.5
    front = args.get("azimuth", azimuth_of(world_matrix(camera).translation - centre) if camera else 0)
    rows = []
    for role, (azimuth, elevation, share, width) in RIGS[args.get("style", "three_point")].items():
        spec = {
            "name": f"{args.get('name', 'Rig')} {role}",
            "type": "area",
            "power": KEY_WATTS * share * args.get("brightness", 1) * distance**2,
            "size": width * radius,
            "location": xyz(centre + direction(front + azimuth, elevation) * distance),
            "look_at": xyz(centre),
        }
        tint = {"color": args["color"]} if role == "Key" and "color" in args else {}
        rows.append(set_light({**spec, **tint}, step))
    ours = {row["name"] for row in rows}
    others = [o.name_full for o in bpy.context.scene.objects if o.type == "LIGHT" and not o.hide_render]
    return {"lights": rows, "other_lights": [name for name in others if name not in ours][:50]}


@write
def link_light(args: Args, step: Step) -> Result:
    require("Light linking", 4, 0)
    [light], objects = find_objects([args["light"]]), list(dict.fromkeys(find_objects(args["objects"])))
    refuse_other_type(light, "LIGHT", "MESH")
    role = "blocker" if args.get("shadows") else "receiver"
    collection = new_block(step, "collections", f"{light.name} {role}s") if objects else None
    for obj, held in holders_of(objects).items():
        place(step, obj, held, [*held, collection])
    state = "EXCLUDE" if args.get("exclude") else "INCLUDE"
    for member in collection.collection_objects if collection else ():
        member.light_linking.link_state = state
    now = set_value(step, light, f"light_linking.{role}_collection", collection)
    return {"light": light.name_full, "collection": now, f"{state.lower()}d": [obj.name_full for obj in objects]}
