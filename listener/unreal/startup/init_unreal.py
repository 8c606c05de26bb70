"""Starts the listener in an Unreal editor that Backlot launched, which finds this file through UE_PYTHONPATH."""

from __future__ import annotations

import unreal


def start_backlot() -> None:
    import os

    # Games that the editor starts inherit its environment, and are not editors.
    if {"-game", "-server"} & set(unreal.SystemLibrary.get_command_line().lower().split()):
        return
    try:
        path = os.path.join(os.environ["BACKLOT_HOME"], "uefn_listener.py")
        with open(path, encoding="utf-8") as file:
            exec(compile(file.read(), path, "exec"), {"__name__": "__main__"})
    except (Exception, SystemExit) as error:
        unreal.log_error(f"Backlot: the listener could not start: {error}")


start_backlot()
del start_backlot
