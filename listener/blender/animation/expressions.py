"""Blender runs a driver's expression as Python, unless its own evaluator of simple arithmetic can."""

from __future__ import annotations

from collections.abc import Iterable

import bpy

from listener.common.operation import Failure

LONGEST = 255
FIX = (
    "Use the variables, frame, pi, numbers, + - * /, comparisons, and, or, not, `a if c else b`, and these functions: "
    "min max abs floor ceil trunc round int sin cos tan asin acos atan atan2 exp log sqrt pow fmod radians degrees "
    "lerp clamp smoothstep. For ** and %, write pow and fmod."
)


def refuse_python(expression: str, variables: Iterable[str]) -> None:
    """Asks that evaluator's own parser, on a driver that is in no scene and so is never evaluated."""
    if len(expression.encode()) > LONGEST:
        raise Failure("invalid_value", f"An expression holds at most {LONGEST} bytes.", "Shorten it.")
    scratch = bpy.data.cameras.new("Backlot trial")
    try:
        driver = scratch.driver_add("lens").driver
        driver.type = "SCRIPTED"
        for name in variables:
            variable = driver.variables.new()
            variable.name = name
            if variable.name != name or not variable.is_name_valid:
                fix = "Give each variable a name of its own: a letter, then letters, digits or _."
                raise Failure("invalid_value", f"A variable cannot be named {name!r}.", fix)
        driver.expression = expression
        if driver.expression != expression or not driver.is_simple_expression:
            message = f"{expression!r} is not a simple expression, so Blender would run it as Python."
            raise Failure("invalid_value", message, FIX)
    finally:
        bpy.data.cameras.remove(scratch)
