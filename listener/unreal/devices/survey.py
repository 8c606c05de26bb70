"""Overviews: the devices, their state for a later comparison, and what works in this editor."""

from __future__ import annotations

from collections.abc import Callable

import unreal

from listener.common.operation import Args, Editor, Result
from listener.unreal.devices.device import Devices
from listener.unreal.devices.epic import listed_options
from listener.unreal.devices.events import all_bindings, ends_of
from listener.unreal.devices.fields import exported_names
from listener.unreal.lookup import actor_id, level_package
from listener.unreal.spawn import state_of
from listener.unreal.toolsets import begin_tool, has_toolset
from listener.unreal.values import has_property


def scan(args: Args, editor: Editor) -> Result:
    devices = Devices(args, editor)
    found = [devices.find(args["label"])] if "label" in args else devices.all()
    classes = [
        {
            "class": kind.get_name(),
            "file": verse.source and verse.source["file"],
            "found_by": verse.found_by,
            "fields": {name: spec["mangled"] for name, spec in verse.specs.items()},
        }
        for kind, verse in devices.verse_classes.items()
    ]
    return {"total": len(found), "devices": [device.summary() for device in found], "verse_classes": classes}


def snapshot(args: Args, editor: Editor) -> Result:
    devices = Devices(args, editor)
    actors: dict[str, Result] = {}
    for actor in devices.actors.all:
        values = {"class": actor.get_class().get_name(), **state_of(actor)}
        device = devices.of(actor)
        for option in device.options() if device else ():
            described = option.describe()
            if "value" in described:
                values[option.name] = described["value"]
        actors[actor_id(actor)] = {"label": actor.get_actor_label(), "values": values}
    for binding in all_bindings(devices) if has_toolset("DeviceToolset") else ():
        source = binding["source"]["label"] if binding["source"] else "(deleted)"
        actors[binding["target"]["id"]]["values"][f"{source}.{binding['event']} → {binding['function']}"] = "bound"
    return {"level": level_package(), "actors": actors}


def self_test(args: Args, editor: Editor) -> Result:
    """It only reads, trying each route on a device that is already there."""
    found = Devices(args, editor).all()
    epic = next((device for device in found if device.verse is None), None)
    verse = next((device.verse for device in found if device.verse and device.verse.specs), None)
    probes: dict[str, Callable[[], object] | None] = {
        "epic_options_by_property": epic
        and (lambda: any(epic.layout.definition(key).property for key in epic.layout.keys)),
        "epic_options_by_toolset": epic and (lambda: listed_options(epic.actor)),
        "event_bindings": epic and (lambda: ends_of(epic)),
        "verse_fields_from_source": verse and (lambda: verse.source),
        "verse_fields_by_mangled_name": verse
        and (lambda: any(has_property(verse.script, s["mangled"]) for s in verse.specs.values())),
        "verse_fields_and_strings_by_toolset": verse and (lambda: verse.schema),
        "verse_fields_from_t3d": verse and (lambda: exported_names(verse.actor)),
        "toolset_registry": lambda: begin_tool("SessionToolset", "GetSessionStatus"),
        "safe_undo": lambda: hasattr(unreal, "ToolsetLibrary"),
    }
    routes: dict[str, str] = {}
    for name, probe in probes.items():
        try:
            routes[name] = (
                "untested: the level has no such device" if probe is None else "works" if probe() else "absent"
            )
        except Exception as error:
            routes[name] = f"fails: {error}"[:200]
    return {"routes": routes}
