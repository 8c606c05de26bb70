"""The one way to a device's settings, for Epic's devices and Verse devices alike."""

from __future__ import annotations

import re
from typing import Any

import unreal

from listener.common.operation import Args, Editor, Failure, Result
from listener.common.step import Step
from listener.unreal.devices.catalog import is_device, verse_type_of
from listener.unreal.devices.epic import EpicOption, Layout
from listener.unreal.devices.fields import VerseClass, source_classes
from listener.unreal.devices.option import Option, descend
from listener.unreal.devices.verse import VerseField
from listener.unreal.lookup import Actors, mention
from listener.unreal.readiness import require_ready
from listener.unreal.values import choose_name, loosely


class Devices:
    """Serves one call, so what a class is like is worked out once however many devices it touches."""

    def __init__(self, args: Args, editor: Editor) -> None:
        require_ready(editor)
        self.actors = Actors()
        self.classes = source_classes(args, editor)
        self.layouts: dict[Any, Layout | None] = {}
        self.verse_classes: dict[Any, VerseClass] = {}
        self.opened: dict[Any, Device | None] = {}

    def of(self, actor: unreal.Actor) -> Device | None:
        if actor not in self.opened:
            kind = actor.get_class()
            if kind not in self.layouts:
                self.layouts[kind] = Layout(actor) if is_device(actor) else None
            layout = self.layouts[kind]
            self.opened[actor] = Device(actor, layout, self) if layout else None
        return self.opened[actor]

    def find(self, reference: str) -> Device:
        device = self.of(self.actors.find(reference))
        if device is None:
            raise Failure(
                "not_a_device", f"{reference} is not a device.", "set_device_property sets any actor's property."
            )
        return device

    def all(self) -> list[Device]:
        return [device for device in map(self.of, self.actors.all) if device]


class Device:
    def __init__(self, actor: unreal.Actor, layout: Layout, devices: Devices) -> None:
        self.actor, self.layout, self.mention = actor, layout, mention(actor)
        self.actors, self.classes = devices.actors, devices.classes
        self.verse: VerseClass | None = None
        self.script = script = actor.get_editor_property("Script") if layout.is_verse else None
        if script is not None:
            kind = script.get_class()
            if kind not in devices.verse_classes:
                devices.verse_classes[kind] = VerseClass(actor, script, devices.classes.get(kind.get_name()))
            self.verse = devices.verse_classes[kind]

    def summary(self) -> Result:
        if self.verse is None:
            return {
                **self.mention,
                "kind": "epic",
                "class": self.actor.get_class().get_name(),
                "type": verse_type_of(self.actor),
            }
        name = self.verse.script.get_class().get_name()
        return {**self.mention, "kind": "verse", "class": name, "type": name.rpartition("-")[2]}

    def option(self, name: str) -> Option:
        """By the name that the author sees. Most calls give the exact one, which needs no discovery."""
        verse, layout = self.verse, self.layout
        if verse is None and name in layout.definitions:
            return EpicOption(self.actor, layout.definitions[name], self.actors)
        fields = verse.specs if verse else {}
        if name not in fields and name not in layout.keys:
            listing = layout.listing or {}
            shown = [key for key, row in listing.items() if loosely(row.get("displayName", "")) == loosely(name)]
            name = (
                shown[0]
                if len(shown) == 1
                else choose_name(name, [*fields, *layout.keys], "option", self.mention["label"])
            )
        if verse and name in fields:
            return VerseField(self.actor, self.script, verse, fields[name], self.actors, self.classes)
        return EpicOption(self.actor, layout.definition(name), self.actors)

    def options(self) -> list[Option]:
        return [self.option(name) for name in [*(self.verse.specs if self.verse else ()), *self.layout.keys]]

    def locate(self, path: str) -> tuple[Option, list[str]]:
        """Splits `Waves[0].Seconds` into the option and the way into it."""
        if "." not in path and "[" not in path or path in self.layout.keys:
            return self.option(path), []
        name, *steps = re.findall(r"[^.\[\]]+", path) or [path]
        return self.option(name), steps

    def get(self, path: str) -> Result:
        option, steps = self.locate(path)
        described = option.describe()
        return (
            {**described, "name": path, "type": None, "value": descend(option.read(), steps)[0]} if steps else described
        )

    def set(self, path: str, value: Any, step: Step) -> Result:
        """Writes, reads back and records."""
        try:
            option, steps = self.locate(path)
            before = option.read()
            after = option.write(option.changed(before, steps, value), step)
        except Failure as failure:
            failure.backlot_error["message"] = f"{self.mention['label']}, {path}: {failure}"
            raise
        step.record(self.mention["id"], option.name, before, after, self.mention["label"], option=path)
        return {"label": self.mention["label"], "option": option.name, "value": after}
