"""A device's options with each member and item as a row of its own."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import unreal

from listener.common.operation import Args, Editor, Result
from listener.unreal.devices.audit import is_reference
from listener.unreal.devices.device import Device, Devices
from listener.unreal.devices.epic import EpicOption
from listener.unreal.devices.fields import Spec
from listener.unreal.devices.verse import VerseField, member_specs, source_facts
from listener.unreal.devices.verse_values import ASSET_TYPES, NESTED_STRING, SCALARS, inner, type_of
from listener.unreal.lookup import is_mention
from listener.unreal.placement import describe
from listener.unreal.values import enum_label, new_item, struct_members, to_json, type_name


def item_facts(value: Any, spec: Spec) -> Result:
    """An empty object makes a struct or class with its defaults."""
    is_compound = isinstance(value, list) and spec and not is_reference(None, spec) and not is_plain(spec)
    return {"new_item": {}} if is_compound else {}


def is_plain(spec: Spec) -> bool:
    return "values" in spec or type_of(spec).lstrip("[]?") in (*SCALARS, "string", "unknown", *ASSET_TYPES)


def verse_rows(path: str, value: Any, spec: Spec) -> Iterator[Result]:
    if isinstance(value, list):
        # An item's default is not its array's.
        item_spec = {**inner(spec), "default": None} if spec else {}
        parts = [(f"{path}[{index}]", item, item_spec) for index, item in enumerate(value)]
    else:
        members = member_specs(spec) if spec else {}
        items = value.items() if isinstance(value, dict) and not is_mention(value) else ()
        parts = [(f"{path}.{name}", item, members.get(name, {})) for name, item in items]
        for name in [name for name in members if "fields" in spec and isinstance(value, dict) and name not in value]:
            yield {"name": f"{path}.{name}", "type": members[name]["type"], "read_only": NESTED_STRING}
    for name, item, part in parts:
        facts = source_facts(part) if part else {}
        yield {
            "name": name,
            **facts,
            "type": type_of(part) if part else type_name(item),
            "value": item,
            **item_facts(item, part),
        }
        yield from verse_rows(name, item, part)


def native_facts(native: Any) -> Result:
    if isinstance(native, unreal.EnumBase):
        return {"values": [enum_label(member) for member in type(native)]}
    return {"new_item": to_json(new_item(native))} if isinstance(native, unreal.Array) else {}


def epic_rows(path: str, native: Any) -> Iterator[Result]:
    parts: list[tuple[str, Any]] = []
    if isinstance(native, (unreal.Vector, unreal.Rotator)):
        parts = [(f"{path}.{name}", part) for name, part in to_json(native).items()]
    elif isinstance(native, unreal.StructBase):
        parts = [(f"{path}.{name}", native.get_editor_property(held)) for name, held in struct_members(native).items()]
    elif isinstance(native, unreal.Array):
        parts = [(f"{path}[{index}]", item) for index, item in enumerate(native)]
    for name, part in parts:
        yield {"name": name, "type": type_name(part), "value": to_json(part), **native_facts(part)}
        yield from epic_rows(name, part)


def option_rows(device: Device) -> Iterator[Result]:
    for option in device.options():
        described = option.describe()
        if "default" in described and "value" in described:
            described["is_default"] = described["default"] == described["value"]
        if isinstance(option, VerseField):
            yield {**described, "mangled": option.spec["mangled"], **item_facts(described.get("value"), option.spec)}
            yield from verse_rows(option.name, described.get("value"), option.spec)
        elif isinstance(option, EpicOption) and "value" in described:
            yield {**native_facts(option.native), **described}
            yield from epic_rows(option.name, option.native)
        else:
            yield described


def deep_options(args: Args, editor: Editor) -> Result:
    device = Devices(args, editor).find(args["label"])
    return {"device": device.summary(), "options": list(option_rows(device))}


def inspect(args: Args, editor: Editor) -> Result:
    devices = Devices(args, editor)
    rows: list[Result] = []
    for actor in [actor for one in args["ids"] for actor in devices.actors.identified(one) or ()]:
        device = devices.of(actor)
        options = {**device.summary(), "options": list(option_rows(device))} if device else {}
        rows.append({**describe(actor, args.get("space")), **options})
    return {"actors": rows}
