"""Objects, assets and actors."""

from __future__ import annotations

from functools import cache
from typing import Any

from unreal._engine import GameThreadOnly, engine, expect
from unreal._structs import Name, Rotator, Vector


class Object(GameThreadOnly):
    __slots__ = ("_class_name", "_name", "_path", "_state")

    def __init__(self, name: str = "", path: str = "") -> None:
        self._name = name
        self._path = path
        self._class_name = type(self).__name__
        # What modify() records, undo restores and a save writes.
        self._state: dict[str, Any] = {}

    def get_name(self) -> str:
        return self._name

    def get_path_name(self) -> str:
        return self._path

    def get_class(self) -> Class:
        return class_named(self._class_name)

    def modify(self, always_mark_dirty: bool = True) -> bool:
        before = dict(self._state)
        recorded = engine.remember(lambda: self._restore(before))
        if recorded or always_mark_dirty:
            self._mark_dirty()
        return recorded

    def _restore(self, state: dict[str, Any]) -> None:
        self._state = state
        self._mark_dirty()

    def _mark_dirty(self) -> None:
        pass

    def __repr__(self) -> str:
        return f"<Object '{self._path}' Class '{self._class_name}'>"


class Class(Object):
    __slots__ = ()


@cache
def class_named(name: str) -> Class:
    return Class(name, "/Script/Engine." + name)


class Package(Object):
    __slots__ = ()


class World(Object):
    __slots__ = ()


class StaticMesh(Object):
    __slots__ = ()


class Blueprint(Object):
    __slots__ = ()


class Material(Object):
    __slots__ = ()


class SceneComponent(Object):
    __slots__ = ("_owner",)

    def __init__(self, owner: Actor) -> None:
        super().__init__("Root", owner._path + ".Root")
        self._owner = owner
        self._state = {"location": (0.0, 0.0, 0.0), "rotation": (0.0, 0.0, 0.0), "scale": (1.0, 1.0, 1.0)}

    def _mark_dirty(self) -> None:
        self._owner._mark_dirty()


def wrap_degrees(angle: float) -> float:
    return 180 - (180 - angle) % 360


class Actor(Object):
    """Each actor is saved in a package of its own, and only when that is dirty. Moving it does not make it so."""

    __slots__ = ("_dirty", "_root")

    def __init__(self, name: str, path: str) -> None:
        super().__init__(name, path)
        self._state = {"label": name}
        self._root = SceneComponent(self)
        self._dirty = False

    def _mark_dirty(self) -> None:
        self._dirty = True

    @property
    def root_component(self) -> SceneComponent | None:
        return self._root

    def get_actor_label(self, create_if_none: bool = True) -> str:
        return self._state["label"]

    def set_actor_label(self, new_actor_label: str, mark_dirty: bool = True) -> None:
        expect(new_actor_label, str, "NewActorLabel")
        self.modify(mark_dirty)
        self._state["label"] = new_actor_label.strip() or self._state["label"]

    def get_folder_path(self) -> Name:
        return Name(self._state.get("folder") or "None")

    def set_folder_path(self, new_folder_path: Name | str) -> None:
        self.modify()
        self._state["folder"] = str(new_folder_path)

    def get_actor_location(self) -> Vector:
        return Vector(*self._root._state["location"])

    def get_actor_rotation(self) -> Rotator:
        return Rotator(*self._root._state["rotation"])

    def get_actor_scale3d(self) -> Vector:
        return Vector(*self._root._state["scale"])

    def set_actor_location(self, new_location: Vector, sweep: bool, teleport: bool) -> None:
        expect(new_location, Vector, "NewLocation")
        self._root._state["location"] = (new_location.x, new_location.y, new_location.z)

    def set_actor_rotation(self, new_rotation: Rotator, teleport_physics: bool) -> bool:
        expect(new_rotation, Rotator, "NewRotation")
        angles = (new_rotation.roll, new_rotation.pitch, new_rotation.yaw)
        self._root._state["rotation"] = tuple(wrap_degrees(angle) for angle in angles)
        return True

    def set_actor_scale3d(self, new_scale3d: Vector) -> None:
        expect(new_scale3d, Vector, "NewScale3D")
        self._root._state["scale"] = (new_scale3d.x, new_scale3d.y, new_scale3d.z)


class StaticMeshActor(Actor):
    __slots__ = ()


class BuildingProp(Actor):
    __slots__ = ()


class FortCreativeDeviceProp(BuildingProp):
    """The base of Epic's devices. Only UEFN has it."""

    __slots__ = ()
