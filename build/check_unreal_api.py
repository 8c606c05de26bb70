"""Holds the simulator's names and parameters against tables of the real API.

Pyright holds our operations against the simulator, so together they cover every `unreal` call that we make.
Usage: check_unreal_api.py FOLDER_WITH_TABLES
"""

from __future__ import annotations

import inspect
import json
import sys
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from types import SimpleNamespace
from typing import Any

Members = dict[str, Any]
LISTENER = Path(__file__).parent.parent / "listener"


class Tables:
    def __init__(self, folder: Path) -> None:
        self.stock = json.loads((folder / "unreal-api.json").read_text("utf-8"))
        self.uefn = json.loads((folder / "uefn-api.json").read_text("utf-8"))
        self.extra = json.loads((LISTENER / "unreal" / "extra-api.json").read_text("utf-8"))["classes"]

    def members(self, class_name: str) -> Members | None:
        """Each member's parameters, or None for an attribute or a value. None if no table has the class."""
        stock = self.stock["classes"].get(class_name) or self.uefn["stockClasses"].get(class_name)
        dumped, observed = self.uefn["uefnMembers"].get(class_name), self.uefn["uefnCalls"].get(class_name)
        extra = self.extra.get(class_name)
        is_present = class_name in self.uefn["uefnPresence"]["present"]
        if stock is None and not (dumped or observed or is_present or (extra and extra["source"])):
            return None
        stock, members = stock or {}, {}
        for base in stock.get("bases", ()):
            members.update(self.members(base) or {})
        members.update(
            dict.fromkeys(name for key in ("attrs", "attrsReadOnly", "values") for name in stock.get(key, ()))
        )
        # The dump of UEFN has no parameters, so its methods count only where a call was seen too.
        calls = {name: shape for owner in self.uefn["uefnCalls"].values() for name, shape in owner.items()}
        members.update({name: calls[name] for name in (dumped or {}).get("methods", ()) if name in calls})
        for table in (observed, stock.get("methods"), stock.get("static"), extra and extra["members"]):
            members.update(table or {})
        return members


def parameters(function: Any) -> list[str]:
    """As the tables write them. One that can only be passed by position needs no known name."""
    return [
        "<" if parameter.kind is parameter.POSITIONAL_ONLY else name + "?" * (parameter.default is not parameter.empty)
        for name, parameter in inspect.signature(function).parameters.items()
        if name != "self"
    ]


def as_written(known: str) -> str:
    # The stub's `*args` and `**kwargs` are an optional tuple and an optional dict in the editor.
    return "<" if known.startswith("<") else known.lstrip("*") + "?" * known.startswith("*")


def compare(owner: Any, names: list[str], real: Members, prefix: str) -> Iterator[str]:
    for name in names:
        if name not in real:
            yield f"{prefix}{name} is not in the real API"
        elif real[name] is not None:
            ours = parameters(getattr(owner, name))
            if ours != [as_written(known) for known in real[name]]:
                yield f"{prefix}{name} takes {real[name]}, not {ours}"


def problems(module: Any, tables: Tables) -> Iterator[str]:
    public = {name: value for name, value in vars(module).items() if not name.startswith("_") and callable(value)}
    classes = {name: value for name, value in public.items() if inspect.isclass(value)}
    yield from compare(module, [name for name in public if name not in classes], tables.stock["functions"], "")
    for name, kind in classes.items():
        real = tables.members(name)
        if real is None or name in tables.uefn["uefnPresence"]["absent"]:
            yield f"{name} is not in the real API"
            continue
        own = [member for member in {**vars(kind), **getattr(kind, "__members__", {})} if not member.startswith("_")]
        yield from compare(kind, own + ["__init__"] * ("__init__" in vars(kind)), real, name + ".")


def main() -> None:
    sys.path.insert(0, str(LISTENER / "simulator"))
    import unreal

    tables = Tables(Path(sys.argv[1]))
    wrong = SimpleNamespace(
        load_asset=lambda path: None,
        load_assett=lambda name: None,
        VerseDevice=type("VerseDevice", (), {}),
        Rotator=type("Rotator", (), {"__init__": lambda self, pitch=0, yaw=0, roll=0: None}),
        ComponentMobility=Enum("ComponentMobility", ["MOVEABLE"]),
    )
    if len(list(problems(wrong, tables))) != len(vars(wrong)):
        sys.exit("The check misses a wrong name or parameter.")
    found = list(problems(unreal, tables))
    print("\n".join(found) or "The simulator's names and parameters match the API tables.")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
