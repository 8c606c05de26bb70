"""Refusals that keep work from being lost."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import bpy

from listener.common.operation import Args, Failure


def refuse_linked(*structs: Any) -> None:
    """Takes data-blocks or any part of them."""
    for struct in structs:
        block = struct.id_data
        if block is not None and block.library:
            message = f"{block.name} is linked from {block.library.filepath}, so Blender would not save the change."
            raise Failure("read_only", message, "Make it local or give it a library override first.")


def refuse_other_type(obj: Any, *types: str) -> None:
    if obj.type not in types:
        wanted = " or ".join(types).lower()
        message = f"{obj.name} is of type {obj.type.lower()}, and this needs {wanted}."
        raise Failure("invalid_arguments", message, "bl_list_objects shows each object's type.")


def absolute_path(given: str) -> str:
    """Takes ~, and Blender's // for the open file's folder."""
    path = bpy.path.abspath(given) if bpy.data.filepath else given
    path = os.path.expanduser(path)
    if not os.path.isabs(path) or (given.startswith("//") and not bpy.data.filepath):
        raise Failure("invalid_arguments", f"{given!r} is not an absolute path.", "Give the whole path.")
    return path


def existing_file(given: str) -> str:
    path = absolute_path(given)
    if not os.path.isfile(path):
        raise Failure("not_found", f"There is no file at {path}.", "Check the path.")
    return path


def refuse_overwrite(paths: Iterable[str], args: Args) -> None:
    """Pass every file that the call will write, and arguments that may hold `overwrite`."""
    taken = [] if args.get("overwrite") else [path for path in paths if os.path.lexists(path)]
    if taken:
        more = f", as do {len(taken) - 1} more" if len(taken) > 1 else ""
        fix = "Choose another path, or pass overwrite: true."
        raise Failure("file_exists", f"{taken[0]} already exists{more}.", fix, files=taken[:50])
