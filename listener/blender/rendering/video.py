"""Frames into a video, by the sequencer of a scratch scene."""

from __future__ import annotations

import os
from contextlib import ExitStack
from typing import Any

import bpy

from listener.blender.operators import call_operator
from listener.blender.render_safety import borrow
from listener.blender.versions.rendering import format_settings, strips_of
from listener.common.operation import Failure

# The container, and its codecs for picture and sound.
CONTAINERS = {
    ".mp4": ("MPEG4", "H264", "AAC"),
    ".mov": ("QUICKTIME", "H264", "AAC"),
    ".mkv": ("MKV", "H264", "AAC"),
    ".webm": ("WEBM", "WEBM", "OPUS"),
}


def refuse_without_video() -> None:
    if not bpy.app.build_options.codec_ffmpeg:
        raise Failure("unsupported", "This Blender was built without FFmpeg.", "Render frames to .png files.")


def mix_sound(scene: Any, frames: range, path: str) -> bool:
    editor = scene.sequence_editor
    if editor is None or not any(strip.type == "SOUND" and not strip.mute for strip in strips_of(editor, True)):
        return False
    with ExitStack() as cleanup:
        # Each end of the range pushes the other along, so the end goes back last.
        cleanup.callback(setattr, scene, "frame_end", scene.frame_end)
        borrow(cleanup, scene, frame_start=frames[0])
        scene.frame_end = frames[-1]
        call_operator("sound.mixdown", filepath=path, container="WAV", codec="PCM", relative_path=False)
    return os.path.exists(path)


def encode_video(scene: Any, frames: range, files: list[str], path: str) -> str:
    container, codec, sound_codec = CONTAINERS[os.path.splitext(path)[1]]
    with ExitStack() as cleanup:
        reel = bpy.data.scenes.new("Backlot video")
        scratch = [reel]
        cleanup.callback(bpy.data.batch_remove, scratch)
        settings, strips = reel.render, strips_of(reel.sequence_editor_create())
        strip = strips.new_image("Frames", files[0], 1, 1)
        for file in files[1:]:
            strip.elements.append(os.path.basename(file))
        reel.frame_start, reel.frame_end = 1, len(files)
        # The frames have been through the view transform already.
        reel.view_settings.view_transform = "Standard"
        for name in ("resolution_x", "resolution_y", "resolution_percentage", "fps"):
            setattr(settings, name, getattr(scene.render, name))
        settings.fps_base = scene.render.fps_base * frames.step
        for name, value in format_settings("FFMPEG").items():
            setattr(settings.image_settings, name, value)
        settings.ffmpeg.format, settings.ffmpeg.codec, settings.ffmpeg.constant_rate_factor = container, codec, "HIGH"
        settings.ffmpeg.audio_codec = "NONE"
        if mix_sound(scene, frames, path + ".wav"):
            scratch.append(strips.new_sound("Sound", path + ".wav", 2, 1).sound)
            settings.ffmpeg.audio_codec = sound_codec
        # Nothing is drawn, and this engine needs no graphics driver.
        settings.engine, settings.filepath, settings.use_file_extension = "CYCLES", path, False
        call_operator("render.render", animation=True, scene=reel.name)
    return path
