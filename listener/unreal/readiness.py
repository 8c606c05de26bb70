"""Times at which the editor must be left alone."""

from __future__ import annotations

import time

import unreal

from listener.common.operation import Editor, Failure
from listener.unreal.toolsets import call_tool, has_toolset

RECHECK_SECONDS = 0.25


def session_status() -> str | None:
    try:
        return call_tool("SessionToolset", "GetSessionStatus") if has_toolset("SessionToolset") else None
    except Failure:
        return None


def hold_while_launching(editor: Editor) -> None:
    """A call during a starting Launch Session can break its validation. The server sends a held call again."""
    now, launch = time.monotonic(), editor.state.get("launch")
    if launch is None or launch.is_complete:
        if now < editor.state.get("no launch until", 0):
            return
        if session_status() not in ("Connecting", "UpdatingContent"):
            editor.state["no launch until"] = now + RECHECK_SECONDS
            return
    message = "UEFN is launching or updating a session, and a call now could break its validation."
    raise Failure("held", message, "Wait until playtest_status says Connected, then send the call again.")


def require_ready(editor: Editor) -> None:
    hold_while_launching(editor)
    # The editor subsystems log an error and return nothing at all during play, which would read as an empty level.
    if unreal.get_editor_subsystem(unreal.LevelEditorSubsystem).is_in_play_in_editor():
        raise Failure("playing", "The editor is in Play mode.", "Stop playing, then send the call again.")
