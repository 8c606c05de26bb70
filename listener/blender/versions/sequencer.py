"""The sequencer's `sequences` became `strips` in 4.4."""

from __future__ import annotations

from typing import Any


def strips_of(sequencer: Any) -> Any:
    return sequencer.strips if hasattr(sequencer, "strips") else sequencer.sequences


def sound_strips(scene: Any) -> list[Any]:
    sequencer = scene.sequence_editor
    return [strip for strip in strips_of(sequencer) if strip.type == "SOUND"] if sequencer else []


def strip_frames(strip: Any) -> tuple[int, int]:
    """Its first frame, and the one after its last."""
    if hasattr(strip, "left_handle"):
        return strip.left_handle, strip.right_handle
    return strip.frame_final_start, strip.frame_final_end
