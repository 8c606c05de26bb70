"""Telling whether a device that a call made has since become someone's work."""

from __future__ import annotations

from listener.common.operation import Args, Failure, Result
from listener.common.revert import is_alike, refuse_if_edited
from listener.common.step import Step
from listener.unreal.devices.device import Device, Devices
from listener.unreal.devices.events import all_bindings
from listener.unreal.devices.wiring import references_of
from listener.unreal.toolsets import has_toolset

DELETE_ANYWAY = "If it should go anyway, use delete_actors."


def values_of(device: Device) -> Result:
    rows = (option.describe() for option in device.options())
    return {row["name"]: row["value"] for row in rows if "value" in row and row["name"] != "LabelOverride"}


def record_options(device: Device | None, step: Step) -> None:
    """Adds them to the creation that was just recorded, since not every option has a known default."""
    if device:
        step.changes[-1]["options"] = values_of(device)


def refuse_if_configured(change: Args, device: Device) -> None:
    recorded = change.get("options", {})
    now = values_of(device)
    refuse_if_edited(change, now, {name: value for name, value in recorded.items() if name in now})
    for name in now.keys() - recorded.keys():
        if not is_alike(now[name], device.get(name).get("default")):
            message = f"{device.mention['label']}, {name}: it is not at a known default, so it may be someone's work."
            raise Failure("changed_since", message, DELETE_ANYWAY)


def refuse_if_linked(doomed: set[str], devices: Devices) -> None:
    """A link between one that goes and one that stays would be lost."""
    links = [
        (device.mention, target, reference["option"])
        for device in devices.all()
        if device.verse and device.mention["id"] not in doomed
        for reference in references_of(device)
        for target in reference["targets"]
    ]
    for binding in all_bindings(devices) if has_toolset("DeviceToolset") else ():
        links.append((binding["source"], binding["target"], binding["event"]))
    for source, target, name in links:
        if source and target and (source["id"] in doomed) != (target["id"] in doomed):
            raise Failure(
                "changed_since", f"{source['label']}, {name}: it is linked to {target['label']}.", DELETE_ANYWAY
            )
