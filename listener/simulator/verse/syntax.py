"""Turns Verse text into tokens, bracketed groups and indented statements."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from verse.model import Problem

LEXEME = re.compile(
    r"(?P<space>\s+)|(?P<indented><#>)|(?P<block><#)|(?P<comment>#.*)|(?P<string>\")|(?P<char>'(?:\\.|[^'\\])')"
    r"|(?P<specifier><[a-z_]+(?:\{[^}\n]*\})?>)|(?P<path>(?<![\w)\]])/\w+[.@][\w.@/-]+)"
    r"|(?P<float>\d+\.\d+(?:e[-+]?\d+)?)|(?P<int>0x[0-9A-Fa-f]+|\d+)|(?P<name>\w+)|(?P<mark>:=|->|=>|<=|>=|<>|.)"
)
CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Token:
    """An opening bracket stands for its whole group, and holds what is inside."""

    __slots__ = ("column", "end_column", "end_line", "file", "inside", "kind", "line", "text")

    def __init__(self, file: str, kind: str, text: str, line: int, column: int) -> None:
        self.file, self.kind, self.text, self.line, self.column = file, kind, text, line, column
        self.end_line, self.end_column = line, column + len(text)
        self.inside: list[Token] = []

    def problem(self, code: int, message: str, last: Token | None = None) -> Problem:
        last = last or self
        return Problem(self.file, self.line, self.column, last.end_line, last.end_column, code, message)


class Statement(NamedTuple):
    tokens: list[Token]
    block: list[Statement]


class Unparsable(Exception):
    def __init__(self, token: Token, message: str) -> None:
        self.problem = token.problem(3100, message)


def block_comment_end(source: str, start: int) -> int | None:
    depth = 0
    for mark in re.compile(r"<#|#>").finditer(source, start):
        depth += 1 if mark[0] == "<#" else -1
        if depth == 0:
            return mark.end()
    return None


def string_end(source: str, start: int) -> int | None:
    """A string may hold code in braces, and that code may hold strings."""
    nesting: list[str] = []
    for mark in re.compile(r'\\.|["{}\n]').finditer(source, start):
        if mark[0] == "\n" and nesting[-1] == '"':
            return None
        if nesting and nesting[-1] + mark[0] in ('""', "{}"):
            nesting.pop()
        elif mark[0] in ('"', "{"):
            nesting.append(mark[0])
        if not nesting:
            return mark.end()
    return None


def indented_comment_end(source: str, start: int, line_start: int) -> int:
    margin = len(source[line_start:start]) - len(source[line_start:start].lstrip())
    after = re.compile(rf"\n[ \t]{{0,{margin}}}\S").search(source, start)
    return after.start() if after else len(source)


def scan(file: str, source: str) -> Iterator[Token]:
    position, line, line_start = 0, 1, 0
    while match := LEXEME.match(source, position):
        kind, end = match.lastgroup or "", match.end()
        if kind == "indented":
            end = indented_comment_end(source, position, line_start)
        elif kind in ("block", "string"):
            end = (block_comment_end if kind == "block" else string_end)(source, position)
        token = Token(file, kind, source[position : end or match.end()], line, position - line_start + 1)
        if end is None:
            raise Unparsable(token, f"This {'comment' if kind == 'block' else 'string'} never ends.")
        if kind not in ("space", "indented", "block", "comment", "specifier"):
            yield token
        if "\n" in token.text:
            line, line_start = line + token.text.count("\n"), position + token.text.rindex("\n") + 1
        position = end


def tokenize(file: str, source: str) -> list[Token]:
    groups = [Token(file, "mark", "", 1, 1)]
    for token in scan(file, source):
        if token.text in CLOSERS.values():
            group = groups.pop()
            if not group.text:
                raise Unparsable(token, f'Unexpected "{token.text}".')
            if CLOSERS[group.text] != token.text:
                raise Unparsable(group, f'This "{group.text}" is closed by "{token.text}".')
            group.end_line, group.end_column = token.end_line, token.end_column
            continue
        groups[-1].inside.append(token)
        if token.text in CLOSERS:
            groups.append(token)
    if len(groups) > 1:
        raise Unparsable(groups[-1], f'This "{groups[-1].text}" is never closed.')
    return groups[0].inside


def statements(tokens: list[Token]) -> list[Statement]:
    top: list[Statement] = []
    open_blocks, margin, last_line = [(0, top)], 1, 0
    current: Statement | None = None
    for token in tokens:
        # A brace on a line of its own belongs to the line before.
        if token.line > last_line and token.text != "{":
            current, margin = None, token.column
        last_line = token.end_line
        if token.text in (",", ";"):
            current = None
            continue
        if current is None:
            while open_blocks[-1][0] >= margin:
                open_blocks.pop()
            current = Statement([], [])
            open_blocks[-1][1].append(current)
            open_blocks.append((margin, current.block))
        current.tokens.append(token)
    return top


def body(statement: Statement) -> list[Statement]:
    """What follows a head, whether in braces or indented."""
    last = statement.tokens[-1]
    return statements(last.inside) if last.text == "{" else statement.block


def texts(tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens]
