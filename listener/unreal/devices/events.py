"""Bindings from one device's event to another's function, which only Epic's toolset can reach."""

from __future__ import annotations

from typing import Any

import unreal

from listener.common.operation import Args, Editor, Failure, Result
from listener.common.step import Step
from listener.unreal.devices.device import Device, Devices
from listener.unreal.devices.option import not_taken
from listener.unreal.lookup import mention
from listener.unreal.toolsets import call_tool, require_toolset
from listener.unreal.transaction import write
from listener.unreal.values import choose_name

BINDING = ("sourceDevicePath", "sourceEvent", "targetDevicePath", "targetFunction")


def ends_of(device: Device) -> dict[str, list[str]]:
    require_toolset("DeviceToolset", "Event binding")
    return call_tool("DeviceToolset", "GetBindingOptions", ("sourceEvents", "targetFunctions"), devicePath=device.actor)


def bindings_into(device: Device) -> list[Result]:
    """The editor keeps a binding on its target. `source` is None where that actor has been deleted."""
    bindings: list[Result] = []
    for row in call_tool("DeviceToolset", "ListEventBindings", BINDING, devicePath=device.actor):
        path = (row.get("sourceDevicePath") or {}).get("refPath")
        source: Any = unreal.find_object(None, path) if path else None
        bindings.append(
            {
                "source": mention(source) if unreal.SystemLibrary.is_valid(source) else None,
                "event": row["sourceEvent"],
                "target": device.mention,
                "function": row["targetFunction"],
            }
        )
    return bindings


def all_bindings(devices: Devices) -> list[Result]:
    bindings: list[Result] = []
    for device in devices.all():
        try:
            bindings += bindings_into(device)
        except Failure:
            if device.verse is None:
                raise  # Only for a Verse device may the toolset have nothing to say.
    return bindings


def list_events(args: Args, editor: Editor) -> Result:
    require_toolset("DeviceToolset", "Event binding")
    devices = Devices(args, editor)
    if "label" not in args:
        return {"bindings": all_bindings(devices)}
    device = devices.find(args["label"])
    ends = ends_of(device)
    own = [binding for binding in all_bindings(devices) if device.mention in (binding["source"], binding["target"])]
    return {
        "device": device.summary(),
        "events": ends["sourceEvents"],
        "functions": ends["targetFunctions"],
        "bindings": own,
    }


def set_bound(args: Args, step: Step, wanted: bool) -> Result:
    devices = Devices(args, step.editor)
    source, target = devices.find(args["label"]), devices.find(args["target"])
    event = choose_name(args["event"], ends_of(source)["sourceEvents"], "event", source.mention["label"])
    function = choose_name(args["function"], ends_of(target)["targetFunctions"], "function", target.mention["label"])
    binding = {"source": source.mention, "event": event, "target": target.mention, "function": function}

    def make(bound: bool) -> None:
        tool = "AddEventBinding" if bound else "RemoveEventBinding"
        call_tool("DeviceToolset", tool, (), **dict(zip(BINDING, (source.actor, event, target.actor, function))))

    before = binding in bindings_into(target)
    if before != wanted:
        step.on_failure(f"the binding of {event}", lambda: (binding in bindings_into(target)) == before or make(before))
        target.actor.modify()
        make(wanted)
        if (binding in bindings_into(target)) != wanted:
            raise not_taken(wanted, before)
        name = f"{source.mention['label']}.{event} → {function}"
        ends = {"label": source.mention["id"], "event": event, "function": function}
        step.record(target.mention["id"], name, before, wanted, target.mention["label"], binding=ends)
    return {"binding": binding, "bound": wanted, "changed": before != wanted}


@write
def bind_event(args: Args, step: Step) -> Result:
    return set_bound(args, step, True)


@write
def unbind_event(args: Args, step: Step) -> Result:
    return set_bound(args, step, False)
