"""Compiles an agent's Python so that it cannot freeze the editor for ever."""

from __future__ import annotations

import ast
import linecache
import time
from types import CodeType

from listener.common.operation import Failure
from listener.common.read_only import only_reads
from listener.common.script_errors import FILENAME, script_failure

CHECK = "_backlot_check_time"
WAITING = {
    "time.sleep": "time.sleep freezes the editor, which does no work meanwhile. Use run_script and `await sleep(s)`.",
    "input": "input() would freeze the editor, since nobody can type into it. Put the value in the code.",
}


class DeadlineExceeded(BaseException):
    """Not an Exception, so that a script's own handlers let it through."""


class Clock:
    """Scripts call `check` in every loop and function. It does nothing between scripts, when their callbacks run."""

    def __init__(self) -> None:
        self.deadline = float("inf")

    def check(self) -> bool:
        if time.perf_counter() > self.deadline:
            raise DeadlineExceeded("The script ran past its time limit. Do less in one call, or raise `timeout`.")
        return True


def refused_calls(tree: ast.AST) -> list[tuple[int, str]]:
    meanings = {"input": "input"}
    nodes = list(ast.walk(tree))
    for node in nodes:
        if isinstance(node, ast.Import):
            meanings.update({f"{a.asname or a.name}.sleep": "time.sleep" for a in node.names if a.name == "time"})
        elif isinstance(node, ast.ImportFrom) and node.module == "time":
            meanings.update({a.asname or "sleep": "time.sleep" for a in node.names if a.name in ("sleep", "*")})
        elif isinstance(node, ast.FunctionDef) and node.name == "input":
            meanings.pop("input", None)
    meanings.setdefault("time.sleep", "time.sleep")
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    return [(call.lineno, meanings[name]) for call in calls if (name := called_name(call.func)) in meanings]


def called_name(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return f"{node.value.id}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def add_time_checks(tree: ast.AST) -> None:
    def check_at(place: ast.AST) -> ast.Call:
        return ast.copy_location(ast.Call(ast.copy_location(ast.Name(CHECK, ast.Load()), place), [], []), place)

    for node in list(ast.walk(tree)):
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, check_at(node.iter))
        elif isinstance(node, (ast.For, ast.While, ast.FunctionDef)):
            after_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
            node.body.insert(after_docstring, ast.copy_location(ast.Expr(check_at(node.body[0])), node.body[0]))


def compile_script(code: str) -> tuple[CodeType, bool]:
    """Also returns whether the script plainly only reads."""
    code = code.removeprefix("\ufeff")
    linecache.cache[FILENAME] = (len(code), None, code.splitlines(True), FILENAME)
    try:
        tree = ast.parse(code, FILENAME)
        for line, name in refused_calls(tree):
            raise Failure("refused_call", f"Line {line} calls {name}.", WAITING[name], line=line)
        reads = only_reads(tree)
        add_time_checks(tree)
        return compile(tree, FILENAME, "exec", dont_inherit=True), reads
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Failure(**script_failure(error, ""), fix="Correct the code and send it again.") from None
