"""Sharp edges. Before 4.1 they show only while the mesh has Auto Smooth on."""

from __future__ import annotations

import math
from typing import Any

from listener.blender.versions.require import at_least


def sharp_edge_settings(mesh: Any) -> dict[str, Any]:
    """What must be set on the mesh for its edges' own flags to decide the shading."""
    if at_least(4, 1) or (mesh.use_auto_smooth and mesh.auto_smooth_angle > 3.14):
        return {}
    return {"use_auto_smooth": True, "auto_smooth_angle": math.pi}


def show_sharp_edges(new_mesh: Any) -> None:
    for name, value in sharp_edge_settings(new_mesh).items():
        setattr(new_mesh, name, value)
