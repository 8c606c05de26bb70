"""Recognises scripts that plainly change nothing. They need no undo step, which would cost the person their redo."""

from __future__ import annotations

import ast

MODULES = {"bpy", "unreal", "math", "mathutils", "json", "re", "sys", "time", "platform"}
FUNCTIONS = set(
    "abs all any bool dict dir enumerate float getattr hasattr int isinstance len list max min next print range repr "
    "reversed round set sorted str sum tuple type zip to_luf from_luf".split()
)
METHODS = set(
    "get keys values items count index find join split strip lower upper startswith endswith format dumps "
    "to_tuple to_euler degrees radians sqrt poll exit".split()
)


def is_harmless(node: ast.AST) -> bool:
    if isinstance(node, (ast.Attribute, ast.Subscript)):
        return isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.Import):
        return all(alias.name in MODULES for alias in node.names)
    if isinstance(node, ast.Name):
        return isinstance(node.ctx, ast.Load) or node.id not in FUNCTIONS
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return node.func.attr in METHODS or node.func.attr.startswith(("get_", "is_"))
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Name) and node.func.id in FUNCTIONS
    # `location += offset` changes what the name refers to.
    return not isinstance(node, (ast.AugAssign, ast.ImportFrom, ast.With, ast.FunctionDef, ast.ClassDef))


def only_reads(tree: ast.AST) -> bool:
    calls = [ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)]
    # Operators have all sorts of names, `join` and `split` among them.
    risky = any("ops" in call and not call.endswith(".poll") for call in calls)
    return not risky and all(map(is_harmless, ast.walk(tree)))
