"""Blender's own undo, for work that recorded values cannot put back."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import bpy

from listener.blender.history import (
    file_stamp,
    in_window,
    is_dragging,
    mark_changed,
    prepare_to_change,
    push_undo,
    run_step,
    settle,
)
from listener.common.operation import Args, Editor, Failure, Operation, Result
from listener.common.python import kept_namespaces
from listener.common.step import Step, note_undo


def undo_obstacle() -> str | None:
    preferences = bpy.context.preferences.edit
    if not preferences.use_global_undo or preferences.undo_steps < 2:
        return "undo is switched off in Blender's preferences"
    if is_dragging():
        return "someone was in the middle of moving something"
    if bpy.context.mode != "OBJECT":
        return "Blender was not in Object Mode, the only one in which undo covers the whole file"
    return None


class UndoneStep(Step):
    """For a batch that undo will roll back.

    What only undo can put back may free the curves, constraints or bones that earlier restores hold, and touching
    those crashes Blender. So from then on, the earlier changes are left to undo as well.
    """

    def on_failure(self, what: str, restore: Callable[[], object] | None, recorded: bool = False) -> None:
        if restore is None:
            for index in reversed(range(len(self.restores))):
                earlier, pending = self.restores[index]
                if pending is None:
                    break
                self.restores[index] = (earlier, None)
        super().on_failure(what, restore, recorded)


def undoable(editor: Editor, title: str, work: Callable[[], Result], obstacle: str | None = None) -> Result:
    """Runs work as an undo step that holds nothing else, and undoes that step if it fails partway."""
    obstacle = obstacle or undo_obstacle()
    prepare_to_change(editor)
    # With a window, other add-ons' timers may have changed things since the last step.
    if not settle(editor) and not bpy.app.background and not obstacle:
        push_undo("Before Backlot: " + title)
    stamp = file_stamp()
    history_moved: list[object] = []

    def note_move(*_: object) -> None:
        history_moved.append(True)

    watched = [bpy.app.handlers.undo_pre, bpy.app.handlers.redo_pre, bpy.app.handlers.load_pre]
    for handlers in watched:
        handlers.append(note_move)
    changed = True
    try:
        return work()
    except Failure as failure:
        if failure.backlot_error["outcome"] == "partial":
            if history_moved or stamp != file_stamp():
                obstacle = "it saved or opened a file, or used undo itself"
            note_undo(failure, obstacle or undo_now(editor, title), "files, preferences or image pixels")
        changed = failure.backlot_error["outcome"] == "partial"
        raise
    finally:
        for handlers in watched:
            if note_move in handlers:
                handlers.remove(note_move)
        if history_moved or stamp != file_stamp():
            # After a file load, the context has no window until Blender's next frame.
            editor.end_frame()
            editor.publish()
        if changed:
            mark_changed(editor, title)


def with_undo(plain: Any) -> Operation:
    """Goes above `@write`, for work that calls `step.on_failure(what, None)`: Blender's undo rolls that back."""
    work = plain.__wrapped__

    @functools.wraps(work)
    def operation(args: Args, editor: Editor) -> Result:
        return undoable(editor, work.__name__.replace("_", " "), lambda: run_step(Step(editor), work, args))

    vars(operation)["needs_undo"] = True
    return operation


def undo_now(editor: Editor, title: str) -> str | None:
    try:
        with in_window():
            if bpy.context.mode != "OBJECT":
                bpy.ops.object.mode_set(mode="OBJECT")
            push_undo(f"Backlot: {title} (failed)")
            bpy.ops.ed.undo()
    except RuntimeError as error:
        return f"Blender refused ({str(error).strip()})"
    forget_stale_data(editor)
    return None


def forget_stale_data(editor: Editor) -> None:
    """Undo frees data without telling Python, and touching a stale part of a data-block crashes Blender."""
    for namespace in kept_namespaces(editor).values():
        for name, value in list(namespace.items()):
            if isinstance(value, bpy.types.bpy_struct) and not isinstance(value, bpy.types.ID):
                del namespace[name]
