"""Finds names that nothing defines, and literals of the wrong type, anywhere in the code."""

from __future__ import annotations

from collections.abc import Iterator

from verse.model import Problem
from verse.syntax import Token, texts

LITERAL_TYPES = {"int": "int", "float": "float", "string": "[]char", "true": "logic", "false": "logic"}
BUILT_IN = """
    Self Print Sleep Inf NaN PiFloat Abs Min Max Clamp Floor Ceil Round Int Mod Quotient Sqrt Pow Exp Ln Sin Cos Tan
    ArcTan Lerp Sgn Err ToString Join Localize Concatenate ConcatenateMaps Shuffle GetRandomInt GetRandomFloat
    GetPlayspace GetPlayerUI GetSession GetTransform GetSimulationElapsedTime GetSecondsSinceEpoch TeleportTo MoveTo
    Show Hide SpawnProp Distance DistanceXY DotProduct CrossProduct IdentityRotation MakeRotation DegreesToRadians
    MakeRotationFromYawPitchRollDegrees NamedColors MakeColorFromHex MakeColorFromSRGB MakeColorFromSRGBValues
    MakeColorFromHSV FindCreativeObjectsWithTag GetCreativeObjectsWithTag DefaultCreativePropAsset
    FitsInPlayerMap"""


def mismatch(first: Token, last: Token, wanted: str, found: str) -> Problem:
    message = f"This needs a value of type {wanted}, but was given an incompatible value of type {found}."
    return first.problem(3509, message, last)


def unknown(token: Token) -> Problem:
    return token.problem(3506, f"Unknown identifier `{token.text}`.")


def literal_type(token: Token) -> str | None:
    return LITERAL_TYPES.get(token.text if token.kind == "name" else token.kind)


def runs(tokens: list[Token]) -> Iterator[list[Token]]:
    yield tokens
    for index, token in enumerate(tokens):
        if token.inside and tokens[index - 1].text != "using":
            yield from runs(token.inside)


def defined_names(tokens: list[Token]) -> Iterator[str]:
    """Scopes are ignored: a name defined anywhere counts everywhere."""
    for run in runs(tokens):
        for index, token in enumerate(run):
            following = texts(run[index + 1 : index + 4]) + ["", "", ""]
            is_function = following[:2] == ["(", ":"] and run[index + 1].end_line == token.line
            if token.kind == "name" and (following[0] in (":", ":=", "->") or is_function):
                yield token.text


def code_problems(tokens: list[Token], known: set[str]) -> Iterator[Problem]:
    for run in runs(tokens):
        for index, token in enumerate(run):
            before = texts(run[max(0, index - 3) : index])
            if token.kind == "name" and token.text[0].isupper() and token.text not in known and before[-1:] != ["."]:
                yield unknown(token)
            found = literal_type(token)
            ends_line = index + 1 == len(run) or run[index + 1].line > token.line
            if found and ends_line and before[::2] == [":", "="] and before[1] in ("int", "float", "logic", "string"):
                wanted = LITERAL_TYPES.get(before[1], "logic")
                if wanted != found:
                    yield mismatch(token, token, wanted, found)
