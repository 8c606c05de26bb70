"""Looking over the island's devices: what is wrong, and what could be wired."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

import unreal

from listener.common.operation import Args, Editor, Result
from listener.common.step import Step
from listener.unreal.devices.catalog import mismatch, verse_type_of
from listener.unreal.devices.device import Device, Devices
from listener.unreal.devices.events import all_bindings
from listener.unreal.devices.fields import Spec
from listener.unreal.devices.option import range_problem
from listener.unreal.devices.verse import VerseField
from listener.unreal.devices.verse_values import TARGET, inner, is_wrapper, members_of, read_value, type_of
from listener.unreal.lookup import mention
from listener.unreal.toolsets import has_toolset
from listener.unreal.transaction import write

Leaf = tuple[str, Any, Spec]


def leaves(path: str, value: Any, spec: Spec) -> Iterator[Leaf]:
    if isinstance(value, unreal.Array) and len(value) > 0:
        for index, item in enumerate(value):
            yield from leaves(f"{path}[{index}]", item, inner(spec))
    elif "fields" in spec and isinstance(value, (unreal.Object, unreal.StructBase)):
        for name, member in members_of(value, spec).items():
            yield from leaves(f"{path}.{name}", value.get_editor_property(member["mangled"]), member)
    else:
        yield path, value, spec


def verse_leaves(device: Device) -> Iterator[Leaf]:
    for option in device.options():
        if isinstance(option, VerseField) and not option.is_text and not option.obstacle():
            yield from leaves(option.name, option.native(), option.spec)


def is_reference(value: Any, spec: Spec) -> bool:
    kind = type_of(spec).lstrip("[]?")
    return bool(spec.get("is_device")) or is_wrapper(value) or kind.endswith("_device") or kind == "creative_prop"


def once_had_target(wrapper: Any) -> bool:
    """A deleted target reads as None, but its path is still stored."""
    if not is_wrapper(wrapper) or not hasattr(unreal, "ToolsetLibrary"):
        return False
    stored = json.loads(unreal.ToolsetLibrary.get_object_properties(wrapper, [TARGET]) or "{}")
    return any(value not in (None, "", "None", {"refPath": ""}, {"refPath": "None"}) for value in stored.values())


def device_findings(device: Device) -> Iterator[tuple[str, str, str]]:
    for path, value, spec in verse_leaves(device):
        if type(value) in (int, float) and (problem := range_problem(value, spec)):
            yield "out_of_range", path, problem
        elif is_reference(value, spec) and read_value(value, spec) is None:
            if once_had_target(value):
                yield "dangling_reference", path, "its target has been deleted"
            elif not type_of(spec).startswith("?"):
                yield "unwired_reference", path, f"it refers to no {type_of(spec)}"
    for key in device.layout.keys:
        limits = device.layout.definition(key).range
        value = device.option(key).read() if limits else None
        if isinstance(value, (int, float)) and (problem := range_problem(value, limits)):
            yield "out_of_range", key, problem


def audit(args: Args, editor: Editor) -> Result:
    devices = Devices(args, editor)
    findings = [
        {"kind": kind, **device.mention, "option": path, "message": f"{device.mention['label']}, {path}: {problem}."}
        for device in devices.all()
        for kind, path, problem in device_findings(device)
    ]
    not_checked: list[str] = []
    if not has_toolset("DeviceToolset"):
        not_checked.append("Event bindings, and the ranges of Epic's options: these need Epic's DeviceToolset.")
    for binding in [] if not_checked else all_bindings(devices):
        if binding["source"] is None:
            where = f"{binding['target']['label']}, {binding['function']}"
            message = f"{where}: it is bound to a deleted device's {binding['event']}. Remove that by hand."
            findings.append({"kind": "dangling_binding", **binding["target"], "message": message})
    for label, actors in devices.actors.by_label.items():
        if len(actors) > 1:
            ids = [mention(actor)["id"] for actor in actors[:20]]
            findings.append(
                {
                    "kind": "duplicate_label",
                    "label": label,
                    "ids": ids,
                    "message": f"{len(actors)} actors are labelled {label}.",
                }
            )
    return {"devices": len(devices.all()), "findings": findings, "not_checked": not_checked}


def candidates_for(kind: str, device: Device, devices: Devices) -> list[unreal.Actor]:
    if kind == "creative_prop":
        return [
            actor for actor in devices.actors.all if isinstance(actor, unreal.BuildingProp) and not devices.of(actor)
        ]
    others = [other for other in devices.all() if other is not device]
    typed = [other.actor for other in others if other.summary()["type"] == kind]
    # A kind that we have no table for may be any device of a kind that we do not know either.
    return typed or [
        o.actor for o in others if not o.verse and not verse_type_of(o.actor) and not mismatch(kind, o.actor)
    ]


def words_of(name: str) -> list[str]:
    """In lower case and without a plural's s."""
    words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    return [word.casefold().removesuffix("s") for word in words]


def propose(path: str, spec: Spec, is_array: bool, device: Device, devices: Devices) -> Result:
    kind, wanted = type_of(spec).lstrip("[]?"), words_of(spec["name"])
    candidates = candidates_for(kind, device, devices)
    labels = [(words_of(actor.get_actor_label()), actor) for actor in candidates]
    alike = [actor for words, actor in labels if wanted and set(wanted) <= set(words)]
    exact = [actor for words, actor in labels if wanted and "".join(words) == "".join(wanted)]
    chosen, why = (alike, "their names and type match") if is_array else (exact or alike, "its name and type match")
    link = {**device.mention, "option": path}
    if chosen and (is_array or len(chosen) == 1):
        targets = sorted(map(mention, chosen), key=lambda target: target["label"])
        return {**link, "target": targets if is_array else targets[0], "why": why}
    return {**link, "type": kind, "candidates": [mention(actor) for actor in (chosen or candidates)[:10]]}


@write
def autowire(args: Args, step: Step) -> Result:
    devices = Devices(args, step.editor)
    links = [
        propose(path, spec, isinstance(value, unreal.Array), device, devices)
        for device in ([devices.find(args["label"])] if "label" in args else devices.all())
        for path, value, spec in verse_leaves(device)
        if is_reference(value, spec) and not read_value(value, spec)
    ]
    proposals = [link for link in links if "target" in link]
    for link in proposals if args.get("apply") else ():
        devices.find(link["id"]).set(link["option"], link["target"], step)
    return {
        "applied": bool(args.get("apply")),
        "proposals": proposals,
        "unresolved": [link for link in links if "target" not in link],
    }
