"""A playtest session, reduced to its states and their delays."""

from __future__ import annotations

from collections.abc import Callable

from unreal._engine import engine
from unreal._log import editor_log
from unreal._verse_build import verse_build

LAUNCH_SECONDS, STEP_SECONDS = 1.5, 0.3


class ToolError(Exception):
    """A toolset's refusal."""


class Pending:
    """The outcome of a tool that finishes on a later tick."""

    def __init__(self, seconds: float, work: Callable[[], bool]) -> None:
        self.on_done: Callable[[str], object] = lambda outcome: None
        engine.later(seconds, lambda: self.on_done("Completed" if work() else "Failed"))


def can_upload() -> bool:
    script = next(engine.content_folder.rglob("*.py"), None)
    if script:
        editor_log.write(f"LogValkyrie: Error: ContainsPythonData: {script.as_posix()}")
    return script is None and not verse_build.run()


class Session:
    def __init__(self) -> None:
        self.status = "Disconnected"
        self.is_game_running = False
        self.stops = 0

    def require(self, status: str) -> None:
        if self.status != status:
            raise ToolError(f"The session is {self.status}, not {status}.")

    def upload(self, seconds: float, status: str, status_if_failed: str) -> Pending:
        self.status, stops = status, self.stops

        def finish() -> bool:
            if stops != self.stops:
                return False
            is_uploaded = can_upload()
            self.status = "Connected" if is_uploaded else status_if_failed
            return is_uploaded

        return Pending(seconds, finish)

    def start(self, location: object = None, rotation: object = None) -> Pending:
        self.require("Disconnected")
        self.is_game_running = location is not None
        return self.upload(LAUNCH_SECONDS, "Connecting", "Disconnected")

    def push_changes(self, verse_only: bool = False) -> Pending:
        self.require("Connected")
        return self.upload(STEP_SECONDS, "UpdatingContent", "Connected")

    def stop(self) -> None:
        self.status, self.is_game_running = "Disconnected", False
        self.stops += 1

    def set_game_running(self, is_running: bool) -> Pending:
        self.require("Connected")

        def finish() -> bool:
            self.is_game_running = is_running
            return self.status != "Disconnected"

        return Pending(STEP_SECONDS, finish)

    def game_state(self) -> str:
        if self.status in ("Disconnected", "Connecting"):
            return "Unconnected"
        return "Running" if self.is_game_running else "CanStart"


session = Session()
