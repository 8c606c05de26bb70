"""The simulated engine's private state: its thread, its tick and its undo history."""

from __future__ import annotations

import functools
from collections.abc import Callable
from threading import get_ident
from types import FunctionType
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

GAME_THREAD = get_ident()
# New UEFN projects are mounted under a GUID, not under /Game.
MOUNT = "/5f1c9a70-3be2-4d86-9a41-7c0e2b6d8f13"


class Transaction:
    def __init__(self, description: str) -> None:
        self.description = description
        self.restores: list[Callable[[], None]] = []


class Engine:
    def __init__(self) -> None:
        self.project_folder = ""
        self.tick_callbacks: dict[object, Callable[[float], object]] = {}
        self.quit_requested = False
        self.open_transaction: Transaction | None = None
        self.undo_stack: list[Transaction] = []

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
            raise RuntimeError("Attempted to access Unreal API from outside the main game thread")
        return function(*args, **kwargs)

    return cast(Function, guarded)


class GameThreadOnly:
    """Guards every public method of its subclasses."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        for name, member in list(vars(cls).items()):
            if name.startswith("_") and name != "__enter__":
                continue
            if isinstance(member, FunctionType):
                setattr(cls, name, game_thread_only(member))
            elif isinstance(member, (staticmethod, classmethod)):
                setattr(cls, name, type(member)(game_thread_only(member.__func__)))
            elif isinstance(member, property) and member.fget:
                setattr(cls, name, member.getter(game_thread_only(member.fget)))


def expect(value: object, kind: type, parameter: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"Cannot nativize '{type(value).__name__}' as '{parameter}' ({kind.__name__})")
