"""Stands in for an engine's programs. Each run notes its arguments and does what the test's script says."""

from __future__ import annotations

import fnmatch
import json
import os
import shlex
import signal
import sys
import time
from pathlib import Path
from typing import Any

ARGS = sys.argv[1:]


def option(name: str, args: list[str] = ARGS) -> Any:
    return next((arg.split("=", 1)[1] for arg in args if arg.lower().startswith(f"-{name.lower()}=")), None)


def log(line: str) -> None:
    if option("abslog"):
        with open(option("abslog"), "a", encoding="utf-8", newline="\r\n") as file:
            file.write(f"[2026.01.01-10.00.00:000][  0]{line}\n")
    else:
        print(line, flush=True)


def play(steps: list[Any]) -> None:
    for step in steps:
        if isinstance(step, str):
            log(step)
        elif "write" in step:
            Path(step["write"]).write_text("")
        elif "exit" in step:
            sys.exit(step["exit"])
        else:
            # A test that has ended takes its folder with it.
            while not os.path.exists(step["until"]) and os.path.isdir(os.path.dirname(step["until"])):
                time.sleep(0.02)


def editor(script: Any, simulator: str) -> None:
    """The simulator's `unreal`, as Unreal Engine has it, running what UE_PYTHONPATH holds."""
    sys.path.insert(0, simulator)
    import unreal
    from demo_island import build_empty_island
    from unreal._engine import engine

    project = Path(ARGS[0])
    engine.project_folder, engine.mount, engine.content_folder = project.parent, "/Game", project.parent / "Content"
    build_empty_island()
    del unreal.BACKLOT_SIMULATOR, unreal.FortCreativeDeviceProp
    system = unreal.SystemLibrary
    console = system.execute_console_command
    compiles = iter(script.get("compiles", []))
    for owner, name, function in [
        (system, "get_command_line", lambda: " ".join(ARGS)),
        (system, "get_console_variable_string_value", lambda name: "x" if "compiles" in script else ""),
        (
            system,
            "execute_console_command",
            lambda world, text: play(next(compiles)) if text == "LiveCoding.Compile" else console(world, text),
        ),
        (unreal.Paths, "get_project_file_path", project.as_posix),
    ]:
        setattr(owner, name, staticmethod(function))
    for folder in os.environ.get("UE_PYTHONPATH", "").split(os.pathsep):
        if Path(folder, "init_unreal.py").exists():
            exec(Path(folder, "init_unreal.py").read_text("utf-8"), {"__name__": "__main__"})
    play(script.get("loading", []))
    while not engine.quit_requested and project.exists():
        for callback in list(engine.tick_callbacks.values()):
            callback(0.016)
        time.sleep(0.016)


def game(script: Any) -> None:
    def close(*_: object) -> None:
        if option("tracefile"):
            Path(option("tracefile")).write_text(json.dumps(script.get("trace", [])))
        sys.exit(0)

    signal.signal(signal.SIGTERM, close)
    play(script.get("game", []))
    log("LogInit: Display: Engine is initialized. Leaving FEngineLoop::Init()")
    play([{"until": os.path.join(os.path.dirname(option("abslog")), "never")}])


def insights() -> None:
    """A trace here is a JSON list of events: thread, timer, start, end and depth."""
    events = json.loads(Path(option("OpenTraceFile")).read_text())
    threads, timers = (sorted({event[part] for event in events}) for part in (0, 1))
    for line in Path(option("ExecOnAnalysisCompleteCmd").removeprefix("@=")).read_text("utf-8").splitlines():
        command, path, *options = shlex.split(line)
        rows = {
            "TimingInsights.ExportThreads": ["Id,Name,Group", *(f"{at},{name}," for at, name in enumerate(threads))],
            "TimingInsights.ExportTimers": [
                "Id,Type,Name,File,Line",
                *(f'{at},CPU,"{name}",,0' for at, name in enumerate(timers)),
            ],
        }.get(command)
        if rows is None:
            columns = option("columns", options).split(",")
            rows = [",".join(columns)]
            for thread, timer, start, end, depth in events:
                ids = {"ThreadId": threads.index(thread), "TimerId": timers.index(timer)}
                values = {**ids, "StartTime": start, "Duration": end - start, "Depth": depth}
                wanted = [(thread, option("threads", options)), (timer, option("timers", options))]
                if all(fnmatch.fnmatch(name, pattern or "*") for name, pattern in wanted):
                    rows.append(",".join(str(values[column]) for column in columns))
        Path(path).write_text("\r\n".join([*rows, ""]), "utf-8")


def main(folder: str, simulator: str) -> None:
    name = Path(sys.argv[0]).name
    with open(Path(folder, "runs.jsonl"), "a") as file:
        file.write(json.dumps({"name": name, "args": ARGS, "pid": os.getpid()}) + "\n")
    script = json.loads(Path(folder, "script.json").read_text())
    play(script.get("steps", []))
    if name == "UnrealInsights":
        insights()
    elif "-windowed" in ARGS:
        game(script)
    elif name == "UnrealEditor" and not option("run"):
        editor(script, simulator)
