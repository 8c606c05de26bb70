"""Live Coding, which stock Python reaches only through the console. Its outcome is read from the log."""

from __future__ import annotations

import re
import sys

import unreal

from listener.common.operation import Args, Editor, Result


def is_available() -> bool:
    # The module registers this variable as it loads. Early engines cannot be asked for it.
    if not hasattr(unreal.SystemLibrary, "get_console_variable_string_value"):
        return sys.platform == "win32"
    return bool(unreal.SystemLibrary.get_console_variable_string_value("LiveCoding.ConsolePath"))


def describe(args: Args, editor: Editor) -> Result:
    given = re.search(r'-abslog=(?:"([^"]*)"|(\S+))', unreal.SystemLibrary.get_command_line(), re.IGNORECASE)
    return {
        "available": is_available(),
        "log": (given[1] or given[2]) if given else None,
        "log_folder": unreal.Paths.convert_relative_path_to_full(unreal.Paths.project_log_dir()),
    }


def start_compile(args: Args, editor: Editor) -> Result:
    # CompileSync would hold the game thread, and this listener with it.
    unreal.SystemLibrary.execute_console_command(None, "LiveCoding.Compile")
    return {}
