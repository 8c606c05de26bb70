"""The open level and its file."""

from __future__ import annotations

import json
import os
from typing import Any

from unreal._engine import engine
from unreal._objects import Actor, FortCreativeDeviceProp, Material, Object, Package, StaticMesh, StaticMeshActor, World

FORMAT_VERSION = 1
# New UEFN projects are mounted under a GUID, not under /Game.
MOUNT = "/5f1c9a70-3be2-4d86-9a41-7c0e2b6d8f13"
LEVEL_PATH = MOUNT + "/Island"

ASSETS: dict[str, Object] = {
    f"/Engine/BasicShapes/{name}": kind(name, f"/Engine/BasicShapes/{name}.{name}")
    for kind, names in (
        (StaticMesh, ("Cube", "Sphere", "Cylinder", "Cone", "Plane")),
        (Material, ("BasicShapeMaterial",)),
    )
    for name in names
}


class Level:
    def __init__(self) -> None:
        self.world = World("Island", LEVEL_PATH + ".Island")
        self.actors: dict[str, Actor] = {}
        self.saved: dict[str, dict[str, Any]] = {}
        self.spawned = 0

    def file(self) -> str:
        return os.path.join(engine.project_folder, "Content", "Island.simulated.json")

    def create(self, class_name: str, name: str | None = None) -> Actor:
        self.spawned += 1
        name = name or f"{class_name}_UAID_{self.spawned:010d}"
        kind = StaticMeshActor if class_name == "StaticMeshActor" else FortCreativeDeviceProp
        actor = self.actors[name] = kind(name, f"{self.world._path}:PersistentLevel.{name}")
        actor._class_name = class_name
        return actor

    def dirty_packages(self) -> list[Package]:
        changed = [name for name, actor in self.actors.items() if actor._dirty or name not in self.saved]
        deleted = [name for name in self.saved if name not in self.actors]
        paths = [f"{MOUNT}/__ExternalActors__/Island/{name}" for name in changed + deleted]
        return [Package(path, path) for path in paths]

    def save(self) -> bool:
        saved = {
            name: {"class": actor._class_name, "actor": dict(actor._state), "root": dict(actor._root._state)}
            if actor._dirty or name not in self.saved
            else self.saved[name]
            for name, actor in self.actors.items()
        }
        try:
            os.makedirs(os.path.dirname(self.file()), exist_ok=True)
            with open(self.file() + ".draft", "w", encoding="utf-8") as file:
                json.dump({"version": FORMAT_VERSION, "spawned": self.spawned, "actors": saved}, file)
            os.replace(self.file() + ".draft", self.file())
        except OSError:
            return False
        self.saved = saved
        for actor in self.actors.values():
            actor._dirty = False
        return True

    def load(self) -> None:
        with open(self.file(), encoding="utf-8-sig") as file:
            stored = json.load(file)
        self.saved, self.actors = stored["actors"], {}
        for name, saved in self.saved.items():
            actor = self.create(saved["class"], name)
            actor._state, actor._root._state = dict(saved["actor"]), dict(saved["root"])
        self.spawned = stored["spawned"]
        engine.undo_stack.clear()
        if engine.open_transaction:
            engine.open_transaction.restores.clear()


level = Level()
