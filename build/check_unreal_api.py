"""Holds the simulator's names and parameters against tables of the real API.

Pyright holds our operations against the simulator, so together they cover every `unreal` call that we make.
Usage: check_unreal_api.py FOLDER_WITH_TABLES
"""

from __future__ import annotations

import inspect
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

Members = dict[str, Any]


class Tables:
    def __init__(self, folder: Path) -> None:
        self.stock = json.loads((folder / "unreal-api.json").read_text("utf-8"))
        self.uefn = json.loads((folder / "uefn-api.json").read_text("utf-8"))

    def members(self, class_name: str) -> Members | None:
        """Each member's parameters, or None for an attribute."""
        stock = self.stock["classes"].get(class_name) or self.uefn["stockClasses"].get(class_name)
        observed = self.uefn["uefnCalls"].get(class_name)
        if stock is None:
            return observed or ({} if class_name in self.uefn["uefnMembers"] else None)
        members: Members = {}
        for base in stock.get("bases", ()):
            members.update(self.members(base) or {})
        members.update(dict.fromkeys([*stock.get("attrs", ()), *stock.get("attrsReadOnly", ())]))
        return {**members, **stock.get("methods", {}), **stock.get("static", {})}


def parameters(function: Any) -> list[str]:
    """As the tables write them. One that can only be passed by position needs no known name."""
    return [
        "<" if parameter.kind is parameter.POSITIONAL_ONLY else name + "?" * (parameter.default is not parameter.empty)
        for name, parameter in inspect.signature(function).parameters.items()
        if name != "self"
    ]


def compare(owner: Any, names: list[str], real: Members, prefix: str) -> Iterator[str]:
    for name in names:
        if name not in real:
            yield f"{prefix}{name} is not in the real API"
        elif real[name] is not None:
            ours = parameters(getattr(owner, name))
            if ours != ["<" if known.startswith("<") else known for known in real[name]]:
                yield f"{prefix}{name} takes {real[name]}, not {ours}"


def problems(module: Any, tables: Tables) -> Iterator[str]:
    public = {name: value for name, value in vars(module).items() if not name.startswith("_") and callable(value)}
    classes = {name: value for name, value in public.items() if inspect.isclass(value)}
    yield from compare(module, [name for name in public if name not in classes], tables.stock["functions"], "")
    for name, kind in classes.items():
        real = tables.members(name)
        if real is None:
            yield f"{name} is not in the real API"
            continue
        own = [member for member in vars(kind) if not member.startswith("_")]
        is_constructible = "__init__" in vars(kind) and not hasattr(kind, "get_path_name") and name != "Name"
        yield from compare(kind, own + ["__init__"] * is_constructible, real, name + ".")


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parent.parent / "listener" / "simulator"))
    import unreal

    tables = Tables(Path(sys.argv[1]))
    wrong = SimpleNamespace(load_asset=lambda path: None, load_assett=lambda name: None)
    if len(list(problems(wrong, tables))) != 2:
        sys.exit("The check misses a wrong name or parameter.")
    found = list(problems(unreal, tables))
    print("\n".join(found) or "The simulator's names and parameters match the API tables.")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
