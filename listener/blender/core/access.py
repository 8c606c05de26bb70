"""Any property by its path."""

from __future__ import annotations

from listener.blender.describe import describe_place
from listener.blender.history import write
from listener.blender.properties import apply_at, apply_settings
from listener.blender.resolve import locate, resolve
from listener.common.operation import Args, Editor, Result
from listener.common.step import Step


def get_properties(args: Args, editor: Editor) -> Result:
    options = args.get("changed_only", False), args.get("depth", 0)
    return {"values": {path: describe_place(locate(path), *options) for path in args["paths"]}}


@write
def set_properties(args: Args, step: Step) -> Result:
    if "path" in args:
        return {"values": apply_settings(step, resolve(args["path"]), args["values"])}
    return {"values": {path: apply_at(step, locate(path), path, value) for path, value in args["values"].items()}}
