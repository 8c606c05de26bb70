"""Every link between devices, and every place where one could be made."""

from __future__ import annotations

import re
from typing import Any

import unreal

from listener.common.operation import Args, Editor, Failure, Result
from listener.unreal.devices.audit import is_reference, once_had_target, verse_leaves
from listener.unreal.devices.device import Device, Devices
from listener.unreal.devices.events import all_bindings, ends_of
from listener.unreal.devices.verse_values import read_value, type_of
from listener.unreal.toolsets import ENABLE, has_toolset


def references_of(device: Device) -> list[Result]:
    """An array of references is one, with many targets."""
    references: dict[str, Result] = {}
    for path, value, spec in verse_leaves(device):
        if not is_reference(value, spec):
            continue
        option, is_empty_array = re.sub(r"\[\d+\]$", "", path), isinstance(value, unreal.Array)
        is_array, kind = is_empty_array or option != path, type_of(spec)
        reference = references.setdefault(
            option, {"option": option, "type": kind.lstrip("[]?"), "is_array": is_array, "targets": []}
        )
        if is_empty_array:
            continue
        target = read_value(value, spec)
        if target or is_array:
            reference["targets"].append(target)
        if target is None and once_had_target(value):
            reference["problem"] = "dangling"
        elif target is None and not kind.startswith("?"):
            reference.setdefault("problem", "unwired")
    return list(references.values())


def ends_if_any(device: Device) -> Result:
    try:
        ends = ends_of(device)
    except Failure:
        return {"events": [], "functions": []}  # There is no toolset, or it has nothing to say of a Verse device.
    return {"events": ends["sourceEvents"], "functions": ends["targetFunctions"]}


def wiring(args: Args, editor: Editor) -> Result:
    devices = Devices(args, editor)
    ends: dict[Any, Result] = {}
    rows: list[Result] = []
    for device in devices.all():
        summary = device.summary()
        if summary["class"] not in ends:
            ends[summary["class"]] = ends_if_any(device)
        rows.append({**summary, "references": references_of(device) if device.verse else [], **ends[summary["class"]]})
    if has_toolset("DeviceToolset"):
        return {"devices": rows, "bindings": all_bindings(devices)}
    return {"devices": rows, "bindings": [], "note": f"Event bindings need Epic's DeviceToolset. {ENABLE}"}
