"""Placing a device by the name that a person would use, or as a copy."""

from __future__ import annotations

import re

import unreal

from listener.common.operation import Args, Editor, Failure, Result
from listener.common.step import Step
from listener.unreal.devices.catalog import DEVICES, class_path
from listener.unreal.devices.device import Devices
from listener.unreal.devices.fields import source_classes
from listener.unreal.devices.origin import record_options
from listener.unreal.lookup import actor_subsystem, project_mount
from listener.unreal.placement import describe, parse_placement
from listener.unreal.spawn import add_actor, load_placeable, record_new, spawn
from listener.unreal.toolsets import call_tool, has_toolset
from listener.unreal.transaction import write
from listener.unreal.values import choose_name, loosely


def offered_paths() -> dict[str, str]:
    """From Epic's own list of what this project may place, by short name."""
    if not has_toolset("DeviceToolset"):
        return {}
    rows = call_tool("DeviceToolset", "ListDeviceAssets", ("displayName", "assetPath"), nameFilter="")
    return {re.sub(r"^Device_|_V\d+$", "", row["displayName"]): row["assetPath"]["refPath"] for row in rows}


def device_source(args: Args, editor: Editor) -> unreal.Object:
    name, verse = args["device"], f"{project_mount(editor)}/_Verse."
    if name.startswith("/"):
        return load_placeable(name)
    own = [entry for entry in source_classes(args, editor).values() if entry["is_device"] and not entry.get("abstract")]
    # The exact name of a Verse class wins, so that `timer` of one's own is not taken for Epic's Timer.
    exact = [entry["asset"] for entry in own if name in (entry["name"], entry["asset"])]
    if len(exact) > 1 and name not in exact:
        raise Failure("ambiguous", f"{len(exact)} Verse classes are named {name}.", f"Use one of {', '.join(exact)}.")
    known = {title: class_path(title) for title in DEVICES}
    known.update({verse_type: class_path(title) for title, (_, verse_type) in DEVICES.items()})
    known.update({entry["name"]: verse + entry["asset"] for entry in own})
    if not exact and loosely(name) not in map(loosely, known):
        known = {**offered_paths(), **known}
    path = verse + (name if name in exact else exact[0]) if exact else known[choose_name(name, known, "device", "UEFN")]
    found = unreal.load_object(None, path)
    if found is None and path.startswith(verse):
        raise Failure("not_built", f"{name} is not in the last Verse build.", "Use verse_build_trigger first.")
    return found or load_placeable(path)


@write
def place_device(args: Args, step: Step) -> Result:
    space = args.get("space")
    actor = spawn(device_source(args, step.editor), args, space, step)
    device = Devices(args, step.editor).find(actor.get_path_name())
    record_options(device, step)
    options = [device.set(name, value, step) for name, value in args.get("options", {}).items()]
    values = {"options": {result["option"]: result["value"] for result in options}} if options else {}
    return {"actor": {**describe(actor, space), **device.summary()}, **values}


@write
def duplicate_actor(args: Args, step: Step) -> Result:
    devices = Devices(args, step.editor)
    original, space = devices.actors.find(args["label"]), args.get("space")
    offset = parse_placement({"location": args["offset"]} if "offset" in args else {}, space)[0] or unreal.Vector()
    naming = {"label": args["new_label"]} if "new_label" in args else {}
    copy = add_actor(lambda: actor_subsystem().duplicate_actor(original, offset=offset), args["label"], naming, step)
    record_options(devices.of(record_new(copy, step)), step)
    return {"actor": describe(copy, space)}
