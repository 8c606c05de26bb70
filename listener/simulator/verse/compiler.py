"""Reads a project's classes, structs and enums, with their fields' types and defaults."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import Any

from verse.model import Definition, Field, Problem, Type
from verse.names import BUILT_IN, code_problems, defined_names, literal_type, mismatch, unknown
from verse.syntax import Statement, Token, Unparsable, body, statements, texts, tokenize

PRELUDE = """
vector2 := struct{X:float = 0.0, Y:float = 0.0}
vector3 := struct{X:float = 0.0, Y:float = 0.0, Z:float = 0.0}
color := struct{R:float = 0.0, G:float = 0.0, B:float = 0.0}
"""
PLAIN = {"int": 0, "float": 0.0, "logic": False, "string": ""}
# These compile, but the simulated editor cannot show their values.
OPAQUE = ("message", "rotation", "transform", "agent", "player", "team", "tag", "entity", "mesh", "material", "char")
COLOURS = {"White": (1, 1, 1), "Red": (1, 0, 0), "Lime": (0, 1, 0), "Blue": (0, 0, 1), "Yellow": (1, 1, 0)}
Module = tuple[str, ...]


class Compiler:
    def __init__(self, device_types: Collection[str]) -> None:
        self.device_types = device_types
        self.problems: list[Problem] = []
        self.sources: dict[Definition, Statement] = {}
        self.by_name: dict[str, list[Definition]] = {}
        self.aliases: dict[str, list[Token]] = {}
        self.constants: dict[str, Statement] = {}
        self.started: set[Definition] = set()

    def declare(self, block: list[Statement], module: Module) -> None:
        for statement in block:
            tokens = without_attributes(statement.tokens)
            words = texts(tokens) + ["", "", ""]
            if words[1:3] == [":=", "module"]:
                self.declare(body(statement), (*module, words[0]))
            elif words[1] == ":=" and words[2] in ("class", "struct", "enum", "interface"):
                siblings = self.by_name.setdefault(words[0], [])
                if any(other.module == module for other in siblings):
                    self.problems.append(tokens[0].problem(3532, f"`{words[0]}` is already defined in this module."))
                definition = Definition(words[0], words[2], module)
                siblings.append(definition)
                self.sources[definition] = Statement(tokens, statement.block)
                if words[2] == "enum":
                    definition.members = [member.tokens[0].text for member in body(statement)]
            elif words[1] == ":=" and (words[2] in ("type", "[", "?") or words[2] in PLAIN):
                self.aliases[words[0]] = tokens[2:]
            elif words[1] == ":" and "=" in words and len(tokens) == words.index("=") + 2:
                self.constants[words[0]] = Statement(tokens[-1:], [])

    def resolve(self, tokens: list[Token], module: Module, must_exist: bool) -> Type:
        words = texts(tokens)
        if words[:1] == ["?"] or (words[:1] == ["["] and not tokens[0].inside):
            item = self.resolve(tokens[1:], module, must_exist)
            form = "option" if words[0] == "?" else "array"
            return Type("string") if (form, item.form) == ("array", "char") else Type(form, item)
        if words == ["type", "{"]:
            return self.resolve(tokens[1].inside[2:3], module, must_exist)
        if not tokens or words[0] == "[" or tokens[-1].kind != "name":
            return Type("opaque")
        name = words[-1]
        if name in self.aliases and name not in texts(self.aliases[name]):
            return self.resolve(self.aliases[name], module, must_exist)
        if name in self.by_name:
            wanted = {*module, *words[:-1]} if len(words) == 1 else set(words)
            return Type(name, None, max(self.by_name[name], key=lambda found: len(wanted & {*found.module})))
        if must_exist and name not in PLAIN and name not in OPAQUE and name not in self.device_types:
            self.problems.append(unknown(tokens[-1]))
        return Type(name)

    def complete(self, definition: Definition) -> None:
        if definition in self.started or definition.form == "enum":
            return
        self.started.add(definition)
        source = self.sources[definition]
        heads = [token for token in source.tokens[3:4] if token.text == "("]
        for written in statements(heads[0].inside) if heads else []:
            base = self.resolve(written.tokens, definition.module, written.tokens[-1].text.endswith("device"))
            if base.definition:
                self.complete(base.definition)
                if definition in base.definition.lineage():
                    self.problems.append(written.tokens[0].problem(3543, f"`{definition.name}` inherits from itself."))
                elif base.definition.form == "class":
                    definition.base = base
            elif base.form in self.device_types:
                definition.base = base
        for tokens, block, is_editable in data_members(body(source)):
            parent = definition.base and definition.base.definition
            inherited = members_of(parent).get(tokens[0].text) if parent else None
            is_editable = is_editable or bool(inherited and inherited.is_editable)
            split = texts(tokens).index("=") if "=" in texts(tokens) else len(tokens)
            type = self.resolve(tokens[2:split], definition.module, is_editable)
            if type.definition is definition and definition.form == "struct":
                type = Type("opaque")
            value = Statement(tokens[split + 1 :], block)
            default = self.evaluate(value, type) if is_editable or definition.form == "struct" else None
            definition.fields.append(Field(tokens[0].text, type, default, is_editable))

    def evaluate(self, value: Statement, type: Type) -> Any:
        """Works out literals, constants and archetypes. Anything else is left at its type's zero."""
        if not value.tokens:
            return self.evaluate(value.block[0], type) if value.block else None
        tokens = self.constants.get(value.tokens[0].text, value).tokens if len(value.tokens) == 1 else value.tokens
        words, definition = texts(tokens), type.definition
        found = literal_type(tokens[-1]) if words[:-1] in ([], ["-"]) else None
        if found:
            return self.literal(tokens, found, type)
        if words[0] in ("array", "option") and words[1:] in (["{"], [":"]):
            if type.item is None or type.form != words[0]:
                return self.refuse(tokens, type, words[0])
            items = [self.evaluate(item, type.item) for item in body(value)]
            return [item for item in items if item is not None] if words[0] == "array" else next(iter(items), None)
        if definition and definition.form == "enum" and words[-2:-1] == ["."]:
            if words[-1] not in definition.members:
                self.problems.append(unknown(tokens[-1]))
            return words[-1]
        if type.form == "color" and words[-1] in COLOURS:
            return dict(zip("RGB", map(float, COLOURS[words[-1]])))
        if words[-1] in ("{", ":") and len(tokens) > 1 and tokens[-2].kind == "name":
            return self.archetype(value, type)
        return PLAIN.get(type.form)

    def literal(self, tokens: list[Token], found: str, type: Type) -> Any:
        text = "".join(texts(tokens))
        if text == "false" and type.form == "option":
            return None
        if found.replace("[]char", "string") != type.form:
            return self.refuse(tokens, type, found)
        if type.form == "string":
            return re.sub(r"\\(.)", lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), text[1:-1])
        return (
            text == "true"
            if found == "logic"
            else float(text)
            if found == "float"
            else int(text, 16 if "x" in text else 10)
        )

    def archetype(self, value: Statement, type: Type) -> Any:
        name = value.tokens[-2].text
        is_other_device = name != type.form and name in self.device_types and type.form != "creative_device_base"
        if type.item or type.form in PLAIN or is_other_device:
            return self.refuse(value.tokens, type, name)
        if name not in self.by_name and name not in self.device_types and name not in (*OPAQUE, "map"):
            self.problems.append(unknown(value.tokens[-2]))
        if type.definition is None:
            return {} if type.form in self.device_types else None
        self.complete(type.definition)
        fields = members_of(type.definition)
        given = [member for member in body(value) if texts(member.tokens[1:2]) == [":="]]
        return {
            tokens[0].text: self.evaluate(Statement(tokens[2:], block), fields[tokens[0].text].type)
            for tokens, block in given
            if tokens[0].text in fields
        }

    def refuse(self, tokens: list[Token], type: Type, found: str) -> None:
        if type.form not in (*OPAQUE, "opaque"):
            self.problems.append(mismatch(tokens[0], tokens[-1], type.form.replace("string", "[]char"), found))


def members_of(definition: Definition) -> dict[str, Field]:
    return {field.name: field for owner in reversed(definition.lineage()) for field in owner.fields}


def without_attributes(tokens: list[Token]) -> list[Token]:
    while tokens and tokens[0].text == "@":
        tokens = tokens[2:]
        while tokens and tokens[0].text in ("(", "{", ":"):
            tokens = tokens[1:]
    return tokens


def data_members(block: list[Statement]) -> Iterator[tuple[list[Token], list[Statement], bool]]:
    is_editable = False
    for statement in block:
        words = texts(statement.tokens)
        is_editable |= any(mark == "@" and name.startswith("editable") for mark, name in zip(words, words[1:]))
        tokens = without_attributes(statement.tokens)
        if tokens:
            tokens = tokens[tokens[0].text == "var" :]
            if texts(tokens[1:2]) == [":"] and tokens[0].kind == "name":
                yield tokens, statement.block, is_editable
            is_editable = False


def compile_project(sources: dict[str, str], device_types: Collection[str]) -> tuple[list[Definition], list[Problem]]:
    """Takes each file's text by its path under Content. Syntax errors hide all others."""
    compiler, files = Compiler(device_types), {}
    for file, source in sources.items():
        try:
            files[file] = tokenize(file, source)
        except Unparsable as error:
            compiler.problems.append(error.problem)
    if compiler.problems:
        return [], compiler.problems
    compiler.declare(statements(tokenize("", PRELUDE)), ("/Verse.org",))
    for file, tokens in files.items():
        compiler.declare(statements(tokens), tuple(file.split("/")[:-1]))
    for definition in compiler.sources:
        compiler.complete(definition)
    known = set(BUILT_IN.split()).union(
        *(defined_names(tokens) for tokens in files.values()), *(file.split("/") for file in files)
    )
    known.update(member for definition in compiler.sources for member in definition.members)
    for tokens in files.values():
        compiler.problems += code_problems(tokens, known)
    return list(compiler.sources), sorted(set(compiler.problems))
