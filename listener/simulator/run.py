"""The simulated editor: opens a project, runs the real listener and ticks at a fixed rate."""

from __future__ import annotations

import argparse
import json
import os
import time
import traceback
from collections.abc import Callable
from pathlib import Path

import unreal
from project import open_project
from unreal._engine import engine
from unreal._log import editor_log
from unreal._toolsets import REGISTERED
from workflow_server import WorkflowServer


def remove_toolsets() -> None:
    for name in [name for name in vars(unreal) if "Tool" in name or name == "BypassContainerCheck"]:
        delattr(unreal, name)


def attempt(work: Callable[..., object], *args: object) -> None:
    try:
        work(*args)
    except Exception:
        traceback.print_exc()


def tick_until_quit(period: float, server: WorkflowServer) -> None:
    previous = time.perf_counter()
    while not engine.quit_requested:
        start = time.perf_counter()
        engine.frame += 1
        attempt(engine.run_timers)
        attempt(server.poll)
        for callback in list(engine.tick_callbacks.values()):
            attempt(callback, start - previous)
        previous = start
        if not engine.quit_requested:
            time.sleep(max(0, start + period - time.perf_counter()))


def start_editor(folder: Path, is_empty: bool) -> WorkflowServer:
    log = folder / "Saved" / "Logs" / "UnrealEditorFortnite.log"
    editor_log.start(log)
    server = WorkflowServer()
    open_project(folder, wants_demo=folder.parent.name == "simulator" and not is_empty)
    (folder / "Saved" / "simulator.json").write_text(json.dumps({"verse_port": server.port, "log": str(log)}), "utf-8")
    return server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", required=True)
    parser.add_argument("--script", required=True, help="run at start-up, as by Tools > Execute Python Script")
    parser.add_argument("--tick-hz", type=float, default=60)
    parser.add_argument("--empty", action="store_true", help="start a new project without the demo island")
    parser.add_argument("--no-toolsets", action="store_true", help="be a build of UEFN without Epic's toolsets")
    options = parser.parse_args()
    if options.no_toolsets or os.environ.get("BACKLOT_SIMULATOR_TOOLSETS") == "off":
        remove_toolsets()
    if os.environ.get("BACKLOT_SIMULATOR_TOOLSETS") == "unregistered":
        REGISTERED.clear()
    try:
        server = start_editor(Path(os.path.abspath(options.project)), options.empty)
    except (OSError, ValueError) as error:
        raise SystemExit(f"Cannot open {options.project}: {error}") from None
    with open(options.script, encoding="utf-8-sig") as file:
        # UEFN may leave __file__ unset.
        exec(compile(file.read(), options.script, "exec"), {"__name__": "__main__"})
    tick_until_quit(1 / options.tick_hz, server)


if __name__ == "__main__":
    main()
