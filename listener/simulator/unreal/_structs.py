"""Value types. As in Unreal, they are copied on the way in and out."""

from __future__ import annotations


class Name:
    """Not a str, and the empty one prints as None."""

    def __init__(self, value: str = "", /) -> None:
        self._text = value or "None"

    def __str__(self) -> str:
        return self._text


class Vector:
    __slots__ = ("x", "y", "z")

    def __init__(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> None:
        self.x, self.y, self.z = x + 0.0, y + 0.0, z + 0.0

    def __add__(self, other: Vector) -> Vector:
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vector) -> Vector:
        return Vector(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, other: float) -> Vector:
        return Vector(self.x * other, self.y * other, self.z * other)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector) and (self.x, self.y, self.z) == (other.x, other.y, other.z)

    def __repr__(self) -> str:
        return f"<Struct 'Vector' {{x: {self.x:f}, y: {self.y:f}, z: {self.z:f}}}>"


class Rotator:
    __slots__ = ("pitch", "roll", "yaw")

    def __init__(self, roll: float = 0.0, pitch: float = 0.0, yaw: float = 0.0) -> None:
        self.roll, self.pitch, self.yaw = roll + 0.0, pitch + 0.0, yaw + 0.0

    def __repr__(self) -> str:
        return f"<Struct 'Rotator' {{pitch: {self.pitch:f}, yaw: {self.yaw:f}, roll: {self.roll:f}}}>"
