"""Reading and writing what a Verse field holds."""

from __future__ import annotations

from typing import Any

import unreal

from listener.common.operation import Failure
from listener.common.step import Step
from listener.unreal.devices.catalog import is_verse_device, refuse_mismatch
from listener.unreal.devices.fields import Spec
from listener.unreal.devices.option import check_range
from listener.unreal.lookup import Actors, editor_world, mention
from listener.unreal.values import (
    CONVERTERS,
    by_member,
    decoded,
    has_property,
    invalid,
    loosely,
    struct_members,
    to_enum,
    to_json,
    to_object,
)

SCALARS = {"int": int, "float": float, "logic": bool}
TARGET, ASSET = "SavedActor", "AssetForEditor"
WRAPPER_HOMES = ("/CreativeCoreDevices/_Verse.", "/VerseDevices/_Verse/VNI/VerseDevices.Devices_")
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
        if "fields" not in spec:
            return None  # A reference to another Verse device holds a placeholder until it is wired.
    elif not isinstance(value, unreal.StructBase):
        return value
    return {name: read_value(value.get_editor_property(m["mangled"]), m) for name, m in members_of(value, spec).items()}


class Writer:
    """Builds a field's new value. Objects that the field already holds are changed in place, under the step."""

    def __init__(
        self, actor: unreal.Actor, script: unreal.Object, actors: Actors, classes: dict[str, Spec], step: Step
    ) -> None:
        self.actor, self.script, self.actors, self.classes, self.step = actor, script, actors, classes, step

    def assign(self, owner: Any, name: str, value: Any, before: Any) -> None:
        before = before.copy() if isinstance(before, (unreal.StructBase, unreal.Array)) else before
        self.step.on_failure(name[19:] or name, lambda: owner.set_editor_property(name, before))
        # A Verse object notices no write by itself: without these it is neither saved nor undone.
        self.actor.modify()
        self.script.modify()
        if owner is not self.script:
            owner.modify()
        owner.set_editor_property(name, value)

    def set_member(self, owner: Any, spec: Spec, value: Any) -> None:
        before = owner.get_editor_property(spec["mangled"])
        new = self.build(value, before, spec)
        if isinstance(owner, unreal.StructBase):
            owner.set_editor_property(spec["mangled"], new)
        elif new is not before or not isinstance(new, unreal.Object):
            self.assign(owner, spec["mangled"], new, before)

    def build(self, value: Any, current: Any, spec: Spec) -> Any:
        kind = type_of(spec)
        if kind.startswith("?"):
            return None if decoded(value) is None else self.build(value, current, inner(spec))
        scalar = SCALARS.get(kind) or (type(current) if type(current) in SCALARS.values() else None)
        if scalar:
            number = CONVERTERS[scalar](value)
            check_range(number, spec if scalar is not bool else {})
            return number
        if isinstance(current, unreal.EnumBase):
            return to_enum(value, current)
        if isinstance(current, unreal.Array):
            return self.build_array(decoded(value), current, inner(spec))
        if isinstance(current, unreal.StructBase):
            return self.fill(current.copy(), value, spec)
        if "values" in spec:
            message = "Python cannot make a value for an optional enum that has none."
            raise Failure("read_only", message, "Give it a default in Verse, or set it once by hand.")
        return self.build_object(decoded(value), current, spec)

    def build_array(self, value: Any, current: unreal.Array[Any], item: Spec) -> list[Any]:
        if not isinstance(value, list):
            raise invalid(value, "a list")
        slots = current.copy()
        slots.resize(len(value))
        return [self.build(given, slot, item) for given, slot in zip(value, slots)]

    def fill(self, owner: Any, value: Any, spec: Spec) -> Any:
        members = members_of(owner, spec)
        for name, item in by_member(value, list(members)).items():
            self.set_member(owner, members[name], item)
        return owner

    def build_object(self, value: Any, current: Any, spec: Spec) -> Any:
        kind = type_of(spec)
        if "fields" in spec:
            return self.fill(current or self.new_object(spec, None), value, spec)
        is_asset = kind in ("creative_prop_asset", "texture") or (current is not None and has_property(current, ASSET))
        target: Any = None if value is None else to_object(value, self.actors) if is_asset else self.actors.find(value)
        wants_script = spec.get("is_device") or (current is not None and not is_asset and not is_wrapper(current))
        if wants_script or (
            current is None
            and kind not in ("creative_device_base", "creative_prop")
            and target
            and not is_asset
            and is_verse_device(target)
        ):
            return self.script_of(target, kind)
        if target is not None and not is_asset:
            refuse_mismatch(kind if kind != "unknown" or current is None else current.get_class().get_name(), target)
        wrapper, held = current or self.new_object(spec, target), ASSET if is_asset else TARGET
        before = wrapper.get_editor_property(held)
        if before != target:
            self.assign(wrapper, held, target, before)
        return wrapper

    def script_of(self, target: unreal.Actor | None, kind: str) -> unreal.Object:
        if target is None:
            raise Failure("invalid_value", "Only an optional field can be without a device.", "Name a Verse device.")
        if not is_verse_device(target):
            raise Failure(
                "wrong_type", f"It takes a {kind}, and {target.get_actor_label()} is none.", f"Name a {kind}."
            )
        return target.get_editor_property("Script")

    def new_object(self, spec: Spec, target: Any) -> unreal.Object:
        kind, mount = type_of(spec), "/" + editor_world().get_path_name().split("/")[1]
        paths = [spec["class_path"]] if "class_path" in spec else []
        paths += [f"{mount}/_Verse.{asset}" for asset, entry in self.classes.items() if entry["name"] == kind]
        if isinstance(target, unreal.Actor):
            paths.append(f"/{target.get_class().get_path_name().split('/')[1]}/_Verse.{kind}")
        for path in [*paths, *(home + kind for home in WRAPPER_HOMES)]:
            found = unreal.find_object(None, path) or unreal.load_object(None, path)
            if found is not None:
                self.step.on_failure("a new object", lambda: None)
                # With any other outer it is lost when the level is next loaded.
                return unreal.new_object(found, self.script)
        raise Failure(
            "not_found", f"The editor has no class for {kind}.", "Build Verse, or add one item by hand first."
        )
