"""JSON values as the engine's types, and back. A value's type is taken from the one that it replaces."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import unreal

from listener.common.operation import Failure
from listener.common.plain import to_plain
from listener.unreal.lookup import Actors, mention
from listener.unreal.toolsets import python_name

TRUTHS = {"true": True, "on": True, "yes": True, "1": True, "false": False, "off": False, "no": False, "0": False}
PLAIN_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
NUMBER = re.compile(r"\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*", re.IGNORECASE)


def invalid(value: object, wanted: str) -> Failure:
    return Failure("invalid_value", f"{json.dumps(value, ensure_ascii=False):.120} is not {wanted}.", f"Give {wanted}.")


@lru_cache(maxsize=4096)
def loosely(name: str) -> str:
    """The same whatever the letter case, spaces and underscores, and without a flag's leading b."""
    return re.sub(r"[\W_]+", "", re.sub(r"^b(?=[A-Z])", "", name)).casefold()


def choose_name(wanted: str, names: Iterable[str], noun: str, where: str) -> str:
    """Forgives case and spaces, unless that makes two names alike."""
    names = list(names)
    if wanted in names:
        return wanted
    key = loosely(wanted)
    matches = [name for name in names if loosely(name) == key]
    matches = matches or [name for name in names if ":" in name and loosely(name.rpartition(":")[2]) == key]
    if len(matches) > 1:
        raise Failure("ambiguous", f"{wanted!r} could be {' or '.join(map(repr, matches))}.", "Spell it exactly.")
    if matches:
        return matches[0]
    near = get_close_matches(wanted[:100], names, n=3, cutoff=0.5) or names[:12]
    raise Failure(
        "not_found", f"{where} has no {noun} {wanted!r:.100}.", f"Try {', '.join(map(repr, near)) or 'another'}."
    )


def to_bool(value: Any) -> bool:
    truth = value if isinstance(value, bool) else TRUTHS.get(str(value).strip().lower())
    if truth is None:
        raise invalid(value, "true or false")
    return truth


def to_float(value: Any) -> float:
    is_number = type(value) in (int, float) or (isinstance(value, str) and NUMBER.fullmatch(value))
    if not is_number or not math.isfinite(float(str(value))):
        raise invalid(value, "a number, with a point for decimals")
    return float(value)


def to_int(value: Any) -> int:
    number = to_float(value)
    # The editor would drop a fraction without a word.
    if not number.is_integer() or abs(number) >= 2**53:
        raise invalid(value, "a whole number")
    return int(number)


def to_text(value: Any) -> str:
    if not isinstance(value, (str, int, float)):
        raise invalid(value, "text")
    return value if isinstance(value, str) else json.dumps(value)


CONVERTERS: dict[type, Callable[[Any], Any]] = {bool: to_bool, int: to_int, float: to_float, str: to_text}


def decoded(value: Any) -> Any:
    """Clients send lists and objects as JSON text."""
    try:
        return (
            json.loads(value)
            if isinstance(value, str) and value.strip()[:1] in ("[", "{") or value == "null"
            else value
        )
    except ValueError:
        return value


def enum_label(member: unreal.EnumBase) -> str:
    return str(member.get_display_name()) if hasattr(member, "get_display_name") else member.name


def to_enum(value: Any, current: unreal.EnumBase) -> unreal.EnumBase:
    members = list(type(current))
    for spelling in (enum_label, lambda member: member.name):
        for member in members:
            if loosely(spelling(member)) == loosely(str(value)):
                return member
    raise invalid(value, "one of " + ", ".join(map(enum_label, members)))


def struct_members(struct: unreal.StructBase) -> dict[str, str]:
    """Each member's name as it is shown, and the property that holds it. Python lists them nowhere but in its text."""
    members: dict[str, str] = {}
    for name in re.findall(r"[(,](\w+)=", struct.export_text()):
        held = next((spelling for spelling in (name, python_name(name)) if has_property(struct, spelling)), None)
        if held:
            members[name[19:] if name.startswith("__verse_0x") else name] = held
    return members


def has_property(owner: Any, name: str) -> bool:
    try:
        owner.get_editor_property(name)
    except Exception:
        return False
    return True


def by_member(value: Any, names: list[str]) -> dict[str, Any]:
    value = decoded(value)
    if isinstance(value, list) and len(value) == len(names):
        return dict(zip(names, value))
    if not isinstance(value, dict):
        raise invalid(value, "an object with " + ", ".join(names))
    return {choose_name(key, names, "member", "It"): item for key, item in value.items()}


def type_name(value: Any) -> str:
    if isinstance(value, (unreal.Text, unreal.Name)):
        return "string"
    kinds = ((unreal.EnumBase, "enum"), (unreal.StructBase, "struct"), (unreal.Array, "array"))
    return PLAIN_TYPES.get(type(value)) or next((name for kind, name in kinds if isinstance(value, kind)), "object")


def to_json(value: Any) -> Any:
    if type(value) is float:
        return float(f"{value:.7g}") if abs(value) < 1e6 else value  # Most are 32-bit, whose tail is noise.
    if type(value) in PLAIN_TYPES:
        return value
    if isinstance(value, unreal.EnumBase):
        return enum_label(value)
    if isinstance(value, unreal.Actor):
        return mention(value)
    if isinstance(value, unreal.Array):
        return [to_json(item) for item in value]
    if isinstance(value, unreal.StructBase) and not isinstance(value, (unreal.Vector, unreal.Rotator)):
        return {name: to_json(value.get_editor_property(held)) for name, held in struct_members(value).items()}
    return to_plain(value)


def new_item(array: unreal.Array[Any]) -> Any:
    longer = array.copy()
    longer.resize(len(array) + 1)
    item = longer[len(array)]
    return item.copy() if isinstance(item, unreal.StructBase) else item  # A view would not outlive its array.


def to_engine(value: Any, current: Any, actors: Actors) -> Any:
    convert = CONVERTERS.get(type(current))
    if convert:
        return convert(value)
    if isinstance(current, (unreal.Text, unreal.Name)):
        return to_text(value)
    if isinstance(current, unreal.EnumBase):
        return to_enum(value, current)
    if isinstance(current, unreal.StructBase):
        struct, members = current.copy(), struct_members(current)
        # A Color's members are in the order blue, green, red, which nobody means by a list.
        order = sorted(members, key="RGBA".find) if set(members) == set("RGBA") else list(members)
        for name, item in by_member(value, order).items():
            struct.set_editor_property(
                members[name], to_engine(item, struct.get_editor_property(members[name]), actors)
            )
        return struct
    value = decoded(value)
    if isinstance(current, unreal.Array):
        if not isinstance(value, list):
            raise invalid(value, "a list")
        template = current[0] if len(current) else new_item(current)
        return [to_engine(item, template, actors) for item in value]
    return None if value is None else to_object(value, actors)


def to_object(value: Any, actors: Actors) -> unreal.Object:
    if not (isinstance(value, str) and value.startswith("/") and ":" not in value):
        return actors.find(value)
    asset = unreal.load_object(None, value) if "." in value else unreal.load_asset(value)
    if asset is None:
        raise Failure("not_found", f"There is no asset at {value:.200}.", "find_asset searches the project.")
    return asset
