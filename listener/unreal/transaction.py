"""Undo steps for Unreal's editors."""

from __future__ import annotations

import functools

import unreal

from listener.common.operation import Args, Editor, Failure, Operation, Result
from listener.common.step import Step, Write


def refuse_during_play() -> None:
    # The editor subsystems log an error and return nothing at all during play, which would read as an empty level.
    if unreal.get_editor_subsystem(unreal.LevelEditorSubsystem).is_in_play_in_editor():
        raise Failure("playing", "The editor is in Play mode.", "Stop playing, then send the call again.")


def write(work: Write) -> Operation:
    """Makes an operation of a function that changes the level, as one undo step."""

    @functools.wraps(work)
    def operation(args: Args, editor: Editor) -> Result:
        refuse_during_play()
        with unreal.ScopedEditorTransaction("Backlot: " + work.__name__.replace("_", " ")) as transaction:
            try:
                return Step(editor).run(work, args)
            except Failure as failure:
                # Cancelling reverts nothing. It drops the undo entry, which is right only once all is put back.
                if failure.backlot_error["outcome"] != "partial":
                    transaction.cancel()
                raise

    return operation
