"""Editor values as JSON values."""

from __future__ import annotations

import contextlib
from typing import Any

MAX_DEPTH = 50


def to_plain(value: Any, parents: tuple[int, ...] = ()) -> Any:
    if isinstance(value, int) and abs(value) > 2**53:
        return str(value)  # JavaScript would round it.
    if value is None or isinstance(value, (str, int, float)):
        return value
    if id(value) in parents or len(parents) >= MAX_DEPTH:
        return "<nested too deeply>"
    parents = (*parents, id(value))
    kind = type(value)
    if isinstance(value, dict) or (kind.__name__ == "Map" and hasattr(value, "items")):
        return {str(key): to_plain(item, parents) for key, item in value.items()}
    if kind.__name__ == "Rotator":
        return {axis: getattr(value, axis) for axis in ("roll", "pitch", "yaw")}
    if kind.__name__ in ("Vector", "Euler"):
        return {axis: getattr(value, axis) for axis in "xyzw" if hasattr(value, axis)}
    if hasattr(kind, "get_path_name"):
        return value.get_path_name()
    if hasattr(kind, "__len__") and kind is not bytes:
        with contextlib.suppress(TypeError):
            return [to_plain(item, parents) for item in value]
    if kind.__module__ == "numpy" and hasattr(kind, "item"):
        return to_plain(value.item(), parents)
    return str(value) if kind.__name__ in ("Name", "Text") else repr(value)
