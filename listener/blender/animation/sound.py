"""Sound on the timeline."""

from __future__ import annotations

import os
from typing import Any

import bpy

from listener.blender.animation.targets import invalid
from listener.blender.blocks import adopting
from listener.blender.guards import existing_file, refuse_linked
from listener.blender.history import write
from listener.blender.properties import set_value
from listener.blender.versions.sequencer import strip_frames, strips_of
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step


def describe_sound(strip: Any) -> Result:
    start, after = strip_frames(strip)
    return {
        "name": strip.name,
        "frames": [start, after - 1],
        "channel": strip.channel,
        "volume": round(strip.volume, 4),
    }


@write
def add_sound(args: Args, step: Step) -> Result:
    if not bpy.app.build_options.audaspace:
        raise Failure("unsupported", "This Blender was built without audio.", "Use a build from blender.org.")
    scene, path = bpy.context.scene, existing_file(args["path"])
    refuse_linked(scene)
    if scene.sequence_editor is None:
        step.on_failure("an empty sequencer remains", scene.sequence_editor_clear)
    strips = strips_of(scene.sequence_editor_create())
    channel = args.get("channel", min(128, 1 + max((strip.channel for strip in strips), default=0)))
    name, start = args.get("name", os.path.basename(path)), args.get("frame", scene.frame_start)
    unreadable = invalid(f"Blender finds no sound in {path}.", "Use a WAV, FLAC, Ogg or MP3 file.")
    with adopting(step):
        try:
            strip = strips.new_sound(name, path, channel, start)
        except RuntimeError:
            raise unreadable from None
    step.on_failure("a sound strip remains", lambda: strips.remove(strip))
    first, after = strip_frames(strip)
    if after - first <= 1 and not strip.sound.samplerate:
        raise unreadable
    strip.volume = args.get("volume", 1)
    if args.get("pack"):
        strip.sound.pack()
    if args.get("fit_scene"):
        set_value(step, scene, "frame_end", after - 1)
    step.record(scene.name, "sound strip", None, strip.name)
    return {"sound": describe_sound(strip)}
