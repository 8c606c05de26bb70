"""Operation modules, which the server sends by content hash."""

from __future__ import annotations

import builtins
import linecache
import types
from collections.abc import Callable
from typing import Any


class Modules:
    """They stay out of sys.modules, so that two versions of Backlot can share one editor."""

    def __init__(self) -> None:
        self.sources: dict[str, dict[str, Any]] = {}
        self.loaded: dict[str, types.ModuleType] = {}
        self.operations: dict[str, Callable[..., Any]] = {}

    def operation(self, reference: str) -> Callable[..., Any]:
        """Resolves "<module hash>:<function>"."""
        if reference not in self.operations:
            digest, _, name = reference.partition(":")
            self.operations[reference] = getattr(self.load(digest), name)
        return self.operations[reference]

    def load(self, digest: str) -> types.ModuleType:
        if digest in self.loaded:
            return self.loaded[digest]
        sent = self.sources[digest]

        def import_module(name: str, *rest: Any, **options: Any) -> types.ModuleType:
            if name in sent["imports"]:
                return self.load(sent["imports"][name])
            return builtins.__import__(name, *rest, **options)

        module = types.ModuleType(sent["name"])
        module.__dict__["__builtins__"] = {**vars(builtins), "__import__": import_module}
        filename = f"backlot:{sent['name']}@{digest}"
        linecache.cache[filename] = (len(sent["source"]), None, sent["source"].splitlines(True), filename)
        exec(compile(sent["source"], filename, "exec"), module.__dict__)
        self.loaded[digest] = module
        return module
