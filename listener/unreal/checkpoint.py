"""Copies of the level as it was last saved."""

from __future__ import annotations

import shutil
from pathlib import Path

import unreal

from listener.common.operation import Args, Editor, Failure, Result, refuse_unsaved
from listener.unreal.level import saved_level
from listener.unreal.readiness import require_ready
from listener.unreal.session import unsaved_work


def level_parts(level: str) -> list[str]:
    """The level's files and folders, relative to its Content folder."""
    path = level.split("/", 2)[2]
    return [f"{path}.umap", f"{path}_BuiltData.uasset", f"__ExternalActors__/{path}", f"__ExternalObjects__/{path}"]


def content_folder(level: str, editor: Editor) -> Path:
    project = Path(editor.host.project() or "")
    root = project.parent if project.is_file() else project
    for folder in (root / "Plugins" / level.split("/")[1] / "Content", root / "Content"):
        if (folder / level_parts(level)[0]).is_file():
            return folder
    raise Failure("not_found", f"The file of {level} is not in {root}.", "Only the project's own levels are copied.")


def copy_level(level: str, source: Path, destination: Path) -> None:
    """Makes the destination hold exactly the source's parts, so actors saved since are gone too."""
    for part in level_parts(level):
        if (destination / part).is_dir():
            shutil.rmtree(destination / part)
        if (source / part).is_dir():
            shutil.copytree(source / part, destination / part, copy_function=shutil.copyfile)
        elif (source / part).is_file():
            (destination / part).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / part, destination / part)
        else:
            (destination / part).unlink(missing_ok=True)


def create(args: Args, editor: Editor) -> Result:
    level = saved_level(editor)
    copy_level(level, content_folder(level, editor), Path(args["folder"]))
    unsaved = len(unsaved_work())
    note = f"{unsaved} unsaved packages are not in it: it holds the level as last saved. Use save_level first."
    return {"source": level, **({"note": note} if unsaved else {})}


def restore(args: Args, editor: Editor) -> Result:
    require_ready(editor)
    if not args["discard"]:
        refuse_unsaved(unsaved_work(), "Restoring a checkpoint", "save_level")
    level, backup = args["source"], Path(args["backup_folder"])
    content = content_folder(level, editor)
    copy_level(level, content, backup)
    # The editor holds a loaded level's files open.
    unreal.EditorLoadingAndSavingUtils.new_blank_map(save_existing_map=False)
    try:
        copy_level(level, Path(args["folder"]), content)
    except OSError as error:
        fix = f"Unlock the files and restore again. The level as it was is in {backup}."
        raise Failure("restore_failed", str(error), fix, "partial") from None
    finally:
        loaded = unreal.get_editor_subsystem(unreal.LevelEditorSubsystem).load_level(level)
    if not loaded:
        raise Failure(
            "restore_failed", "The files are restored but did not load.", "Open the level by hand.", "partial"
        )
    return {"source": level}
