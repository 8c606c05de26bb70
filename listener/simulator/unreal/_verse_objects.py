"""Verse's classes as the editor holds them: scripts, wrappers and the actor that hosts a script."""

from __future__ import annotations

import zlib
from typing import Any

from unreal._containers import ArrayOf, OptionOf, StructOf
from unreal._device_catalog import DEVICES, UNPLACEABLE_WRAPPERS, VERSE_HOST
from unreal._devices import BuildingProp, define_device
from unreal._engine import engine
from unreal._kinds import FLAG, INTEGER, REAL, Choice, Kind, Property, String
from unreal._objects import READ_ONLY, Class, Object, Reference, define_class, find, native_class
from verse.model import Definition, Field, Type

VNI = "/VerseDevices/_Verse/VNI/VerseDevices.Devices_"
SAVED_ACTOR = Property("SavedActor", Reference("/Script/Engine.Actor"))
ASSET = Property("AssetForEditor", Reference("/Script/CoreUObject.Object"))
SCRIPT = Property("Script", Reference("/Script/CoreUObject.Object"), refusal=READ_ONLY)

# The classes of the last build that succeeded, by path.
built: dict[str, Class] = {}
# An enum keeps its Python type from one build to the next, unless its members change.
choices: dict[tuple[str, ...], Choice] = {}


def mangle(name: str) -> str:
    if name.startswith(("RetVal", "_RetVal", "_Self", "$TEMP", "__verse_0x")):
        return name
    return f"__verse_0x{zlib.crc32(name.encode('utf-32-le')).to_bytes(4, 'little').hex().upper()}_{name}"


class VerseObject(Object):
    _module = "Solaris"

    def _before_edit(self) -> None:
        """A write alone is neither saved nor undone: that takes modify()."""

    def _is_saved(self) -> bool:
        is_script = self._outer is not None and self._outer._state.get(SCRIPT.name) == self._path
        return is_script or isinstance(self._outer, VerseObject)

    def _restore(self, state: dict[str, Any]) -> None:
        super()._restore(state)
        self._follow_class()

    def _follow_class(self) -> None:
        """Drops the values of fields that were renamed or retyped, and gives new fields their sub-objects."""
        if self._type()._path not in built or self._is_placeholder():
            return
        fields = self._type()._properties
        before, types = self._state.get("types", {}), {name: field.kind.label for name, field in fields.items()}
        kept = {name: value for name, value in self._state.items() if name in types and before.get(name) == types[name]}
        self._state = {**kept, "types": types}
        for name, field in fields.items():
            if isinstance(field.kind, Instance) and name not in kept:
                # A field's own sub-object is named after it.
                self._state[name] = field.kind.instantiate(field.default, self, name)
            elif field.kind.holds_objects and name not in kept:
                self._state[name] = field.kind.instantiate(field.default, self)

    def _is_placeholder(self) -> bool:
        """A field for another Verse device holds an instance of its own until it is wired."""
        return isinstance(self._outer, VerseObject) and self._type()._is_a(CREATIVE_DEVICE)


class ScriptDevice(BuildingProp):
    _module = "VerseDevices"
    _editor_properties = (SCRIPT,)

    def _script(self) -> VerseObject | None:
        return find(self._state.get(SCRIPT.name))


class Instance(Reference):
    holds_objects = True

    def instantiate(self, default: Any, outer: Any, object_name: str = "") -> Any:
        if default is None:
            return None
        made = new_verse_object(find(self.class_path), outer, object_name)
        for name, value in default.items():
            if name in made._type()._properties and not made._is_placeholder():
                made._state[name] = made._type()._properties[name].kind.instantiate(value, made)
        return made._path


class Unreachable(String):
    """Python has no conversion for it. A toolset's JSON does, for a string."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.label = label

    def load(self, stored: Any) -> Any:
        raise TypeError(f"PythonizeProperty: Cannot pythonize '{self.label}': conversion not implemented")

    def store(self, value: Any) -> Any:
        raise TypeError(f"NativizeProperty: Cannot nativize '{type(value).__name__}' as '{self.label}'")

    def from_json(self, value: Any, current: Any) -> Any:
        return value if isinstance(value, str) and self is PLAIN["string"] else self.store(value)

    def schema(self) -> dict[str, Any]:
        return {"type": "string" if self is PLAIN["string"] else "object"}


PLAIN: dict[str, Kind] = {"int": INTEGER, "float": REAL, "logic": FLAG, "string": Unreachable("VerseStringProperty")}


def new_verse_object(kind: Class, outer: Object, name: str = "") -> VerseObject:
    made: VerseObject = kind._new(outer, name)
    made._follow_class()
    return made


def class_path(definition: Definition) -> str:
    return f"{engine.mount}/_Verse.{'-'.join([*definition.module, definition.name])}"


def kind_of(type: Type) -> Kind:
    if type.item:
        return (ArrayOf if type.form == "array" else OptionOf)(kind_of(type.item))
    definition = type.definition
    if definition is None:
        return Instance(WRAPPERS[type.form]._path) if type.form in WRAPPERS else PLAIN.get(type.form) or UNKNOWN
    if definition.form == "enum":
        key = (definition.name, *definition.members)
        return choices.setdefault(key, Choice(definition.name, definition.members or ["None"]))
    if definition.form == "struct":
        return StructOf(definition.name, map(property_of, definition.fields))
    return Instance(class_path(definition))


def mangle_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {mangle(name): mangle_keys(item) for name, item in value.items() if item is not None}
    return [mangle_keys(item) for item in value] if isinstance(value, list) else value


def property_of(field: Field) -> Property:
    return Property(mangle(field.name), kind_of(field.type), mangle_keys(field.default), shown_as=field.name)


def install(definitions: list[Definition]) -> None:
    def define(definition: Definition) -> Class:
        path = class_path(definition)
        if path not in built:
            base = definition.base
            parent = define(base.definition) if base and base.definition else WRAPPERS.get(base.form) if base else None
            fields = [property_of(field) for field in definition.fields if field.is_editable]
            built[path] = define_class(path, VerseObject, fields, parent or native_class(Object))
        return built[path]

    built.clear()
    for definition in definitions:
        if definition.form == "class":
            define(definition)


def follow_classes(owner: Object) -> None:
    if isinstance(owner, VerseObject):
        owner._follow_class()
    for child in list(owner._children.values()):
        follow_classes(child)


def is_placeable(kind: object) -> bool:
    return isinstance(kind, Class) and kind._path in built and kind._is_a(CREATIVE_DEVICE)


def define_wrappers() -> dict[str, Class]:
    root = native_class(Object)
    base = define_class(VNI + "creative_device_base", VerseObject, [SAVED_ACTOR], root)
    paths = [f"{kind.package.rpartition('/')[0]}/_Verse.{kind.wrapper}" for kind in DEVICES if kind.wrapper]
    paths += [
        f"{mount}/_Verse.{name}_device" for mount, names in UNPLACEABLE_WRAPPERS.items() for name in names.split()
    ]
    return {
        **{path.rpartition(".")[2]: define_class(path, VerseObject, (), base) for path in paths},
        "creative_device_base": base,
        "creative_device": define_class(VNI + "creative_device", VerseObject, (), root),
        "creative_prop": define_class(VNI + "creative_prop", VerseObject, [SAVED_ACTOR], root),
        "creative_prop_asset": define_class(VNI + "creative_prop_asset", VerseObject, [ASSET], root),
        "texture": define_class("/VerseEngine/_Verse/VNI/VerseAssets.Assets_texture", VerseObject, [ASSET], root),
    }


UNKNOWN = Unreachable("VerseDynamicProperty")
WRAPPERS = define_wrappers()
CREATIVE_DEVICE = WRAPPERS["creative_device"]
HOST_CLASS = define_device(VERSE_HOST, ScriptDevice)
