"""Deciding whether a recorded change can be put back."""

from __future__ import annotations

import json
import math
from typing import Any

from listener.common.operation import Args, Failure


def is_alike(a: Any, b: Any) -> bool:
    if isinstance(a, dict) and isinstance(b, dict):
        # A reference is the same whatever its target is now called.
        keys = ("id",) if "id" in a and "id" in b else {*a, *b}
        return all(is_alike(a.get(key), b.get(key)) for key in keys)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(is_alike, a, b))
    if isinstance(a, (int, float)) and isinstance(b, (int, float)) and float in (type(a), type(b)):
        # Editors keep 32-bit floats, and angles are read to three decimals.
        return math.isclose(a, b, rel_tol=1e-6, abs_tol=6e-4)
    return a == b


def changed_since(change: Args, name: str, now: Any, left: Any) -> Failure:
    shown = [json.dumps(value, ensure_ascii=False)[:200] for value in (now, left)]
    message = f"{change.get('label', change['target'])}, {name}: it is now {shown[0]}, and the call left it {shown[1]}."
    return Failure("changed_since", message, "Revert the later change first, or edit it yourself.")


def is_due(change: Args, now: Any) -> bool:
    """False if it is back already. Raises if it has some third value."""
    if is_alike(now, change["after"]):
        return now != change["before"]
    if is_alike(now, change["before"]):
        return False
    raise changed_since(change, change["property"], now, change["after"])


def refuse_if_edited(change: Args, now: Args, left: Args) -> None:
    """For something that the call created, and that is about to be removed."""
    for name, value in left.items():
        if not is_alike(now.get(name), value):
            raise changed_since(change, name, now.get(name), value)
