"""Runs an agent's Python and reports what came of it."""

from __future__ import annotations

import builtins
import contextlib
import io
import time
from collections.abc import Callable
from typing import Any

from listener.common.operation import Args, Editor, Failure, Result
from listener.common.plain import to_plain
from listener.common.script_errors import script_failure
from listener.common.script_source import CHECK, Clock, compile_script

MAX_NAMESPACES = 32
MAX_OUTPUT_CHARS = 32 * 1024 * 1024

# Runs work as an undo step of its own, and undoes that step if the work fails.
Undoable = Callable[[Editor, str, Callable[[], Result]], Result]


class Output(io.StringIO):
    """An endless loop that prints must not fill the editor's memory before its time is up."""

    def write(self, text: str, /) -> int:
        return super().write(text) if self.tell() < MAX_OUTPUT_CHARS else len(text)


def kept_namespaces(editor: Editor) -> dict[str, dict[str, Any]]:
    return editor.state.setdefault("namespaces", {})


def namespace_for(args: Args, editor: Editor) -> dict[str, Any]:
    if "namespace" not in args:
        return {}
    kept = kept_namespaces(editor)
    # Taken out and put back, so that the one unused for longest is first.
    namespace = kept[args["namespace"]] = kept.pop(args["namespace"], {})
    if len(kept) > MAX_NAMESPACES:
        del kept[next(iter(kept))]
    namespace.pop("_result", None)
    return namespace


def execute(args: Args, editor: Editor, scope: dict[str, Any], undoable: Undoable) -> Result:
    compiled, only_reads = compile_script(args["code"])
    clock: Clock = editor.state.setdefault("script clock", Clock())
    namespace = namespace_for(args, editor)
    namespace.update({"__name__": "__main__", "__builtins__": builtins, CHECK: clock.check, **scope})
    checkpoint = {"checkpoint": args["checkpoint"]} if "checkpoint" in args else {}
    output = Output()

    def work() -> Result:
        clock.deadline = time.perf_counter() + args["timeout"]
        try:
            with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
                run_to_end(compiled, namespace)
            return {"result": to_plain(namespace.get("_result")), "stdout": output.getvalue(), **checkpoint}
        except BaseException as error:
            details = {**script_failure(error, output.getvalue()), **checkpoint}
            if details["type"] == "DeadlineExceeded":
                details["code"] = "deadline"
            outcome = "not_run" if only_reads else "partial"
            raise Failure(**details, fix="Correct the code and send it again.", outcome=outcome) from None
        finally:
            clock.deadline = float("inf")

    return work() if only_reads else undoable(editor, "Python", work)


def run_to_end(compiled: Any, namespace: dict[str, Any]) -> None:
    try:
        exec(compiled, namespace)
    except SystemExit as stop:
        # As for any Python program, exiting with no code or 0 is an early, successful end.
        if stop.code not in (None, 0):
            raise
