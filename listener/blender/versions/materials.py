"""What Eevee needs before it shows a material as see-through."""

from __future__ import annotations

from listener.blender.versions.require import at_least
from listener.common.operation import Args


def alpha_settings() -> Args:
    return {} if at_least(4, 2) else {"blend_method": "HASHED", "shadow_method": "HASHED"}


def refraction_settings() -> Args:
    return {"use_raytrace_refraction" if at_least(4, 2) else "use_screen_refraction": True}
