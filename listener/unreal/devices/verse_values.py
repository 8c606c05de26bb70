"""Reading what a Verse field holds."""

from __future__ import annotations

import re
from typing import Any

import unreal

from listener.unreal.devices.fields import Spec
from listener.unreal.lookup import mention
from listener.unreal.values import has_property, loosely, struct_members, to_json

SCALARS = {"int": int, "float": float, "logic": bool}
ASSET_TYPES = ("creative_prop_asset", "texture")
TARGET, ASSET = "SavedActor", "AssetForEditor"
NESTED_STRING = "Python cannot reach a string inside a struct or class, nor a member that is not built yet."
UNKNOWN: Spec = {"type": "unknown"}


def type_of(spec: Spec) -> str:
    return spec.get("plain_type") or spec["type"]


def inner(spec: Spec) -> Spec:
    """What an array or an optional holds."""
    kind = type_of(spec)
    return {**spec, "plain_type": kind.removeprefix("[]") if kind.startswith("[]") else kind.removeprefix("?")}


def members_of(value: Any, spec: Spec) -> dict[str, Spec]:
    """Those that Python can reach, which leaves out strings."""
    if "fields" in spec:
        return {field["name"]: field for field in spec["fields"] if has_property(value, field["mangled"])}
    held = struct_members(value) if isinstance(value, unreal.StructBase) else {}
    return {name: {**UNKNOWN, "name": name, "mangled": mangled} for name, mangled in held.items()}


def has_hidden_members(value: Any, spec: Spec) -> bool:
    if isinstance(value, unreal.Array):
        return any(has_hidden_members(item, spec) for item in value)
    if "fields" not in spec:
        names = re.findall(r"(__verse_0x\w+)=", value.export_text()) if isinstance(value, unreal.StructBase) else ()
        return not all(has_property(value, name) for name in names)
    members = members_of(value, spec).values()
    return value is not None and (
        len(members) < len(spec["fields"])
        or any(has_hidden_members(value.get_editor_property(member["mangled"]), member) for member in members)
    )


def is_script(value: unreal.Object) -> bool:
    outer = value.get_outer()
    return isinstance(outer, unreal.Actor) and outer.get_editor_property("Script") == value


def is_wrapper(value: Any) -> bool:
    return isinstance(value, unreal.Object) and has_property(value, TARGET)


def read_value(value: Any, spec: Spec) -> Any:
    if type(value) in SCALARS.values():
        return value
    if isinstance(value, unreal.EnumBase):
        return next((name for name in spec.get("values", ()) if loosely(name) == loosely(value.name)), to_json(value))
    if isinstance(value, unreal.Array):
        return [read_value(item, spec) for item in value]
    if isinstance(value, unreal.Object):
        if not unreal.SystemLibrary.is_valid(value):
            return None
        if is_script(value):
            return mention(value.get_outer())
        for held in (TARGET, ASSET):
            if has_property(value, held):
                target = value.get_editor_property(held)
                return to_json(target) if unreal.SystemLibrary.is_valid(target) else None
        if spec.get("is_device"):
            return None  # A reference to another Verse device holds a placeholder until it is wired.
        if "fields" not in spec:
            return {"class": value.get_class().get_name(), "unreadable": "Its Verse source was not found."}
    elif not isinstance(value, unreal.StructBase):
        return value
    return {name: read_value(value.get_editor_property(m["mangled"]), m) for name, m in members_of(value, spec).items()}
