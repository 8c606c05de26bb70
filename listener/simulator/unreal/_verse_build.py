"""Building the project's Verse, and what that writes to the log."""

from __future__ import annotations

import time

from unreal._engine import engine
from unreal._level import level
from unreal._log import editor_log
from unreal._verse_objects import WRAPPERS, follow_classes, install
from verse.compiler import compile_project
from verse.model import Problem


def error_line(problem: Problem, gap: str = "") -> str:
    span = f"{problem.line},{problem.column}, {problem.end_line},{problem.end_column}"
    file = (engine.content_folder / problem.file).as_posix()
    return f"{file}({span}){gap}: Script error {problem.code}: {problem.message}"


class VerseBuild:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.built_sources: dict[str, str] | None = None

    def run(self) -> list[Problem]:
        """A failed build leaves the classes of the last good one."""
        started, content = time.perf_counter(), engine.content_folder
        files = sorted(file for file in content.rglob("*.verse") if file.is_file())
        sources = {file.relative_to(content).as_posix(): file.read_text("utf-8-sig", "replace") for file in files}
        editor_log.write("VerseBuild: Verse compile starting (instigator=User)")
        summary = "LogSolLoadCompiler: Display: Global Verse compile"
        if sources == self.built_sources and not self.problems:
            editor_log.write(summary + " finished: No packages found requiring compilation.")
        else:
            definitions, self.problems = compile_project(sources, WRAPPERS.keys())
            for problem in self.problems:
                editor_log.write("VerseBuild: Error: " + error_line(problem))
                editor_log.write("VerseBuild: Error: " + error_line(problem, " "))
            spent = f"(incremental, 1 packages compiled in {(time.perf_counter() - started) * 1000:.1f} ms)"
            editor_log.write(f"{summary} {spent} finished: {'FAILED.' if self.problems else 'SUCCESS'}")
            if self.problems:
                return self.problems
            install(definitions)
            follow_classes(level.container)
            self.built_sources = sources
        editor_log.write("VerseBuild: SUCCESS -- Build complete.")
        return []


verse_build = VerseBuild()
