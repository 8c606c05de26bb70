"""The types of node that this Blender has."""

from __future__ import annotations

import contextlib
import functools
from typing import Any

import bpy

from listener.blender.paths import unknown
from listener.blender.resolve import socket_slot
from listener.blender.values import folded
from listener.blender.versions.node_trees import refuse_missing_node
from listener.common.operation import Args, Editor, Result

TREE_TYPES = {"shader": "ShaderNodeTree", "geometry": "GeometryNodeTree", "compositor": "CompositorNodeTree"}
# Best first: a geometry tree takes some of the shader nodes, such as Math.
PREFIXES = {
    "ShaderNodeTree": ("ShaderNode", "Node"),
    "GeometryNodeTree": ("GeometryNode", "FunctionNode", "Node", "ShaderNode"),
    "CompositorNodeTree": ("CompositorNode", "Node", "ShaderNode", "FunctionNode"),
}
MOST_DETAILED = 8


@functools.cache
def node_types(tree_type: str) -> dict[str, str]:
    """Each type with its English label."""
    names = dir(bpy.types)
    classes = [getattr(bpy.types, name) for prefix in PREFIXES[tree_type] for name in names if name.startswith(prefix)]
    nodes = [kind for kind in classes if issubclass(kind, bpy.types.Node) and kind.is_registered_node_type()]
    return {kind.bl_rna.identifier: kind.bl_rna.name for kind in nodes}


@functools.cache
def spellings(tree_type: str) -> dict[str, str]:
    types = reversed(node_types(tree_type).items())
    return {folded(word): kind for kind, label in types for word in (label, kind.partition("Node")[2], kind)}


def node_type(tree: Any, given: str) -> str:
    """Takes ShaderNodeTexNoise, TexNoise or "Noise Texture"."""
    if tree.bl_idname not in PREFIXES:
        return given
    found = spellings(tree.bl_idname).get(folded(given))
    if found is None:
        refuse_missing_node(given)
        types = node_types(tree.bl_idname)
        raise unknown("node type", given, f"Blender {bpy.app.version_string}", [*types.values(), *types])
    return found


def own_properties(node: Any) -> list[Any]:
    common = bpy.types.Node.bl_rna.properties
    return [item for item in node.bl_rna.properties if item.identifier not in common and not item.is_readonly]


def usable(sockets: Any) -> list[Any]:
    return [socket for socket in sockets if socket.enabled and socket.bl_idname != "NodeSocketVirtual"]


def socket_row(socket: Any) -> Result:
    has_value = not socket.is_output and hasattr(socket, "default_value")
    return {
        "name": socket.name,
        "type": socket.type.lower(),
        **({"default": socket_slot(socket).read()} if has_value else {}),
    }


def details_of(node: Any) -> Result:
    return {
        "inputs": [socket_row(socket) for socket in usable(node.inputs)],
        "outputs": [socket_row(socket) for socket in usable(node.outputs)],
        "settings": {
            p.identifier: p.enum_items.keys() if p.type == "ENUM" else p.type.lower() for p in own_properties(node)
        },
    }


def find_node_types(args: Args, editor: Editor) -> Result:
    tree_type, words = TREE_TYPES[args["tree"]], args.get("query", "").casefold().split()
    types = node_types(tree_type)
    matches = [kind for kind, label in types.items() if all(word in f"{kind} {label}".casefold() for word in words)]
    if words and not matches:
        refuse_missing_node(args["query"])
    rows: list[Result] = []
    # Only a real node has sockets, and only a real tree tells which nodes it takes.
    scratch = bpy.data.node_groups.new("Backlot scratch", tree_type)
    try:
        for kind in sorted(matches, key=lambda kind: (len(types[kind]) if words else 0, kind)):
            with contextlib.suppress(RuntimeError):
                node = scratch.nodes.new(kind)
                details = details_of(node) if words and len(rows) < MOST_DETAILED else {}
                rows.append({"type": kind, "label": types[kind], **details})
                scratch.nodes.remove(node)
    finally:
        bpy.data.node_groups.remove(scratch)
    return {"types": rows}
