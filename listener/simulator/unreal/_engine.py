"""The simulated engine's private state: its thread, its tick and its undo history."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable
from pathlib import Path
from threading import get_ident
from types import FunctionType
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

GAME_THREAD = get_ident()
OFF_THREAD = "Attempted to access Unreal API from outside the main game thread"


class Transaction:
    def __init__(self, description: str) -> None:
        self.description = description
        self.restores: list[Callable[[], None]] = []


class Engine:
    def __init__(self) -> None:
        self.project_folder = Path()
        self.content_folder = Path()
        self.mount = ""
        self.frame = 0
        self.tick_callbacks: dict[object, Callable[[float], object]] = {}
        self.timers: list[tuple[float, Callable[[], object]]] = []
        self.quit_requested = False
        self.open_transaction: Transaction | None = None
        self.undo_stack: list[Transaction] = []

    def later(self, seconds: float, work: Callable[[], object]) -> None:
        self.timers.append((time.monotonic() + seconds, work))

    def run_timers(self) -> None:
        now = time.monotonic()
        for timer in [timer for timer in self.timers if timer[0] <= now]:
            self.timers.remove(timer)
            timer[1]()

    def owns(self, path: str) -> bool:
        return (path + "/").startswith(self.mount + "/")

    def on_disk(self, path: str, ending: str = "") -> Path:
        return self.content_folder / (path[len(self.mount) + 1 :] + ending)

    def remember(self, restore: Callable[[], None]) -> bool:
        """Changes made outside a transaction cannot be undone."""
        if self.open_transaction is not None:
            self.open_transaction.restores.append(restore)
        return self.open_transaction is not None

    def undo(self) -> bool:
        if self.open_transaction is not None or not self.undo_stack:
            return False
        for restore in reversed(self.undo_stack.pop().restores):
            restore()
        return True


engine = Engine()


def game_thread_only(function: Function) -> Function:
    @functools.wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        if get_ident() != GAME_THREAD:
            raise RuntimeError(OFF_THREAD)
        return function(*args, **kwargs)

    return cast(Function, guarded)


def guard_method(method: Function) -> Function:
    @functools.wraps(method)
    def guarded(self: Strict, *args: Any, **kwargs: Any) -> Any:
        if get_ident() != GAME_THREAD:
            raise RuntimeError(OFF_THREAD)
        if self._is_destroyed:
            raise Exception(f"{type(self).__name__}: Internal Error - ObjectInstance is null!")
        return method(self, *args, **kwargs)

    return cast(Function, guarded)


class StrictType(type):
    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> StrictType:
        for key, member in members.items():
            if key.startswith("_") and key != "__enter__":
                continue
            if isinstance(member, FunctionType):
                members[key] = guard_method(member)
            elif isinstance(member, (staticmethod, classmethod)):
                members[key] = type(member)(game_thread_only(member.__func__))
            elif isinstance(member, property) and member.fget:
                members[key] = member.getter(guard_method(member.fget))
        return super().__new__(cls, name, bases, {"__slots__": (), **members})


class Strict(metaclass=StrictType):
    """Its subclasses take no new attributes, and their public methods raise off the game thread or once destroyed."""

    _is_destroyed = False


def cannot_nativize(value: object, wanted: str) -> TypeError:
    return TypeError(f"Cannot nativize '{type(value).__name__}' as '{wanted}'")


def expect(value: object, kind: type | tuple[type, ...], parameter: str) -> None:
    if not isinstance(value, kind):
        raise cannot_nativize(value, parameter)
