"""The editor as a whole: its state, saving, raw Python and quitting."""

from __future__ import annotations

import unreal

from listener.common.health import diagnose
from listener.common.operation import Args, Editor, Failure, Result, refuse_unsaved
from listener.unreal.transaction import refuse_during_play


def world_path() -> str | None:
    world = unreal.get_editor_subsystem(unreal.UnrealEditorSubsystem).get_editor_world()
    return world.get_path_name() if world else None


def unsaved_work() -> list[str]:
    saving = unreal.EditorLoadingAndSavingUtils
    return [package.get_name() for package in [*saving.get_dirty_map_packages(), *saving.get_dirty_content_packages()]]


def diagnostics(args: Args, editor: Editor) -> Result:
    return diagnose(editor, world_path())


def saved_level() -> str:
    """The open level's package."""
    refuse_during_play()
    level = world_path()
    if level is None or level.startswith("/Temp/"):
        # Saving it would open a dialog, which blocks every call until someone answers.
        raise Failure("path_needed", "The level has never been saved.", "Save it once by hand, to give it a name.")
    return level.partition(".")[0]


def save_level(args: Args, editor: Editor) -> Result:
    level = saved_level()
    saving = unreal.EditorLoadingAndSavingUtils
    # This covers the separate packages that hold a partitioned level's actors.
    saving.save_dirty_packages(save_map_packages=True, save_content_packages=False)
    left = [package.get_name() for package in saving.get_dirty_map_packages()]
    if left:
        fix = "Check that the files are not read-only or locked, then save again."
        raise Failure("save_failed", f"{len(left)} packages were not saved.", fix, "partial", left=left[:50])
    return {"level": level, "unsaved": unsaved_work()}


def quit_editor(args: Args, editor: Editor) -> Result:
    if not args.get("discard"):
        refuse_unsaved(unsaved_work(), "Stopping the editor", "save_level")
    editor.close_then(unreal.SystemLibrary.quit_editor)
    return {"project": editor.host.project()}
