"""Looking up the Python API of the Blender that is running."""

from __future__ import annotations

import functools
import re
from typing import Any

import bpy

from listener.blender.describe import NOISE
from listener.blender.paths import is_collection, is_struct, unknown
from listener.blender.resolve import locate
from listener.blender.slots import PropertySlot
from listener.blender.values import enum_words, show_number
from listener.common.operation import Args, Editor, Result

MOST_MATCHES = 30
UNLIMITED = 2e9


def property_row(definition: Any, owner: Any = None) -> Result:
    kind = definition.type
    row: Result = {"name": definition.identifier, "type": kind.lower(), "description": definition.description}
    if kind in ("POINTER", "COLLECTION"):
        row["of"] = definition.fixed_type.identifier
    elif kind == "ENUM":
        row["values"] = definition.enum_items.keys() if owner is None else enum_words(owner, definition)
        row["default"] = sorted(definition.default_flag) if definition.is_enum_flag else definition.default
        row["several"] = definition.is_enum_flag or None
    elif kind != "STRING":
        row["length"] = definition.array_length or None
        row["default"] = show_number(
            definition, list(definition.default_array) if row["length"] else definition.default
        )
        row["unit"] = {"NONE": None, "ROTATION": "degrees (radians in Python)"}.get(definition.unit, definition.unit)
    if kind in ("INT", "FLOAT"):
        limits = {"min": definition.hard_min, "max": definition.hard_max}
        row.update({end: show_number(definition, limit) for end, limit in limits.items() if abs(limit) < UNLIMITED})
    row["read_only"] = definition.is_readonly or None
    return {key: value for key, value in row.items() if value not in (None, "")}


def function_row(function: Any) -> Result:
    parameters = [property_row(p) for p in function.parameters if not p.is_output]
    returns = [property_row(p) for p in function.parameters if p.is_output]
    return {
        "name": function.identifier,
        "description": function.description,
        "parameters": parameters,
        "returns": returns,
    }


def type_page(rna: Any, owner: Any = None) -> Result:
    return {
        "type": rna.identifier,
        "description": rna.description,
        "base": rna.base and rna.base.identifier,
        "properties": [
            property_row(p, owner) for p in rna.properties if p.identifier not in NOISE and p.identifier[:3] != "bl_"
        ],
        "functions": rna.functions.keys(),
    }


def operator_names() -> list[str]:
    return [f"{group}.{verb}" for group in dir(bpy.ops) for verb in dir(getattr(bpy.ops, group))]


def operator_rna(name: str) -> Any:
    try:
        return functools.reduce(getattr, name.split("."), bpy.ops).get_rna_type()
    except (KeyError, AttributeError):
        return None


def type_rna(name: str) -> Any:
    return getattr(getattr(bpy.types, name, None), "bl_rna", None)


@functools.cache
def type_index() -> list[tuple[str, str]]:
    """Each type with the properties and functions that it adds to its base."""
    index = []
    for name in dir(bpy.types):
        rna = None if re.search("_[A-Z]{2,3}_", name) else type_rna(name)
        if rna is not None:
            inherited = {*rna.base.properties.keys(), *rna.base.functions.keys()} if rna.base else {"rna_type"}
            own = [member for member in (*rna.properties, *rna.functions) if member.identifier not in inherited]
            index += [(name, rna.description), *((f"{name}.{m.identifier}", m.description) for m in own)]
    return index


def search(query: str) -> Result:
    words = re.findall(r"[^\W_]+", query.lower())
    # Operators come and go with add-ons, so they are not kept.
    operators = [(name, operator_rna(name)) for name in operator_names()]
    ranked = []
    for name, description in (*type_index(), *((f"bpy.ops.{name}", rna.description) for name, rna in operators if rna)):
        text = f"{name} {description}".lower()
        if all(word in text for word in words):
            ranked.append((sum(word not in name.lower() for word in words), len(name), name, description))
    matches = [{"name": name, "description": text} for _, _, name, text in sorted(ranked)[:MOST_MATCHES]]
    return {"total": len(ranked), "matches": matches}


def look_at(path: str) -> Result:
    place = locate(path)
    if isinstance(place, PropertySlot):
        if place.definition.type != "POINTER" or place.get() is None:
            return {"property": property_row(place.definition, place.owner)}
        place = place.get()
    if is_struct(place) or (is_collection(place) and hasattr(place, "bl_rna")):
        return type_page(place.bl_rna, place)
    return search(path.rpartition(".")[2])


def api_lookup(args: Args, editor: Editor) -> Result:
    query = args["query"].strip()
    if "[" in query or re.match(r"(bpy\.(context|data)|scene|view_layer)\.", query) and not operator_rna(query):
        return look_at(query)
    name = query.removeprefix("bpy.").removeprefix("types.").removeprefix("ops.")
    operator = operator_rna(name) if re.fullmatch(r"[a-z0-9]\w*\.[a-z]\w*", name, re.ASCII) else None
    if operator:
        parameters = [property_row(p) for p in operator.properties if p.identifier != "rna_type"]
        return {"operator": f"bpy.ops.{name}", "description": operator.description, "parameters": parameters}
    owner, _, member = name.partition(".")
    rna = type_rna(owner) if owner.isidentifier() else None
    if rna is None:
        return search(name)
    if not member:
        return type_page(rna)
    if member in rna.properties:
        return {"property": property_row(rna.properties[member])}
    if member in rna.functions:
        return {"function": function_row(rna.functions[member])}
    raise unknown("property or function", member, owner, [*rna.properties.keys(), *rna.functions.keys()])
