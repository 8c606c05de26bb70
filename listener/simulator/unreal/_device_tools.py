"""The tools of Epic's DeviceToolset. Each returns what its JSON form holds."""

from __future__ import annotations

import contextlib
import json
import re
from typing import Any

from unreal._device_catalog import DEVICES, DeviceKind, Option
from unreal._devices import BuildingActor, device_kinds
from unreal._engine import expect
from unreal._kinds import FLAG, Choice, Property, String, lower_first
from unreal._libraries import ScopedEditorTransaction
from unreal._objects import Object
from unreal._session import ToolError
from unreal._structs import Rotator, Vector
from unreal._subsystems import place
from unreal._verse_objects import ScriptDevice, VerseObject, built, is_placeable

Json = dict[str, Any]
MAX_TEXT_LENGTH = 150


def reference(path: str) -> Json:
    return {"refPath": path}


def script_of(device: Object) -> VerseObject:
    script = device._script() if isinstance(device, ScriptDevice) else None
    if script is None:
        raise TypeError(f"Cannot nativize '{device._name}' as 'Device' (allowed Class type: 'ScriptDevice')")
    return script


def field_named(script: VerseObject, name: str) -> Property | None:
    return next(
        (field for field in script._type()._properties.values() if field.shown_as.lower() == name.lower()), None
    )


def list_device_properties(device: Object) -> str:
    fields = script_of(device)._type()._properties.values()
    return json.dumps({lower_first(field.shown_as): field.kind.schema() for field in fields})


def get_device_properties(device: Object, property_names: list[str]) -> str:
    script = script_of(device)
    fields = {name: field_named(script, name) for name in property_names}
    unknown = [name for name, field in fields.items() if field is None]
    if unknown:
        raise ToolError("The following properties could not be read: " + ", ".join(unknown))
    return json.dumps({name: field.kind.to_json(script._value(field)) for name, field in fields.items() if field})


def set_device_property(device: Object, property_name: str, value: str) -> None:
    """Says nothing when it fails, and marks nothing as changed when it works."""
    expect(value, str, "Value")
    script = script_of(device)
    field = field_named(script, property_name)
    with contextlib.suppress(ValueError, TypeError, KeyError):
        if field:
            script._write(field, field.kind.from_json(json.loads(value), script._value(field)))


def list_device_assets(name_filter: str = "") -> list[Json]:
    entries = [(kind.class_path.removesuffix("_C"), False) for kind in DEVICES]
    entries += [(path, True) for path, kind in built.items() if is_placeable(kind)]
    return [
        {
            "displayName": path.rpartition(".")[2],
            "assetPath": reference(path),
            "category": "" if is_verse else "Gameplay",
            "bIsVerseDevice": is_verse,
        }
        for path, is_verse in entries
        if name_filter.lower() in path.rpartition(".")[2].lower()
    ]


def place_device(asset_path: Object, transform: Json) -> Json:
    pose = Vector(**transform.get("location", {})), Rotator(**transform.get("rotation", {}))
    with ScopedEditorTransaction("Place Device"):
        actor = place(asset_path, *pose, False)
    if actor is None:
        raise ToolError(f"{asset_path._path} is not a placeable device.")
    actor.set_actor_scale3d(Vector(**transform.get("scale", {"x": 1, "y": 1, "z": 1})))
    return reference(actor._path)


def kind_of(device: Object) -> DeviceKind:
    if device._type() not in device_kinds:
        raise ToolError(f"{device._path} is not a placed device.")
    return device_kinds[device._type()]


def get_binding_options(device_path: Object) -> Json:
    kind = kind_of(device_path)
    return {"sourceEvents": kind.events, "targetFunctions": kind.functions}


def list_event_bindings(device_path: Object) -> list[Json]:
    """Only those that lead into this device, which is where a binding is kept."""
    kind_of(device_path)
    return [
        {
            "sourceDevicePath": reference(source),
            "sourceEvent": event,
            "targetDevicePath": reference(device_path._path),
            "targetFunction": function,
        }
        for source, event, function in device_path._state.get("bindings", ())
    ]


def set_bound(source: Object, event: str, target: Object, function: str, is_bound: bool) -> None:
    if event not in kind_of(source).events:
        raise ToolError(f"{source._name} has no event '{event}'.")
    if function not in kind_of(target).functions:
        raise ToolError(f"{target._name} has no function '{function}'.")
    binding, bindings = [source._path, event, function], target._state.get("bindings", [])
    if (binding in bindings) != is_bound:
        with ScopedEditorTransaction("Change Event Binding"):
            target._modify()
            target._state["bindings"] = [other for other in bindings if other != binding] + [binding] * is_bound


def add_event_binding(
    source_device_path: Object, source_event: str, target_device_path: Object, target_function: str
) -> None:
    set_bound(source_device_path, source_event, target_device_path, target_function, True)


def remove_event_binding(
    source_device_path: Object, source_event: str, target_device_path: Object, target_function: str
) -> None:
    set_bound(source_device_path, source_event, target_device_path, target_function, False)


def shown_options(device: Object) -> list[Option]:
    if isinstance(device, ScriptDevice):
        raise ToolError(f"{device._name} is not a classic device.")
    return [option for option in kind_of(device).options if not option.is_hidden]


def display_name(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", re.sub(r"^(\w+:)?(b(?=[A-Z]))?", "", key))


def describe_option(option: Option, values: Any) -> Json:
    labels = option.kind.labels if isinstance(option.kind, Choice) else []
    allowed = {"False": "Off", "True": "On"} if option.kind is FLAG else dict(zip(labels, labels))
    least, most = map(str, option.limits or ("", ""))
    return {
        "name": option.key,
        "displayName": display_name(option.key),
        "description": f"Sets {display_name(option.key).lower()} for this device.",
        "currentValue": values[option.key],
        "currentLabel": allowed.get(values[option.key], ""),
        "allowedValues": [{"label": label, "value": value} for value, label in allowed.items()],
        "numAllowedValues": len(allowed),
        "minValue": least,
        "maxValue": most,
        "maxLength": MAX_TEXT_LENGTH if isinstance(option.kind, String) else 0,
        "bIsActive": not option.needs or values[option.needs] == "True",
        "bHasNoOverride": False,
    }


def list_classic_device_options(device_path: BuildingActor) -> list[Json]:
    options = shown_options(device_path)
    values = device_path.get_user_option_values()
    return [describe_option(option, values) for option in options]


def set_classic_device_option(device_path: BuildingActor, option_name: str, value: str) -> None:
    expect(value, str, "Value")
    option = next((o for o in shown_options(device_path) if option_name in (o.key, display_name(o.key))), None)
    if option is None:
        raise ToolError(f"{device_path._name} has no option '{option_name}'.")
    shown = describe_option(option, device_path.get_user_option_values())
    if not shown["bIsActive"]:
        raise ToolError(f"Option '{option.key}' is not active.")
    refusal = ToolError(f"Option '{option.key}' does not accept '{value}'.")
    try:
        stored = option.kind.parse(next((a["value"] for a in shown["allowedValues"] if a["label"] == value), value))
    except ValueError:
        raise refusal from None
    if 0 < shown["maxLength"] < len(value) or (option.limits and not option.limits[0] <= stored <= option.limits[1]):
        raise refusal
    with ScopedEditorTransaction("Set Device Option"):
        device_path._modify()
        device_path._write(Property(option.key, option.kind), stored)


DEVICE_TOOLS = {
    tool.__name__.title().replace("_", ""): tool
    for tool in (
        list_device_properties,
        get_device_properties,
        set_device_property,
        list_device_assets,
        place_device,
        get_binding_options,
        list_event_bindings,
        add_event_binding,
        remove_event_binding,
        list_classic_device_options,
        set_classic_device_option,
    )
}
