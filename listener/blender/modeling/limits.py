"""Refusing geometry that would hang Blender or exhaust its memory, and so cost the person their unsaved work."""

from __future__ import annotations

from typing import Any

from listener.common.operation import Failure

MOST_FACES = 5_000_000


def refuse_too_many(faces: float, fix: str, most: int = MOST_FACES) -> None:
    if faces > most:
        raise Failure("too_large", f"That would make over {most:,} faces.", fix)


def faces_after_modifiers(obj: Any) -> float:
    """An estimate for the viewport, from the modifiers that multiply faces."""
    if obj.type != "MESH":
        return 0
    faces = most = len(obj.data.polygons)
    for modifier in obj.modifiers:
        if not modifier.show_viewport:
            continue
        if modifier.type == "SUBSURF":
            faces *= 4**modifier.levels
        elif modifier.type == "ARRAY" and modifier.fit_type == "FIXED_COUNT":
            faces *= modifier.count
        elif modifier.type == "SCREW":
            faces = max(faces, len(obj.data.edges)) * modifier.steps * modifier.iterations
        elif modifier.type == "DECIMATE" and modifier.decimate_type == "COLLAPSE":
            faces *= modifier.ratio
        elif modifier.type == "REMESH" and modifier.mode == "VOXEL":
            faces = sum(face.area for face in obj.data.polygons) / max(modifier.voxel_size, 1e-9) ** 2
        elif modifier.type == "REMESH":
            faces = 3 * 4**modifier.octree_depth
        most = max(most, faces)
    return most
