"""Replacing an array whose items hold strings, which Python can neither read nor copy."""

from __future__ import annotations

from typing import Any

from listener.common.operation import Failure

UNCLEAR = "Its items hold strings that Python cannot reach, and this list does not show which item keeps which."
FIX = "Change one member with device_deep_set. To remove, reorder or add, give the other items exactly as they read."


def kept_indexes(given: list[Any], held: list[Any]) -> list[int | None]:
    """For each given item, the held one that it is, or None if it is new."""
    if given[: len(held)] == held:
        return [index if index < len(held) else None for index in range(len(given))]
    kept = [held.index(item) if item in held else None for item in given]
    used = [index for index in kept if index is not None]
    is_doubtful = len(set(used)) < len(used) or any(held.count(held[index]) > 1 for index in used)
    # One that is new beside one that is gone may be an edit of it.
    if is_doubtful or len(used) < min(len(given), len(held)):
        raise Failure("ambiguous", UNCLEAR, FIX)
    return kept
