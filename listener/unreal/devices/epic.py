"""The options of Epic's own devices."""

from __future__ import annotations

import contextlib
import math
from functools import cached_property
from typing import Any

import unreal

from listener.common.operation import Failure
from listener.common.step import Step
from listener.unreal.devices.catalog import is_verse_device
from listener.unreal.devices.option import Facts, Option, check_range, not_taken
from listener.unreal.lookup import Actors
from listener.unreal.toolsets import call_tool, has_toolset, python_name
from listener.unreal.values import NUMBER, enum_label, has_property, invalid, to_engine, to_json, to_text, type_name

LISTED = (
    *("name", "displayName", "description", "currentValue", "allowedValues", "label", "value"),
    *("minValue", "maxValue", "maxLength", "bIsActive"),
)
IS_EVENT = "It is an event or a function. Use device_bind_event."
IS_HIDDEN = "UEFN's interface hides it, and changing it would block publishing."
OUT_OF_REACH = (
    "Python cannot write it, and Epic's SetClassicDeviceOption (UEFN 43 or later, with toolsets) is not here."
)


def listed_options(actor: unreal.Actor) -> dict[str, Facts] | None:
    """What the Details panel offers, by key. None where this editor cannot say."""
    if not has_toolset("DeviceToolset"):
        return None
    try:
        return {
            row["name"]: row for row in call_tool("DeviceToolset", "ListClassicDeviceOptions", LISTED, devicePath=actor)
        }
    except Failure:
        return None


def parsed(text: str) -> Any:
    """An option's stored text as the JSON value that it stands for."""
    if NUMBER.fullmatch(text):
        return float(text) if "." in text else int(float(text))
    return {"True": True, "False": False}.get(text, text)


class Definition:
    """What one option is like on every device of a class."""

    def __init__(self, actor: unreal.Actor, key: str, listing: dict[str, Facts] | None) -> None:
        self.key, self.listed = key, (listing or {}).get(key, {})
        self.property = next((name for name in (key, python_name(key)) if has_property(actor, name)), None)
        sample = actor.get_editor_property(self.property) if self.property else None
        self.is_event = type(sample).__name__.startswith("GameplayEvent") or "GameplayEvent" in repr(sample)
        self.allowed = {row["value"]: row["label"] for row in self.listed.get("allowedValues", ())}
        self.range = {
            side: float(text)
            for side in ("min", "max")
            if NUMBER.fullmatch(text := self.listed.get(side + "Value", ""))
        }
        if self.is_event or (listing is not None and not self.listed):
            self.read_only = IS_EVENT if self.is_event else IS_HIDDEN
        else:
            self.read_only = None if self.property or self.listed else OUT_OF_REACH

    def check(self, value: Any) -> None:
        if type(value) in (int, float):
            check_range(value, self.range)
            choices = [parsed(text) for text in self.allowed]
            if choices and not self.range and value not in choices:
                raise invalid(value, "one of " + ", ".join(map(str, choices)))
        elif isinstance(value, str) and 0 < self.listed.get("maxLength", 0) < len(value):
            raise invalid(value, f"text of at most {self.listed['maxLength']} characters")


class Layout:
    """The options of a class of device, worked out from one of them."""

    def __init__(self, actor: Any) -> None:
        self.actor = actor
        self.keys = [str(key) for key in actor.get_user_option_values()]
        self.definitions: dict[str, Definition] = {}
        self.is_verse = is_verse_device(actor)

    @cached_property
    def listing(self) -> dict[str, Facts] | None:
        return listed_options(self.actor)

    def definition(self, key: str) -> Definition:
        if key not in self.definitions:
            self.definitions[key] = Definition(self.actor, key, self.listing)
        return self.definitions[key]


class EpicOption(Option):
    def __init__(self, actor: Any, definition: Definition, actors: Actors) -> None:
        self.actor, self.definition, self.actors = actor, definition, actors
        self.name = definition.key
        self.native = actor.get_editor_property(definition.property) if definition.property else None

    def stored_text(self) -> str:
        return str(self.actor.get_user_option_values()[self.name])

    def read(self) -> Any:
        return to_json(self.native) if self.definition.property else parsed(self.stored_text())

    def facts(self) -> Facts:
        definition, listed = self.definition, self.definition.listed
        if definition.is_event:
            return {"type": "event", "unreadable": True, "read_only": IS_EVENT}
        value = self.native if definition.property else self.read()
        facts: Facts = {"type": type_name(value), **definition.range}
        if isinstance(value, unreal.EnumBase):
            facts["values"] = [enum_label(member) for member in type(value)]
        elif definition.allowed and not isinstance(value, bool):
            facts["values"] = [parsed(text) for text in definition.allowed]
        if definition.property and self.name != "LabelOverride":
            with contextlib.suppress(Exception):
                defaults = unreal.get_default_object(self.actor.get_class())
                facts["default"] = to_json(defaults.get_editor_property(definition.property))
        known = {
            "shown_as": listed.get("displayName"),
            "tooltip": listed.get("description"),
            "read_only": definition.read_only,
        }
        inactive = {"active": False} if listed.get("bIsActive") is False else {}
        return {**facts, **{key: text for key, text in known.items() if text and text != self.name}, **inactive}

    def write(self, value: Any, step: Step) -> Any:
        definition, actor, held = self.definition, self.actor, self.definition.property
        if definition.read_only:
            code = "blocks_publishing" if definition.read_only == IS_HIDDEN else "read_only"
            raise Failure(code, definition.read_only, "device_list_options shows what can be set.")
        if held is None:
            return self.write_through_toolset(value, step)
        before = self.native
        new = to_engine(value, before, self.actors)
        definition.check(new)
        if isinstance(before, unreal.StructBase):
            before = before.copy()  # The editor hands out a view of its own.
        step.on_failure(self.name, lambda: actor.set_editor_property(held, before))
        # This records the change for undo and marks the actor for saving.
        actor.set_editor_property(held, new)
        after = self.native = actor.get_editor_property(held)
        if after != new and not is_same(to_json(after), to_json(new)):
            raise not_taken(value, to_json(after))
        return to_json(after)

    def write_through_toolset(self, value: Any, step: Step) -> Any:
        before = self.stored_text()
        by_label = {label.casefold(): text for text, label in self.definition.allowed.items()}
        new = parsed(by_label[value.casefold()]) if isinstance(value, str) and value.casefold() in by_label else value
        new = to_engine(new, parsed(before), self.actors)
        self.definition.check(new)

        def set_text(text: str) -> None:
            call_tool(
                "DeviceToolset", "SetClassicDeviceOption", devicePath=self.actor, optionName=self.name, value=text
            )

        step.on_failure(self.name, lambda: self.stored_text() == before or set_text(before))
        set_text(str(new) if isinstance(new, bool) else to_text(new))
        after = self.read()
        if not is_same(after, parsed(new) if isinstance(new, str) else new):
            raise not_taken(value, after)
        return after


def is_same(held: Any, wanted: Any) -> bool:
    both_numbers = type(held) in (int, float) and type(wanted) in (int, float)
    return math.isclose(held, wanted, rel_tol=1e-6, abs_tol=1e-6) if both_numbers else held == wanted
