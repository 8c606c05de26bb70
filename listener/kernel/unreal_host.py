"""UEFN, Unreal Engine and the simulator, driven by Slate's tick."""

from __future__ import annotations

import sys
from collections.abc import Callable


class UnrealHost:
    has_ticks = True

    def __init__(self) -> None:
        import unreal

        self.unreal = unreal
        self.is_uefn = hasattr(unreal, "FortCreativeDeviceProp")
        self.kind = "simulator" if hasattr(unreal, "BACKLOT_SIMULATOR") else "uefn" if self.is_uefn else "unreal"
        self.version = unreal.SystemLibrary.get_engine_version()
        self.executable = sys.executable
        command_line = unreal.SystemLibrary.get_command_line().lower()
        self.headless = "-renderoffscreen" in command_line or "-nullrhi" in command_line
        self.is_commandlet = " -run=" in " " + command_line

    def project(self) -> str | None:
        unreal = self.unreal
        if not self.is_uefn:
            return unreal.Paths.convert_relative_path_to_full(unreal.Paths.get_project_file_path())
        # In UEFN, Paths names Fortnite itself. This library is undocumented, and has no project on the home screen.
        try:
            library = unreal.ValkyrieProjectLibrary
            return str(library.get_project_directory(library.get_main_project())) or None
        except Exception:
            return None

    def log(self, message: str) -> None:
        self.unreal.log("Backlot: " + message)

    def subscribe(self, tick: Callable[[], bool]) -> Callable[[], None]:
        handle = self.unreal.register_slate_post_tick_callback(lambda _seconds: tick())
        return lambda: self.unreal.unregister_slate_post_tick_callback(handle)
