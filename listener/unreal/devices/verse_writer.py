"""Writing what a Verse field holds."""

from __future__ import annotations

from typing import Any, NamedTuple

import unreal

from listener.common.operation import Failure
from listener.common.step import Step
from listener.unreal.devices.array_items import kept_indexes
from listener.unreal.devices.catalog import is_verse_device, refuse_mismatch
from listener.unreal.devices.fields import Spec
from listener.unreal.devices.option import check_range
from listener.unreal.devices.verse_values import (
    ASSET,
    ASSET_TYPES,
    NESTED_STRING,
    SCALARS,
    TARGET,
    has_hidden_members,
    inner,
    is_wrapper,
    members_of,
    read_value,
    type_of,
)
from listener.unreal.lookup import Actors, project_mount
from listener.unreal.values import (
    CONVERTERS,
    by_member,
    decoded,
    has_property,
    invalid,
    to_enum,
    to_object,
)

WRAPPER_HOMES = (
    "/CreativeCoreDevices/_Verse.",
    "/VerseDevices/_Verse/VNI/VerseDevices.Devices_",
    "/VerseEngine/_Verse/VNI/VerseAssets.Assets_",
)
NOT_BUILT = "The source has changed since the last build. Use verse_build_trigger."
SET_ONCE = "Give it a default in Verse, or set it once by hand."


class Part(NamedTuple):
    """A change to one member or item, which leaves the others untouched."""

    key: str
    value: Any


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
        if isinstance(value, Part):
            return self.build_part(value, current, spec)
        built = type(current) if type(current) in SCALARS.values() else None
        scalar = SCALARS.get(kind, built)
        if built not in (None, scalar):
            raise Failure("not_built", NOT_BUILT, "Or set it by hand.")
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
        value = decoded(value)
        is_compound = isinstance(value, list) or (
            isinstance(value, dict) and not {"id", "label", "refPath"} & set(value)
        )
        if "values" in spec or (current is None and is_compound and "fields" not in spec):
            raise Failure("read_only", f"Python cannot make a new {kind}.", SET_ONCE)
        return self.build_object(value, current, spec)

    def build_part(self, part: Part, current: Any, spec: Spec) -> Any:
        if isinstance(current, unreal.Array):
            if part.key.isdecimal() and int(part.key) < len(current):
                items, index = list(current.copy()), int(part.key)
                items[index] = self.build(part.value, items[index], inner(spec))
                return items
        elif "fields" in spec or isinstance(current, unreal.StructBase):
            return self.build({part.key: part.value}, current, spec)
        raise Failure("not_found", f"It has nothing at {part.key!r}.", "device_deep_options lists every path.")

    def build_array(self, value: Any, current: unreal.Array[Any], item: Spec) -> list[Any]:
        if not isinstance(value, list):
            raise invalid(value, "a list")
        held, slots = list(current.copy()), current.copy()
        if held and isinstance(held[0], unreal.Object) and type_of(item) == "unknown":
            item = {**item, "class_path": held[0].get_class().get_path_name()}
        # A reference can reuse its slot. Any other item starts afresh, or it would inherit from the one that was there.
        if held and ("fields" in item or isinstance(held[0], unreal.StructBase)):
            slots.resize(0)
        slots.resize(len(value))
        is_delicate = any(has_hidden_members(one, item) for one in held)
        kept = kept_indexes(value, [read_value(one, item) for one in held]) if is_delicate else [None] * len(value)
        return [
            self.build(given, slot, item) if index is None else held[index]
            for given, slot, index in zip(value, slots, kept)
        ]

    def fill(self, owner: Any, value: Any, spec: Spec) -> Any:
        members = members_of(owner, spec)
        names = [field["name"] for field in spec["fields"]] if "fields" in spec else list(members)
        for name, item in by_member(value, names).items():
            if name not in members:
                raise Failure("read_only", f"{name}: {NESTED_STRING}", "Build Verse, or set it by hand.")
            self.set_member(owner, members[name], item)
        return owner

    def build_object(self, value: Any, current: Any, spec: Spec) -> Any:
        kind = type_of(spec)
        if "fields" in spec:
            return self.fill(current or self.new_object(spec, None), value, spec)
        is_asset = kind in ASSET_TYPES or (current is not None and has_property(current, ASSET))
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
        # A deleted target reads as None too, but its path is still stored.
        if before != target or target is None:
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
        kind, mount = type_of(spec), project_mount(self.step.editor)
        paths = [spec["class_path"]] if "class_path" in spec else []
        # Two modules may each have a class of this name.
        names = [field["name"] for field in spec.get("fields", ())]
        paths += [
            f"{mount}/_Verse.{asset}"
            for asset, entry in self.classes.items()
            if entry["name"] == kind and [field["name"] for field in entry["fields"]] == names
        ]
        if isinstance(target, unreal.Actor):
            paths.append(f"/{target.get_class().get_path_name().split('/')[1]}/_Verse.{kind}")
        for path in [*paths, *(home + kind for home in WRAPPER_HOMES)]:
            found = unreal.find_object(None, path) or unreal.load_object(None, path)
            if found is not None:
                self.step.on_failure("a new object", lambda: None)
                # With any other outer it is lost when the level is next loaded.
                return unreal.new_object(found, self.script)
        raise Failure(
            "not_found",
            f"Python cannot make a new {kind}.",
            "If it is a class, build Verse. A struct must be set once by hand.",
        )
