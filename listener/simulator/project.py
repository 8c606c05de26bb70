"""A project folder, laid out as UEFN does it."""

from __future__ import annotations

import json
from pathlib import Path

from unreal._engine import MOUNT


def project_file(folder: Path) -> Path | None:
    return min(folder.glob("*.uefnproject"), default=None)


def write_project_file(folder: Path) -> Path:
    plugin = MOUNT[1:]
    description = {
        "fileVersion": 15,
        "title": folder.name,
        "bindings": {
            "projectId": "c83d1e52-6a07-4f9b-b2c4-95e1d7a0364f",
            "modules": {plugin: plugin},
            "projectVersePath": "/simulator@fortnite.com/" + "".join(filter(str.isalnum, folder.name)),
        },
        "compatibilityVersion": "43.00",
        "plugins": [{"name": plugin, "bIsRoot": True, "bIsPublic": False}],
        "dataSets": {
            "experimental": {
                "pythonExperimental": {"bEnablePythonForProject": True},
                "toolsets": {"bEnableToolsetsForProject": True},
            }
        },
    }
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / f"{folder.name}.uefnproject"
    file.write_text(json.dumps(description, indent="\t"), "utf-8")
    return file
