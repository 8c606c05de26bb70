"""What a script may use. This guards against mistakes; the process around it is what keeps files out of reach."""

from __future__ import annotations

import ast
import builtins
import importlib
import types
from collections.abc import Callable
from typing import Any, NoReturn

MODULES = ("json", "math", "datetime", "copy", "re", "time")
NO_UNREAL = "The script runs outside the editor. Reach it with `await execute_tool(...)`, or use execute_python."
NO_TIME_SLEEP = "time.sleep is not available. Use `await sleep(seconds)`."


def check_import(name: str) -> None:
    root = name.partition(".")[0]
    if root in ("unreal", "bpy"):
        raise ImportError(f"{root} cannot be imported. {NO_UNREAL}")
    if root not in MODULES:
        hint = " sleep and gather are already in scope." if root == "asyncio" else ""
        raise ImportError(f"{name or 'That'} cannot be imported. Scripts may import only {', '.join(MODULES)}.{hint}")


def check_source(tree: ast.AST) -> None:
    """Refuses before anything runs, so that a script does not stop halfway for a reason known at the start."""
    for node in ast.walk(tree):
        try:
            check_node(node)
        except ImportError as error:
            setattr(error, "lineno", getattr(node, "lineno", None))  # noqa: B010
            raise


def check_node(node: ast.AST) -> None:
    if isinstance(node, ast.Import):
        for alias in node.names:
            check_import(alias.name)
    elif isinstance(node, ast.ImportFrom):
        check_import("" if node.level else node.module or "")
        if node.module == "time" and any(alias.name == "sleep" for alias in node.names):
            raise ImportError(NO_TIME_SLEEP)
    elif isinstance(node, ast.Attribute) and node.attr == "sleep" and ast.unparse(node.value) == "time":
        raise ImportError(NO_TIME_SLEEP)


def refusal(message: str) -> Callable[..., NoReturn]:
    def refuse(*args: object, **options: object) -> NoReturn:
        raise RuntimeError(message)

    return refuse


def script_builtins() -> dict[str, Any]:
    copies: dict[str, types.ModuleType] = {}

    def import_module(name: str, *rest: Any, **options: Any) -> types.ModuleType:
        # datetime and time load their parser through the caller's import, on first use.
        if name == "_strptime":
            return importlib.import_module(name)
        check_import(name)
        module = builtins.__import__(name, *rest, **options)
        # A copy, so that what one script does to a module is not there for the next.
        if module.__name__ not in copies:
            copy = copies[module.__name__] = types.ModuleType(module.__name__)
            vars(copy).update(vars(module), **({"sleep": refusal(NO_TIME_SLEEP)} if name == "time" else {}))
        return copies[module.__name__]

    blocked = {name: refusal(f"{name}() is not available in a script.") for name in ("input", "breakpoint", "help")}
    no_files = refusal("Scripts cannot open files. Pass the data in the script, or use a tool that reads it.")
    return {**vars(builtins), **blocked, "open": no_files, "__import__": import_module}
