"""Scene captures and render targets."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from unreal._actors import Actor, SceneComponent, root_alias
from unreal._drawing import draw, png
from unreal._engine import expect
from unreal._enums import SceneCaptureSource, TextureRenderTargetFormat
from unreal._kinds import FLAG, INTEGER, REAL, Held, native_choice
from unreal._level import level
from unreal._objects import Attribute, Object
from unreal._structs import LinearColor


class TextureRenderTarget2D(Object):
    __slots__ = ("_is_8_bit", "_rows")
    _module = "Engine"
    _is_8_bit: bool
    _rows: list[bytearray]

    size_x = Attribute[int](INTEGER)
    size_y = Attribute[int](INTEGER)


class SceneCaptureComponent2D(SceneComponent):
    texture_target = Attribute[Any](Held(TextureRenderTarget2D), has_setter=True)
    fov_angle = Attribute[float](REAL, 90.0, has_setter=True)
    capture_source = Attribute[SceneCaptureSource](native_choice(SceneCaptureSource), has_setter=True)
    capture_every_frame = Attribute[bool](FLAG, True, has_setter=True)

    def capture_scene(self) -> None:
        target = self.texture_target
        if target is not None:
            pose = (self.relative_location, self.relative_rotation)
            target._rows = draw(level.actors.values(), *pose, self.fov_angle, target.size_x, target.size_y)


class SceneCapture2D(Actor):
    _root_type, _root_name = SceneCaptureComponent2D, "NewSceneCaptureComponent2D"
    _editor_properties = root_alias("capture_component2d")

    @property
    def capture_component2d(self) -> SceneCaptureComponent2D:
        return SceneCaptureComponent2D.cast(self._root)


class RenderingLibrary(Object):
    _module = "Engine"

    @staticmethod
    def create_render_target2d(
        world_context_object: Object | None,
        width: int = 256,
        height: int = 256,
        format: TextureRenderTargetFormat = TextureRenderTargetFormat.RTF_RGBA16F,
        clear_color: LinearColor | None = None,
        auto_generate_mip_maps: bool = False,
        support_ua_vs: bool = False,
    ) -> TextureRenderTarget2D | None:
        expect(format, TextureRenderTargetFormat, "Format")
        if world_context_object is None or min(width, height) < 1:
            return None
        target = TextureRenderTarget2D()
        target._state = {"size_x": width, "size_y": height}
        target._is_8_bit = format is not TextureRenderTargetFormat.RTF_RGBA16F
        target._rows = [bytearray(3 * width)] * height
        return target

    @staticmethod
    def export_render_target(
        world_context_object: Object | None,
        texture_render_target: TextureRenderTarget2D,
        file_path: str,
        file_name: str,
    ) -> None:
        """Only an 8-bit target gives a PNG, whatever the file is called."""
        expect(texture_render_target, TextureRenderTarget2D, "TextureRenderTarget")
        Path(file_path).mkdir(parents=True, exist_ok=True)
        image = png(texture_render_target._rows) if texture_render_target._is_8_bit else b"#?RADIANCE\n"
        Path(file_path, file_name).write_bytes(image)

    @staticmethod
    def release_render_target2d(texture_render_target: TextureRenderTarget2D) -> None:
        expect(texture_render_target, TextureRenderTarget2D, "TextureRenderTarget")
