"""What the editor says about its classes. It reads only classes' descriptions: sweeping an object can crash UEFN."""

from __future__ import annotations

import inspect
import re

import unreal

from listener.common.operation import Args, Editor, Result, not_found
from listener.unreal.readiness import require_ready

DOCUMENTED = re.compile(r"^\s*- ``(\w+)`` \((.+?)\):\s+\[(Read-Write|Read-Only)\]\s*(.*)$", re.MULTILINE)


def properties_of(kind: type) -> list[Result]:
    found: dict[str, Result] = {}
    for base in kind.__mro__:
        for name, type_name, access, about in DOCUMENTED.findall(base.__doc__ or ""):
            entry = {"name": name, "type": type_name, "writable": access == "Read-Write", "tooltip": about[:200]}
            found.setdefault(name, entry)
        for name, member in vars(base).items():
            if not name.startswith("_") and inspect.isdatadescriptor(member):
                found.setdefault(name, {"name": name})
    return sorted(found.values(), key=lambda entry: entry["name"])


def python_type(name: str) -> type:
    loaded = unreal.load_class(None, name) if name.startswith("/") else None
    kind = unreal.get_type_from_class(loaded) if loaded else getattr(unreal, name, None)
    if not isinstance(kind, type):
        raise not_found(
            "class", name, (other for other in vars(unreal) if other[:1] == name[:1].upper()), "dir(unreal)"
        )
    return kind


def describe_class(args: Args, editor: Editor) -> Result:
    require_ready(editor)
    kind, text = python_type(args["name"]), args.get("filter", "").casefold()
    routines = {name: member for base in reversed(kind.__mro__[:-1]) for name, member in vars(base).items()}
    methods = [
        {"name": name, "signature": (inspect.getdoc(getattr(kind, name)) or "").partition("\n")[0][:240]}
        for name, member in sorted(routines.items())
        if not name.startswith("_") and text in name and callable(getattr(kind, name, None))
    ]
    return {
        "name": kind.__name__,
        "bases": [base.__name__ for base in kind.__mro__[1:-1]],
        "about": (inspect.getdoc(kind) or "").partition("\n\n")[0][:600],
        "properties": [entry for entry in properties_of(kind) if text in entry["name"]],
        "methods": methods,
    }
