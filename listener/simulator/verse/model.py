"""What the compiler finds in Verse source."""

from __future__ import annotations

from typing import Any, NamedTuple


class Problem(NamedTuple):
    """Lines and columns count from 1."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    code: int
    message: str


class Type(NamedTuple):
    # "array", "option", or a type's name.
    form: str
    item: Type | None = None
    definition: Definition | None = None


class Field(NamedTuple):
    name: str
    type: Type
    # Plain data. An instance or struct is a dict of the members that it overrides, and None is a value not worked out.
    default: Any
    is_editable: bool


class Definition:
    def __init__(self, name: str, form: str, module: tuple[str, ...]) -> None:
        self.name, self.form, self.module = name, form, module
        self.base: Type | None = None
        self.fields: list[Field] = []
        self.members: list[str] = []

    def lineage(self) -> list[Definition]:
        parent = self.base and self.base.definition
        return [self, *(parent.lineage() if parent else [])]
