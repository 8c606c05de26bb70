"""Materials without nodes, and what Eevee needs before it shows one as see-through."""

from __future__ import annotations

from typing import Any

from listener.blender.node_lookup import find_node
from listener.blender.versions.require import at_least
from listener.blender.versions.shader_trees import shader_tree
from listener.common.operation import Args


def copy_plain_look(material: Any) -> None:
    """Before 5.0 a material may have no nodes, and its first ones are grey whatever its colour."""
    inputs = find_node(shader_tree(material), "BSDF_PRINCIPLED").inputs
    for name, own in (("Base Color", "diffuse_color"), ("Metallic", "metallic"), ("Roughness", "roughness")):
        inputs[name].default_value = getattr(material, own)


def alpha_settings() -> Args:
    return {} if at_least(4, 2) else {"blend_method": "HASHED", "shadow_method": "HASHED"}


def refraction_settings() -> Args:
    return {"use_raytrace_refraction" if at_least(4, 2) else "use_screen_refraction": True}
