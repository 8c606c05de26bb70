"""Runs an agent's Python and reports what came of it."""

from __future__ import annotations

import builtins
import contextlib
import io
import linecache
import traceback
from typing import Any

from listener.common.operation import Failure, Result

FILENAME = "<script>"
MAX_DEPTH = 50


def to_plain(value: Any, parents: tuple[int, ...] = ()) -> Any:
    """Turns editor values into JSON values."""
    if isinstance(value, int) and abs(value) > 2**53:
        return str(value)  # JavaScript would round it.
    if value is None or isinstance(value, (str, int, float)):
        return value
    if id(value) in parents or len(parents) >= MAX_DEPTH:
        return "<nested too deeply>"
    parents = (*parents, id(value))
    kind = type(value)
    if isinstance(value, dict) or (kind.__name__ == "Map" and hasattr(value, "items")):
        return {str(key): to_plain(item, parents) for key, item in value.items()}
    if kind.__name__ == "Rotator":
        return {axis: getattr(value, axis) for axis in ("roll", "pitch", "yaw")}
    if kind.__name__ in ("Vector", "Euler"):
        return {axis: getattr(value, axis) for axis in "xyzw" if hasattr(value, axis)}
    if hasattr(kind, "get_path_name"):
        return value.get_path_name()
    if hasattr(kind, "__len__") and kind is not bytes:
        with contextlib.suppress(TypeError):
            return [to_plain(item, parents) for item in value]
    if kind.__module__ == "numpy" and hasattr(kind, "item"):
        return to_plain(value.item(), parents)
    return str(value) if kind.__name__ in ("Name", "Text") else repr(value)


def script_failure(error: BaseException, output: str, outcome: str) -> Failure:
    frames = traceback.extract_tb(error.__traceback__)
    own = [index for index, frame in enumerate(frames) if frame.filename == FILENAME]
    shown = traceback.format_list(frames[own[0] :][-12:]) if own else []
    text = "".join([*shown, *traceback.format_exception_only(type(error), error)])
    return Failure(
        "python_error",
        f"{type(error).__name__}: {error}"[:1000],
        "Correct the code and send it again."
        if outcome == "not_run"
        else "The lines before the error did run. Check what they changed before sending corrected code.",
        outcome,
        type=type(error).__name__,
        line=frames[own[-1]].lineno if own else getattr(error, "lineno", None),
        traceback=text[:4000],
        stdout=output,
    )


def compile_script(code: str) -> Any:
    code = code.removeprefix("\ufeff")
    linecache.cache[FILENAME] = (len(code), None, code.splitlines(True), FILENAME)
    try:
        return compile(code, FILENAME, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise script_failure(error, "", "not_run") from None


def run_script(compiled: Any, scope: dict[str, Any]) -> Result:
    namespace = {"__name__": "__main__", "__builtins__": builtins, **scope}
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            try:
                exec(compiled, namespace)
            except SystemExit as stop:
                # As for any Python program, exiting with no code or 0 is an early, successful end.
                if stop.code not in (None, 0):
                    raise
        return {"result": to_plain(namespace.get("_result")), "stdout": output.getvalue()}
    except BaseException as error:
        raise script_failure(error, output.getvalue(), "partial") from None
