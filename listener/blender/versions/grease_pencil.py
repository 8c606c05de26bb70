"""Grease Pencil was rewritten in 4.3, and from 5.1 a stroke, not its material, says whether it is filled."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.versions.require import at_least

IS_REWRITTEN = at_least(4, 3)
OBJECT_TYPE = "GREASEPENCIL" if IS_REWRITTEN else "GPENCIL"
DATA_KIND = "grease_pencils_v3" if hasattr(bpy.data, "grease_pencils_v3") else "grease_pencils"


def strokes_of(frame: Any) -> Any:
    return frame.drawing.strokes if IS_REWRITTEN else frame.strokes


def show_fill(style: Any) -> None:
    if not at_least(5, 1):
        style.show_fill = True


def add_stroke(frame: Any, points: list[Any], width: float, material: int, closed: bool, filled: bool) -> None:
    if not IS_REWRITTEN:
        stroke = frame.strokes.new()
        stroke.line_width, stroke.material_index, stroke.use_cyclic = 1000, material, closed
        stroke.points.add(len(points))
        stroke.points.foreach_set("co", [number for point in points for number in point])
        stroke.points.foreach_set("pressure", [width] * len(points))
        return
    frame.drawing.add_strokes([len(points)])
    strokes = frame.drawing.strokes
    stroke = strokes[len(strokes) - 1]
    stroke.material_index, stroke.cyclic = material, closed
    if filled and at_least(5, 1):
        stroke.fill_id = max(other.fill_id for other in strokes) + 1
    for point, position in zip(stroke.points, points):
        point.position, point.radius, point.opacity = position, width / 2, 1
