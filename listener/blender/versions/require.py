"""Which Blender this is. Each other file in this folder holds the differences between versions for one topic."""

from __future__ import annotations

import bpy

from listener.common.operation import Failure


def at_least(major: int, minor: int = 0) -> bool:
    return bpy.app.version >= (major, minor)


def require(feature: str, major: int, minor: int = 0, instead: str = "") -> None:
    """Refuses a feature that came in a later version. `instead` is a sentence on what to do in this one."""
    if not at_least(major, minor):
        raise unsupported(feature, f"{major}.{minor} or later", instead)


def require_before(feature: str, major: int, minor: int = 0, instead: str = "") -> None:
    """Refuses a feature that the given version removed."""
    if at_least(major, minor):
        raise unsupported(feature, f"older than {major}.{minor}", instead)


def unsupported(feature: str, needed: str, instead: str) -> Failure:
    message = f"{feature} needs Blender {needed}, and this is {'.'.join(map(str, bpy.app.version))}."
    return Failure("unsupported", message, instead or f"Open the file in Blender {needed}.", needs=needed)
