"""A strict stand-in for UEFN's `unreal` module. It has the real one's traps, and nothing that the real one lacks."""

from __future__ import annotations

from collections.abc import Callable as _Callable
from typing import Any as _Any
from typing import TypeVar as _TypeVar

from unreal._engine import engine as _engine
from unreal._engine import game_thread_only as _game_thread_only
from unreal._level import ASSETS as _ASSETS
from unreal._libraries import (
    EditorActorSubsystem,
    EditorLoadingAndSavingUtils,
    LevelEditorSubsystem,
    Paths,
    ScopedEditorTransaction,
    SystemLibrary,
    ToolsetLibrary,
    UnrealEditorSubsystem,
    ValkyrieProjectLibrary,
)
from unreal._objects import (
    Actor,
    Blueprint,
    BuildingProp,
    Class,
    FortCreativeDeviceProp,
    Material,
    Object,
    Package,
    SceneComponent,
    StaticMesh,
    StaticMeshActor,
    World,
)
from unreal._structs import Name, Rotator, Vector

# The one addition: it is how the listener knows to label everything as simulated.
BACKLOT_SIMULATOR = True

_Subsystem = _TypeVar("_Subsystem", bound=Object)
_subsystems: dict[type, _Any] = {}


@_game_thread_only
def get_editor_subsystem(subsystem: type[_Subsystem]) -> _Subsystem:
    if subsystem not in _subsystems:
        _subsystems[subsystem] = subsystem()
    return _subsystems[subsystem]


@_game_thread_only
def load_asset(name: str, type: None = None, follow_redirectors: bool = True) -> Object | None:
    asset = _ASSETS.get(name.partition(".")[0])
    return asset if asset is not None and ("." not in name or name == asset._path) else None


@_game_thread_only
def register_slate_post_tick_callback(callable: _Callable[[float], object]) -> object:
    handle = object()
    _engine.tick_callbacks[handle] = callable
    return handle


@_game_thread_only
def unregister_slate_post_tick_callback(handle: object) -> None:
    _engine.tick_callbacks.pop(handle, None)


def log(arg: object) -> None:
    print(f"LogPython: {arg}", flush=True)
