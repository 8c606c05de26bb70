"""Bone collections came in 4.0. Before that, an armature has 32 numbered layers."""

from __future__ import annotations

from typing import Any

from listener.blender.versions.require import at_least

HAS_COLLECTIONS = at_least(4, 0)


def all_collections(armature: Any) -> Any:
    return getattr(armature, "collections_all", armature.collections)


def describe_collections(armature: Any) -> list[dict[str, Any]]:
    if HAS_COLLECTIONS:
        return [{"name": c.name, "visible": c.is_visible, "bones": len(c.bones)} for c in all_collections(armature)]
    counts = [sum(layer) for layer in zip(*(bone.layers[:] for bone in armature.bones))]
    return [{"name": str(n), "visible": armature.layers[n], "bones": count} for n, count in enumerate(counts) if count]


def put_away(armature: Any, bones: list[Any]) -> None:
    """Moves bones that no animator should touch out of sight."""
    for bone in bones:
        if not HAS_COLLECTIONS:
            bone.layers = [layer == 31 for layer in range(32)]
            continue
        if "Mechanism" not in all_collections(armature):
            armature.collections.new("Mechanism").is_visible = False
        for collection in list(bone.collections):
            collection.unassign(bone)
        all_collections(armature)["Mechanism"].assign(bone)
