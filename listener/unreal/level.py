"""The open level: saving it, and loading another."""

from __future__ import annotations

import unreal

from listener.common.operation import Args, Editor, Failure, Result, refuse_unsaved
from listener.unreal.lookup import Actors, is_uefn, level_package, project_mount
from listener.unreal.readiness import require_ready
from listener.unreal.session import unsaved_work


def saved_level(editor: Editor) -> str:
    require_ready(editor)
    level = level_package()
    if level.startswith("/Temp/"):
        # Saving it would open a dialog, which blocks every call until someone answers.
        raise Failure("path_needed", "The level has never been saved.", "Save it once by hand, to give it a name.")
    return level


def get_current_level(args: Args, editor: Editor) -> Result:
    require_ready(editor)
    level = level_package()
    mount = None if level.startswith("/Temp/") else project_mount(editor)
    return {"level": level, "mount": mount, "actors": len(Actors().all), "unsaved": len(unsaved_work())}


def refuse_left_over(packages: list[unreal.Package]) -> None:
    if packages:
        left = [package.get_name() for package in packages[:50]]
        fix = "Check that the files are not read-only or locked, then save again. The editor's log has the cause."
        raise Failure("save_failed", f"{len(packages)} packages were not saved.", fix, "partial", left=left)


def save_level(args: Args, editor: Editor) -> Result:
    level, saving = saved_level(editor), unreal.EditorLoadingAndSavingUtils
    count = len(saving.get_dirty_map_packages())
    # This covers the separate packages that hold a partitioned level's actors.
    saving.save_dirty_packages(save_map_packages=True, save_content_packages=False)
    refuse_left_over(list(saving.get_dirty_map_packages()))
    return {"level": level, "saved": count, "unsaved": unsaved_work()}


def save_all(args: Args, editor: Editor) -> Result:
    saving = unreal.EditorLoadingAndSavingUtils
    # Fortnite's own packages can be dirty too, and are not ours to save.
    own = project_mount(editor) + "/" if is_uefn(editor) else "/"

    def dirty_content() -> list[unreal.Package]:
        return [package for package in saving.get_dirty_content_packages() if package.get_name().startswith(own)]

    count, content = save_level(args, editor)["saved"], dirty_content()
    if content:
        saving.save_packages(content, only_dirty=True)
    refuse_left_over(dirty_content())
    return {"saved": count + len(content), "unsaved": unsaved_work()}


def load_level(args: Args, editor: Editor) -> Result:
    require_ready(editor)
    path = args["path"].partition(".")[0]
    path = path if path.startswith("/") else f"{project_mount(editor)}/{path}"
    if not unreal.EditorAssetLibrary.does_asset_exist(path):
        raise Failure("not_found", f"There is no level at {path}.", 'list_assets {class_name: "World"} shows them.')
    if not args.get("discard"):
        dirty = [package.get_name() for package in unreal.EditorLoadingAndSavingUtils.get_dirty_map_packages()]
        refuse_unsaved(dirty, "Loading a level", "save_level")
    if not unreal.get_editor_subsystem(unreal.LevelEditorSubsystem).load_level(path):
        raise Failure("load_failed", f"The editor did not load {path}.", "Check that it is a level.", "unknown")
    editor.end_frame()
    return get_current_level(args, editor)
