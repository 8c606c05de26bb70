"""The LODs and collision shapes that go with a mesh, known by the names that game engines use."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import product
from typing import Any

import bpy

from listener.blender.blocks import new_block, new_object
from listener.blender.modeling.meshes import SOLID, triangles_in, write_shape
from listener.common.operation import Result
from listener.common.step import Step

LOD = re.compile(r"(?P<owner>.+)_LOD(?P<level>\d)(?P<copy>\.\d+)?", re.IGNORECASE)
COLLISION = re.compile(r"U(?:CX|BX|SP|CP)_(?P<whole>(?P<owner>.+?)(?:_\d+)?)(?P<copy>\.\d+)?")
MARK = re.compile(r"_(?:[Ll][Oo][Dd]\d|(?<=U(?:CX|BX|SP|CP)_))")


def lod_level(obj: Any) -> int:
    match = LOD.fullmatch(obj.name)
    return int(match["level"]) if match and not is_collision(obj) else 0


def is_collision(obj: Any) -> bool:
    return COLLISION.fullmatch(obj.name) is not None


def asset_name(obj: Any) -> str:
    """Without _LOD0, and with only what both a file's and an Unreal asset's name can hold."""
    return re.sub(r"\W", "_", re.sub(r"(?i)_LOD0(?=(\.\d+)?$)", "", obj.name))


class Companions:
    """A companion belongs to its parent, or failing that to the mesh that its name mentions."""

    def __init__(self, objects: Iterable[Any] | None = None) -> None:
        self.owners: dict[Any, Any] = {}
        self.held: dict[Any, list[Any]] = {}
        # Names alone are far quicker to get than objects, and most scenes have no companions.
        if objects is None and not MARK.search("\n".join(bpy.context.scene.objects.keys())):
            return
        named = dict(bpy.context.scene.objects.items()) if objects is None else {obj.name: obj for obj in objects}
        for name, obj in [entry for entry in named.items() if MARK.search(entry[0])]:
            match = COLLISION.fullmatch(name) or LOD.fullmatch(name)
            if not match or obj.type != "MESH" or not (is_collision(obj) or lod_level(obj)):
                continue
            stems = [match.groupdict().get("whole") or match["owner"], match["owner"]]
            names = ["".join(parts) for parts in product(stems, ("_LOD0", ""), (match["copy"] or "", ""))]
            candidates = [obj.parent, *map(named.get, names)]
            owner = next((other for other in candidates if other and other.type in SOLID), None)
            if owner:
                self.owners[obj] = owner
                self.held.setdefault(owner, []).append(obj)

    def of(self, obj: Any) -> list[Any]:
        return sorted(self.held.get(obj, ()), key=lambda other: (lod_level(other), other.name))

    def lods(self, obj: Any) -> list[Any]:
        return [other for other in self.of(obj) if not is_collision(other)]

    def collision(self, obj: Any) -> list[Any]:
        return [other for other in self.of(obj) if is_collision(other)]


def outdated(changed: list[Any]) -> Result:
    """A note for the reply of a call that has changed these objects' shapes."""
    owners = set(changed)
    if not any(obj.parent in owners and (is_collision(obj) or lod_level(obj)) for obj in bpy.data.objects):
        return {}
    return {
        "note": "Its LODs and collision keep the old shape. bl_make_game_ready renews them, given lods and collision."
    }


def set_aside(obj: Any) -> None:
    """Out of the viewport and renders, where it would cover the mesh itself."""
    obj.hide_render = True
    if is_collision(obj):
        obj.display_type = "WIRE"
    # Blender refuses for an object in an excluded collection, which is out of sight already.
    with suppress(RuntimeError):
        obj.hide_set(True)


def add_companion(step: Step, owner: Any, name: str, mesh: Any, collection: Any) -> Any:
    obj = new_object(step, name, mesh, collection)
    obj.parent = owner
    set_aside(obj)
    return obj


def add_lod(step: Step, owner: Any, level: int, new_mesh: Any, collection: Any) -> Result:
    new_mesh.name = name = f"{short_name(owner)}_LOD{level}"
    return {"name": add_companion(step, owner, name, new_mesh, collection).name, "triangles": triangles_in(new_mesh)}


def add_collision(step: Step, owner: Any, hulls: list[Any], collection: Any) -> list[str]:
    names = []
    for index, hull in enumerate(hulls):
        name = f"UCX_{short_name(owner)}_{index:02}"
        mesh = new_block(step, "meshes", name)
        write_shape(hull, mesh)
        names.append(add_companion(step, owner, name, mesh, collection).name)
    return names


def short_name(obj: Any) -> str:
    """Blender cuts a name at 63 bytes, and a companion is known by its ending."""
    return asset_name(obj).encode()[:50].decode(errors="ignore")
