"""The open level and its files: the map, and one for each actor."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from unreal._engine import MOUNT, engine
from unreal._objects import (
    Actor,
    Blueprint,
    BuildingProp,
    FortCreativeDeviceProp,
    Material,
    Object,
    Package,
    StaticMesh,
    StaticMeshActor,
    World,
)

FORMAT_VERSION = 2
LEVEL_PATH = MOUNT + "/Island"
PROPS = "/Game/Creative/BuildingActors/Props"

ASSETS: dict[str, Object] = {
    f"{folder}/{name}": kind(name, f"{folder}/{name}.{name}")
    for kind, folder, names in (
        (StaticMesh, "/Engine/BasicShapes", ("Cube", "Sphere", "Cylinder", "Cone", "Plane")),
        (Material, "/Engine/BasicShapes", ("BasicShapeMaterial",)),
        (Blueprint, PROPS, ("CP_Crate", "CP_Barrel")),
    )
    for name in names
}


def write(file: Path, contents: dict[str, Any]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"version": FORMAT_VERSION, **contents}), "utf-8")


class Level:
    def __init__(self) -> None:
        self.spawned = 0
        self.begin(LEVEL_PATH)

    def begin(self, package: str) -> None:
        self.package = package
        name = package.rpartition("/")[2]
        self.world = World(name, f"{package}.{name}")
        self.actors: dict[str, Actor] = {}
        self.saved: set[str] = set()
        engine.undo_stack.clear()
        if engine.open_transaction:
            engine.open_transaction.restores.clear()

    def file(self) -> Path:
        return Path(engine.project_folder, "Content", "Island.umap")

    def actor_folder(self) -> Path:
        return Path(engine.project_folder, "Content", "__ExternalActors__", "Island")

    def create(self, class_name: str, name: str | None = None) -> Actor:
        self.spawned += 1
        name = name or f"{class_name}_UAID_{self.spawned:010d}"
        kind = BuildingProp if class_name.startswith("CP_") else FortCreativeDeviceProp
        kind = StaticMeshActor if class_name == "StaticMeshActor" else kind
        actor = self.actors[name] = kind(name, f"{self.world._path}:PersistentLevel.{name}")
        actor._class_name = class_name
        return actor

    def changed(self) -> list[str]:
        edited = [name for name, actor in self.actors.items() if actor._dirty or name not in self.saved]
        return edited + sorted(self.saved - self.actors.keys())

    def dirty_packages(self) -> list[Package]:
        root, _, level_name = self.package.rpartition("/")
        paths = [f"{root}/__ExternalActors__/{level_name}/{name}" for name in self.changed()]
        return [Package(path, path) for path in paths]

    def save(self) -> bool:
        if self.package != LEVEL_PATH:
            return False
        try:
            write(self.file(), {"spawned": self.spawned})
            for name in self.changed():
                file, actor = self.actor_folder() / f"{name}.uasset", self.actors.get(name)
                if actor is None:
                    file.unlink(missing_ok=True)
                    self.saved.discard(name)
                    continue
                write(file, {"class": actor._class_name, "actor": actor._state, "root": actor._root._state})
                actor._dirty = False
                self.saved.add(name)
        except OSError:
            return False
        return True

    def load(self) -> None:
        self.begin(LEVEL_PATH)
        for file in sorted(self.actor_folder().glob("*.uasset"), key=lambda file: file.stem[-10:]):
            saved = json.loads(file.read_text("utf-8-sig"))
            actor = self.create(saved["class"], file.stem)
            actor._state, actor._root._state = saved["actor"], saved["root"]
        self.saved = set(self.actors)
        self.spawned = json.loads(self.file().read_text("utf-8-sig"))["spawned"]


level = Level()
