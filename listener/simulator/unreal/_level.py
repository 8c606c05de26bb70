"""The open level and its files: the map, and one for each actor."""

from __future__ import annotations

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from unreal._actors import Actor, FortStaticMeshActor, external_folder
from unreal._assets import Blueprint, StaticMesh, World, file_of, read_record, save_asset_file, write_record
from unreal._devices import device_kinds
from unreal._engine import engine
from unreal._log import editor_log
from unreal._objects import TRANSIENT, Class, Object, Package, define_class, find, native_class, package_at
from unreal._structs import Rotator, Vector
from unreal._verse_objects import HOST_CLASS, SCRIPT, VerseObject, follow_classes, is_placeable, new_verse_object

MESH_ACTOR = native_class(FortStaticMeshActor)


class Level(Object):
    _module = "Engine"


def snapshot(owner: Object) -> dict[str, Any]:
    children = {name: snapshot(child) for name, child in owner._children.items() if child._is_saved()}
    return {"class": owner._type()._path, "state": owner._state, "children": children}


def revive(outer: Object, name: str, record: dict[str, Any]) -> Any:
    # A Verse class that has not compiled yet has no fields, but its instances keep their values.
    kind = find(record["class"]) or define_class(record["class"], VerseObject, (), native_class(Object))
    made = outer._children.get(name) or kind._new(outer, name)
    made._state = record["state"]
    for child_name, child in record["children"].items():
        revive(made, child_name, child)
    return made


class OpenLevel:
    def __init__(self) -> None:
        self.untitled = 0
        self.camera = (Vector(-3200, -2400, 2200), Rotator(0, -28, 37))
        self.container = Level()
        self.begin_blank()

    def begin(self, world: World) -> None:
        self.container._set_destroyed(True)
        package_at(TRANSIENT)._children.clear()
        self.world, self.container = world, Level(world, "PersistentLevel")
        self.actors: dict[str, Actor] = self.container._children
        self.selection: list[Actor] = []
        self.saved: set[str] = set()
        self.transient: set[str] = set()
        self.spawned: int = world._state.get("spawned", 0)
        world._package()._dirty = False
        engine.undo_stack.clear()
        if engine.open_transaction:
            engine.open_transaction.restores.clear()

    def begin_blank(self) -> None:
        name = f"Untitled_{self.untitled}"
        self.untitled += 1
        self.begin(World(package_at("/Temp/" + name), name))

    def actor_file(self, name: str) -> Path:
        return engine.on_disk(f"{external_folder(self.world._package()._path)}/{name}", ".uasset")

    def next_name(self, kind: Class) -> str:
        self.spawned += 1
        return f"{kind._name}_UAID_{self.spawned:010d}"

    def admit(self, actor: Actor, label: str, is_transient: bool = False) -> Actor:
        actor._state["label"] = f"{label}{self.spawned}"
        if is_transient:
            self.transient.add(actor._name)
        engine.remember(lambda: actor._set_in_level(False))
        return actor

    def spawn(self, source: object, is_transient: bool = False) -> Actor | None:
        """Takes a mesh, a Blueprint, an actor class or a Verse device's class."""
        source = source.generated_class() if isinstance(source, Blueprint) else source
        is_verse = is_placeable(source)
        kind = MESH_ACTOR if isinstance(source, StaticMesh) else HOST_CLASS if is_verse else source
        if not isinstance(source, Object) or not isinstance(kind, Class) or not issubclass(kind._python_type, Actor):
            return None
        actor: Actor = kind._new(self.container, self.next_name(kind))
        label = device_kinds[kind].title if kind in device_kinds else source._name.removesuffix("_C")
        if isinstance(source, StaticMesh):
            actor._root._state["static_mesh"] = source._path
        elif is_verse and isinstance(source, Class):
            actor._state[SCRIPT.name] = new_verse_object(source, actor)._path
            label = source._name.replace("_", " ")
        return self.admit(actor, label, is_transient)

    def duplicate(self, original: Actor) -> Actor:
        name = self.next_name(original._type())
        record = json.dumps(snapshot(original), default=lambda live_value: None).replace(original._name, name)
        copy = revive(self.container, name, json.loads(record))
        return self.admit(copy, original._state["label"].rstrip("0123456789"))

    def changed(self) -> list[str]:
        edited = [name for name, actor in self.actors.items() if actor._dirty or name not in self.saved]
        return [name for name in edited if name not in self.transient] + sorted(self.saved - self.actors.keys())

    def dirty_packages(self) -> list[Package]:
        package = self.world._package()
        folder = external_folder(package._path)
        return [package] * package._dirty + [Package(None, f"{folder}/{name}") for name in self.changed()]

    def save(self, only: Collection[str] | None = None) -> bool:
        self.world._state["spawned"] = self.spawned
        if not save_asset_file(self.world):
            return False
        return all([self.save_actor(name) for name in self.changed() if only is None or name in only])

    def save_actor(self, name: str) -> bool:
        actor = self.actors.get(name)
        missing = (
            [child for child in actor._state.get("overridden", ()) if child not in actor._children] if actor else []
        )
        if missing:
            editor_log.write(f"LogSavePackage: Error: AddToSaveContext failed to find object {missing[0]} in {name}")
            return False
        try:
            if actor is None:
                self.actor_file(name).unlink(missing_ok=True)
                self.saved.discard(name)
            else:
                write_record(self.actor_file(name), snapshot(actor))
                actor._dirty = False
                self.saved.add(name)
        except OSError as error:
            editor_log.write(f"LogSavePackage: Error: {error}")
            return False
        return True

    def load(self, world: World) -> bool:
        record = read_record(file_of(world))
        if record is None:
            return False
        world._state = record["state"]
        self.begin(world)
        for file in sorted(self.actor_file("any").parent.glob("*.uasset"), key=lambda file: file.stem[-10:]):
            saved = read_record(file)
            if saved:
                revive(self.container, file.stem, saved)
        self.saved = set(self.actors)
        follow_classes(self.container)
        return True


level = OpenLevel()
