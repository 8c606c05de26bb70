"""The engine's enums, and those that devices and Verse make at run time."""

from __future__ import annotations

import enum
from typing import Any

from unreal._structs import Text

DISPLAY_NAMES: dict[EnumBase, str] = {}


class EnumBase(enum.Enum):
    @classmethod
    def cast(cls, object: Any) -> Any:
        return cls(object)

    def get_display_name(self) -> Text:
        return Text(DISPLAY_NAMES.get(self, self.name.replace("_", " ").title()))

    def __str__(self) -> str:
        return repr(self)


class BypassContainerCheck(EnumBase):
    NO = 0


class ComponentMobility(EnumBase):
    STATIC, STATIONARY, MOVABLE = range(3)


class DataValidationResult(EnumBase):
    INVALID, VALID, NOT_VALIDATED = range(3)


class DataValidationUsecase(EnumBase):
    NONE, MANUAL, COMMANDLET, SAVE, PRE_SUBMIT, SCRIPT = range(6)


class FBXImportType(EnumBase):
    FBXIT_STATIC_MESH, FBXIT_SKELETAL_MESH, FBXIT_ANIMATION = range(3)


class FBXNormalImportMethod(EnumBase):
    FBXNIM_COMPUTE_NORMALS, FBXNIM_IMPORT_NORMALS, FBXNIM_IMPORT_NORMALS_AND_TANGENTS = range(3)


class VertexColorImportOption(EnumBase):
    REPLACE, IGNORE, OVERRIDE = range(3)


class PropertyAccessChangeNotifyMode(EnumBase):
    DEFAULT, NEVER, ALWAYS = range(3)


class SceneCaptureSource(EnumBase):
    SCS_SCENE_COLOR_HDR, SCS_SCENE_COLOR_HDR_NO_ALPHA, SCS_FINAL_COLOR_LDR = range(3)


class TextureRenderTargetFormat(EnumBase):
    RTF_RGBA8, RTF_RGBA8_SRGB, RTF_RGBA16F = 2, 3, 6
