"""Where a mesh keeps its data. Most of it moved into attributes on the way to 4.0."""

from __future__ import annotations

from array import array
from typing import Any

from listener.blender.versions.require import at_least

# Blender adds and drops these as it pleases while they hold only zeros.
OPTIONAL = ("sharp_face", "sharp_edge", "material_index", "uv_seam", ".uv_seam")
HIDDEN_BUT_WORK = (".edge_verts", ".corner_vert", ".uv_seam", ".sculpt_face_set", ".sculpt_mask")


def mesh_columns(mesh: Any) -> list[tuple[str, Any]]:
    """Every list of elements in a mesh that holds someone's work, each by a name."""
    kept = [a for a in mesh.attributes if not a.name.startswith(".") or a.name in HIDDEN_BUT_WORK]
    columns = [(attribute.name, attribute.data) for attribute in kept]
    columns += [("skin", layer.data) for layer in mesh.skin_vertices]
    if not at_least(4):
        columns += [(name, getattr(mesh, name)) for name in ("vertices", "edges", "loops", "polygons")]
        columns += [("uv " + layer.name, layer.data) for layer in mesh.uv_layers]
    return sorted(columns, key=lambda column: column[0])


def custom_normals(mesh: Any) -> bytes:
    if not mesh.has_custom_normals or "custom_normal" in mesh.attributes:
        return b""
    if not at_least(4, 1):
        mesh.calc_normals_split()
    normals = array("f", bytes(12 * len(mesh.loops)))
    mesh.loops.foreach_get("normal", normals)
    return normals.tobytes()
