"""What every operation is written against."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from listener.kernel.listener import Listener as Editor
else:
    Editor = Any

# 700 KB once in base64.
MAX_IMAGE_BYTES = 525_000

Args = dict[str, Any]
Result = dict[str, Any]
Operation = Callable[[Args, Editor], Result]


class Failure(Exception):
    """An error that reaches the agent as it is written here."""

    def __init__(self, code: str, message: str, fix: str, outcome: str = "not_run", **details: object) -> None:
        super().__init__(message)
        self.backlot_error: dict[str, Any] = {
            "code": code,
            "message": message,
            "fix": fix,
            "outcome": outcome,
            **details,
        }


def not_found(noun: str, name: str, names: Iterable[str], list_tool: str) -> Failure:
    # Comparing against a whole large scene would hold the editor for seconds.
    similar = [other for other in names if abs(len(other) - len(name)) <= 4][:3000]
    nearest = get_close_matches(name[:200], similar, n=3)
    hint = f"Did you mean {' or '.join(map(repr, nearest))}? " if nearest else ""
    message = f"There is no {noun} named {name[:200]!r}."
    return Failure("not_found", message, f"{hint}{list_tool} shows what exists.", missing=name[:200])


def refuse_unsaved(unsaved: list[str], action: str, save_tool: str) -> None:
    if unsaved:
        raise Failure(
            "unsaved_work",
            f"{action} would lose unsaved work: {'; '.join(unsaved[:5])}.",
            f"Save with {save_tool} first, or pass discard: true to lose it.",
            unsaved=unsaved[:50],
        )
