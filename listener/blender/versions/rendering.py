"""Render engines, output formats and the sequencer."""

from __future__ import annotations

from typing import Any

from listener.blender.versions.require import at_least
from listener.common.operation import Args

MEDIA = {"FFMPEG": "VIDEO", "OPEN_EXR_MULTILAYER": "MULTI_LAYER_IMAGE"}


def engine_id(engine: str) -> str:
    if engine == "eevee":
        return "BLENDER_EEVEE_NEXT" if at_least(4, 2) and not at_least(5) else "BLENDER_EEVEE"
    return "CYCLES" if engine == "cycles" else "BLENDER_WORKBENCH"


def format_settings(file_format: str) -> Args:
    """From 5.0 on, the kind of media decides which formats there are."""
    media = {"media_type": MEDIA.get(file_format, "IMAGE")} if at_least(5) else {}
    return {**media, "file_format": file_format}


def reflection_settings(on: bool) -> Args:
    return {"use_raytracing": on} if at_least(4, 2) else {"use_ssr": on, "use_ssr_refraction": on, "use_gtao": on}


def motion_blur_path(engine: str) -> str:
    """Before 4.2 Eevee has a switch of its own."""
    return "eevee.use_motion_blur" if engine == "BLENDER_EEVEE" and not at_least(4, 2) else "render.use_motion_blur"


def strips_of(editor: Any, nested: bool = False) -> Any:
    return getattr(editor, ("strips" if at_least(4, 4) else "sequences") + "_all" * nested)
