"""The simulated editor: opens a project, runs the real listener and ticks at a fixed rate."""

from __future__ import annotations

import argparse
import os
import time
import traceback
from pathlib import Path

from demo_island import build_demo_island
from project import project_file, write_project_file
from unreal._engine import engine
from unreal._level import level


def open_project(folder: str) -> None:
    engine.project_folder = folder
    if project_file(Path(folder)) is None:
        write_project_file(Path(folder))
    if level.file().exists():
        level.load()
        return
    build_demo_island()
    if not level.save():
        raise SystemExit(f"Cannot write to {folder}.")


def tick_until_quit(period: float) -> None:
    previous = time.perf_counter()
    while not engine.quit_requested:
        start = time.perf_counter()
        for callback in list(engine.tick_callbacks.values()):
            try:
                callback(start - previous)
            except Exception:
                traceback.print_exc()
        previous = start
        if not engine.quit_requested:
            time.sleep(max(0, start + period - time.perf_counter()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", required=True)
    parser.add_argument("--script", required=True, help="run at start-up, as by Tools > Execute Python Script")
    parser.add_argument("--tick-hz", type=float, default=60)
    options = parser.parse_args()
    open_project(os.path.abspath(options.project))
    with open(options.script, encoding="utf-8-sig") as file:
        # UEFN may leave __file__ unset.
        exec(compile(file.read(), options.script, "exec"), {"__name__": "__main__"})
    tick_until_quit(1 / options.tick_hz)


if __name__ == "__main__":
    main()
