"""Exporting objects as T3D text."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from unreal._actors import COMPONENT, Actor
from unreal._containers import ArrayOf
from unreal._devices import BuildingActor
from unreal._engine import expect
from unreal._kinds import FLAG, STRING, Held
from unreal._level import level
from unreal._objects import Attribute, Object


def indented(lines: Iterator[str]) -> Iterator[str]:
    return ("   " + line for line in lines)


def export_path(target: Object) -> str:
    return f"ExportPath=\"{target._type()._path}'{target._path}'\""


def declarations(owner: Object) -> Iterator[str]:
    for child in owner._children.values():
        yield f'Begin Object Class={child._type()._path} Name="{child._name}" {export_path(child)}'
        yield from indented(declarations(child))
        yield "End Object"


def values(owner: Object) -> Iterator[str]:
    """A property that still has its default is left out."""
    for child in owner._children.values():
        yield f'Begin Object Name="{child._name}" {export_path(child)}'
        yield from indented(values(child))
        yield "End Object"
    options = owner._options() if isinstance(owner, BuildingActor) else []
    for found in dict.fromkeys(owner._type()._properties.values()):
        stored = owner._state.get(found.name, found.default)
        if stored == found.default or found.kind is COMPONENT or isinstance(found.kind, Held):
            continue
        name = found.name if found in options or found.name.startswith("__verse") else found.shown_as
        if isinstance(found.kind, ArrayOf):
            yield from (f"{name}({index})={found.kind.item.nested_text(item)}" for index, item in enumerate(stored))
        else:
            yield f"{name}={found.kind.nested_text(stored)}"
    if isinstance(owner, Actor):
        yield f'RootComponent="{owner._root._name}"'
        yield "ActorLabel=" + STRING.nested_text(owner._state["label"])


def block(target: Object, word: str) -> Iterator[str]:
    name = target._name if word == "Actor" else f'"{target._name}"'
    folder = f' ActorFolderPath="{target._state["folder"]}"' if target._state.get("folder") else ""
    yield f"Begin {word} Class={target._type()._path} Name={name}{folder} {export_path(target)}"
    yield from indented(declarations(target))
    yield from indented(values(target))
    yield "End " + word


def level_text(is_selection_only: bool) -> list[str]:
    actors = [actor for actor in level.actors.values() if not is_selection_only or actor in level.selection]
    body = ["      " + line for actor in actors for line in block(actor, "Actor")]
    return ["Begin Map", "   Begin Level", *body, "   End Level", "Begin Surface", "End Surface", "End Map"]


class Exporter(Object):
    _module = "Engine"

    @staticmethod
    def run_asset_export_task(task: AssetExportTask) -> bool:
        expect(task, AssetExportTask, "Task")
        if task.object is None or not (task.exporter or task.filename.lower().endswith(".t3d")):
            return False
        data = (task.exporter or Exporter())._export(task)
        try:
            return data is not None and Path(task.filename).write_bytes(data) > 0
        except OSError:
            return False

    def _export(self, task: AssetExportTask) -> bytes | None:
        lines = level_text(task.selected) if task.object is level.world else block(task.object, "Object")
        text = "\r\n".join(lines) + "\r\n"
        # As Unreal writes text: one character beyond ASCII turns the whole file into UTF-16.
        return text.encode("ascii" if text.isascii() else "utf-16")


class ObjectExporterT3D(Exporter):
    pass


class LevelExporterT3D(Exporter):
    pass


class AssetExportTask(Object):
    _module = "Engine"

    object = Attribute[Any](Held(Object), has_setter=True)
    exporter = Attribute[Any](Held(Exporter), has_setter=True)
    options = Attribute[Any](Held(Object), has_setter=True)
    filename = Attribute[str](STRING, has_setter=True)
    automated = Attribute[bool](FLAG, has_setter=True)
    prompt = Attribute[bool](FLAG, has_setter=True)
    selected = Attribute[bool](FLAG, has_setter=True)
    replace_identical = Attribute[bool](FLAG, has_setter=True)

    def _before_edit(self) -> None:
        """A task is no part of the undo history."""
