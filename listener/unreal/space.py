"""Unreal's X, Y, Z against the Left, Up, Forward that UEFN's interface and Verse show. Angles are degrees."""

from __future__ import annotations

import math
from typing import Any

Parts = dict[str, float]
Quaternion = tuple[float, float, float, float]
LUF = ("left", "up", "forward")


def quaternion_of(first: float, second: float, third: float) -> Quaternion:
    """Right-handed turns about the first, second and third fixed axes, in that order."""
    (sa, ca), (sb, cb), (sc, cc) = (
        (math.sin(h), math.cos(h)) for h in (math.radians(a / 2) for a in (first, second, third))
    )
    return (
        sa * cb * cc - ca * sb * sc,
        ca * sb * cc + sa * cb * sc,
        ca * cb * sc - sa * sb * cc,
        ca * cb * cc + sa * sb * sc,
    )


def angles_of(x: float, y: float, z: float, w: float) -> tuple[float, float, float]:
    sine = 2 * (w * y - z * x)
    if abs(sine) > 1 - 1e-12:
        # The first and third axes now coincide, so the third takes the whole turn.
        third = math.atan2(2 * (w * z - x * y), 1 - 2 * (x * x + z * z))
        return 0.0, math.copysign(90, sine), math.degrees(third)
    first = math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y))
    third = math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))
    return math.degrees(first), math.degrees(math.asin(sine)), math.degrees(third)


def named(names: Any, values: Any) -> Parts:
    return {name: round(value, 6) + 0.0 for name, value in zip(names, values)}


def to_luf(transform: dict[str, Any]) -> dict[str, Any]:
    """Converts whichever of location, rotation and scale are there, and keeps the other keys."""
    result = dict(transform)
    if "location" in transform:
        at = transform["location"]
        result["location"] = named(LUF, (-at["y"], at["z"], at["x"]))
    if "scale" in transform:
        result["scale"] = named(LUF, (transform["scale"][axis] for axis in "yzx"))
    if "rotation" in transform:
        turn = transform["rotation"]
        x, y, z, w = quaternion_of(-turn.get("roll", 0), -turn.get("pitch", 0), turn.get("yaw", 0))
        result["rotation"] = named(LUF, angles_of(y, -z, -x, w))
    return result


def from_luf(transform: dict[str, Any]) -> dict[str, Any]:
    result = dict(transform)
    if "location" in transform:
        at = transform["location"]
        result["location"] = named("xyz", (at["forward"], -at["left"], at["up"]))
    if "scale" in transform:
        result["scale"] = named("yzx", (transform["scale"][axis] for axis in LUF))
    if "rotation" in transform:
        left, up, forward, w = quaternion_of(*(transform["rotation"].get(axis, 0) for axis in LUF))
        roll, pitch, yaw = angles_of(-forward, left, -up, w)
        result["rotation"] = named(("roll", "pitch", "yaw"), (-roll, -pitch, yaw))
    return result


def incoming(args: dict[str, Any], space: str | None) -> dict[str, Any]:
    """A tool's arguments in X, Y, Z. In the other space, their three slots hold left, up and forward."""
    if space != "luf":
        return args
    slots = {"location": "xyz", "scale": "xyz", "rotation": ("roll", "pitch", "yaw")}
    parts = {key: dict(zip(LUF, (args[key].get(slot, 0) for slot in slots[key]))) for key in slots if key in args}
    return {**args, **from_luf(parts)}


def outgoing(result: dict[str, Any], space: str | None) -> dict[str, Any]:
    return to_luf(result) if space == "luf" else result
