"""Launch Session, through Epic's SessionToolset."""

from __future__ import annotations

from listener.common.operation import Args, Editor, Failure, Result
from listener.unreal.readiness import session_status
from listener.unreal.toolsets import ENABLE, begin_tool, call_tool, require_toolset, result_of

SESSION = "SessionToolset"


def status(args: Args, editor: Editor) -> Result:
    require_toolset(SESSION, "A playtest")
    launch = editor.state.get("launch")
    outcome = None if launch is None else result_of(launch, "session") if launch.is_complete else "StillRunning"
    return {"session": session_status(), "game": call_tool(SESSION, "GetGameState"), "last_step": outcome}


def begin(args: Args, editor: Editor) -> Result:
    """Starts StartSession or StartGame, which finish on a later tick."""
    require_toolset(SESSION, "A playtest")
    editor.state["launch"] = begin_tool(SESSION, args["tool"])
    if editor.state["launch"] is None:
        raise Failure("toolset_missing", f"Epic's {SESSION} is not switched on in this project.", ENABLE)
    return {}


def stop(args: Args, editor: Editor) -> Result:
    require_toolset(SESSION, "A playtest")
    editor.state.pop("launch", None)
    if session_status() != "Disconnected":
        call_tool(SESSION, "StopSession")
    editor.state.pop("no launch until", None)
    return status(args, editor)
