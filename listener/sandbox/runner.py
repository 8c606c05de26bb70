"""Runs one run_script script inside Pyodide. `exchange` sends the server a line and waits for its answer."""

from __future__ import annotations

import ast
import contextlib
import io
import json
import linecache
from collections.abc import Callable
from typing import Any

from listener.common.script_errors import FILENAME, script_failure
from listener.sandbox.calls import Gather, Request, ToolError, sleep_message, tool_message
from listener.sandbox.rules import check_source, script_builtins


class Run:
    def __init__(self, exchange: Callable[[str], str]) -> None:
        self.exchange = exchange
        self.output = io.StringIO()
        self.unawaited: set[Request] = set()

    def take_output(self) -> str:
        text = self.output.getvalue()
        self.output.seek(0)
        self.output.truncate()
        return text

    def drive(self, awaitable: Any) -> Any:
        steps = awaitable.__await__()
        answers = None
        while True:
            try:
                requests = steps.send(answers)
            except StopIteration as done:
                return done.value
            answers = json.loads(self.exchange(json.dumps({"requests": requests, "stdout": self.take_output()})))

    def scope(self, is_async: bool) -> dict[str, Any]:
        # Older versions of Epic's contract have a plain `def run()`, in which calls return their result directly.
        def offer(make: Callable[..., dict[str, Any]]) -> Callable[..., Any]:
            def call(*args: Any, **options: Any) -> Any:
                request = Request(make(*args, **options), self.unawaited)
                return request if is_async else self.drive(request)

            return call

        provided = {"execute_tool": offer(tool_message), "sleep": offer(sleep_message), "gather": Gather}
        return {"__name__": "script", "__builtins__": script_builtins(), "ToolError": ToolError, **provided}

    def result_of(self, source: str) -> Any:
        linecache.cache[FILENAME] = (len(source), None, source.splitlines(True), FILENAME)
        tree = ast.parse(source, FILENAME)
        check_source(tree)
        functions = (ast.FunctionDef, ast.AsyncFunctionDef)
        entries = [node for node in tree.body if isinstance(node, functions) and node.name == "run"]
        if not entries:
            raise NameError("The script must define `async def run()`.")
        is_async = isinstance(entries[-1], ast.AsyncFunctionDef)
        namespace = self.scope(is_async)
        exec(compile(tree, FILENAME, "exec", dont_inherit=True), namespace)
        result = self.drive(namespace["run"]()) if is_async else namespace["run"]()
        if self.unawaited:
            raise RuntimeError(f"{len(self.unawaited)} calls never ran, because they were not awaited.")
        if result is not None and not isinstance(result, dict):
            raise TypeError(f"run() must return a dict, not {type(result).__name__}.")
        return result or {}


def run_script(source: str, exchange: Callable[[str], str]) -> str:
    run = Run(exchange)
    try:
        with contextlib.redirect_stdout(run.output), contextlib.redirect_stderr(run.output):
            result = run.result_of(source.removeprefix("\ufeff"))
        # Read back, so that NaN and Infinity become their names.
        plain = json.loads(json.dumps(result, default=str), parse_constant=str)
        return json.dumps({"result": plain, "stdout": run.take_output()})
    except BaseException as error:
        cause = {"tool_error": error.error} if isinstance(error, ToolError) else {}
        return json.dumps({"error": {**script_failure(error, ""), **cause}, "stdout": run.take_output()})
