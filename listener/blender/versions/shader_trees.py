"""The node trees of materials, worlds and lights."""

from __future__ import annotations

from typing import Any

from listener.blender.versions.require import at_least

# Blender 4.0 renamed these inputs of the Principled BSDF.
RENAMED_INPUTS = {
    "Subsurface": "Subsurface Weight",
    "Specular": "Specular IOR Level",
    "Transmission": "Transmission Weight",
    "Clearcoat": "Coat Weight",
    "Clearcoat Roughness": "Coat Roughness",
    "Clearcoat Normal": "Coat Normal",
    "Sheen": "Sheen Weight",
    "Emission": "Emission Color",
}
# Sockets that versions call by different names, both ways round.
SOCKET_ALIASES = [pair for old, new in {**RENAMED_INPUTS, "Fac": "Factor"}.items() for pair in ((old, new), (new, old))]


def uses_nodes(owner: Any) -> bool:
    return owner.node_tree is not None and (at_least(5) or owner.use_nodes)


def shader_tree(owner: Any) -> Any:
    """Before 5.0, nodes must be turned on first. That change is not recorded."""
    if not uses_nodes(owner):
        owner.use_nodes = True
    return owner.node_tree
