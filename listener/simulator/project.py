"""A project folder, laid out as UEFN does it."""

from __future__ import annotations

import json
from pathlib import Path

from demo_island import build_demo_project, build_empty_island
from digest import digest_lines
from unreal._assets import World, assets, scan_project_assets
from unreal._engine import engine
from unreal._level import level
from unreal._log import editor_log
from unreal._verse_build import verse_build

# New UEFN projects are mounted under a GUID, not under /Game.
ROOT_PLUGIN = "5f1c9a70-3be2-4d86-9a41-7c0e2b6d8f13"


def write_project_file(folder: Path) -> Path:
    description = {
        "fileVersion": 15,
        "title": folder.name,
        "bindings": {
            "projectId": "c83d1e52-6a07-4f9b-b2c4-95e1d7a0364f",
            "modules": {ROOT_PLUGIN: ROOT_PLUGIN},
            "projectVersePath": "/simulator@fortnite.com/" + "".join(filter(str.isalnum, folder.name)),
        },
        "compatibilityVersion": "43.00",
        "plugins": [{"name": ROOT_PLUGIN, "bIsRoot": True, "bIsPublic": False}],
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


def mount(file: Path) -> None:
    plugins = json.loads(file.read_text("utf-8-sig")).get("plugins", ())
    root = next((plugin["name"] for plugin in plugins if plugin.get("bIsRoot")), file.stem)
    nested = file.parent / "Plugins" / root / "Content"
    engine.project_folder, engine.mount = file.parent, "/" + root
    engine.content_folder = nested if nested.is_dir() else file.parent / "Content"


def write_digest(project: Path) -> None:
    file = project.parent / "Saved/VerseProject" / project.stem / "Digests/BuiltIn/Fortnite/Fortnite.digest.verse"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(digest_lines()), "utf-8")


def open_project(folder: Path, wants_demo: bool) -> None:
    """Adds only what the folder lacks. With no level but the real editor's, it opens an untitled one."""
    existing = min(folder.glob("*.uefnproject"), default=None)
    file = existing or write_project_file(folder)
    mount(file)
    editor_log.write(f"LogValkyrie: Opening project '{file.as_posix()}'")
    scan_project_assets()
    has_levels = any(engine.content_folder.rglob("*.umap"))
    if wants_demo and not existing and not has_levels:
        build_demo_project()
    else:
        verse_build.run()
        worlds = [asset for asset in assets.values() if isinstance(asset, World)]
        if worlds:
            level.load(next((world for world in worlds if world._name == "Island"), worlds[0]))
        elif not has_levels:
            build_empty_island()
    write_digest(file)
    editor_log.write(f"LogValkyrie: Display: Successfully opened project '{file.as_posix()}'")
