"""Reading and editing any node tree."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.guards import refuse_linked
from listener.blender.history import write
from listener.blender.node_lookup import find_socket
from listener.blender.nodes.catalogue import node_type, own_properties, usable
from listener.blender.nodes.graph import Graph, find_in, loop_in
from listener.blender.nodes.trees import checked_name, find_tree, open_graph
from listener.blender.paths import address_of, unknown
from listener.blender.properties import apply_settings, get_value
from listener.blender.resolve import socket_slot
from listener.blender.undo import with_undo
from listener.blender.versions.node_trees import group_sockets, new_socket, remove_socket, socket_type
from listener.common.operation import Args, Editor, Failure, Result
from listener.common.step import Step

SIDES = {"inputs": "INPUT", "outputs": "OUTPUT"}
SOCKET_VALUES = {"min": "min_value", "max": "max_value", "default": "default_value"}


def pick_socket(sockets: Any, key: str | None) -> Any:
    """By name, or by number among those in use. With neither, the first."""
    in_use = usable(sockets)
    return find_socket(in_use, int(key or 0) if key is None or key.isdecimal() else key)


def socket_key(sockets: Any, socket: Any) -> str:
    """What `pick_socket` takes to find it again."""
    in_use = usable(sockets)
    is_unique = [other.name for other in in_use].count(socket.name) == 1
    return socket.name if is_unique or socket not in in_use else str(in_use.index(socket))


def describe_node(node: Any) -> Result:
    settings = {p.identifier: get_value(node, p.identifier) for p in own_properties(node)}
    for index, socket in enumerate(node.inputs):
        if socket.enabled and not socket.is_linked and not socket.hide_value and hasattr(socket, "default_value"):
            key = socket.name if socket_key(node.inputs, socket) == socket.name else f"inputs[{index}]"
            settings[key] = socket_slot(socket).read()
    row = {"name": node.name, "type": node.bl_idname, "settings": settings}
    if hasattr(node, "color_ramp"):
        row["ramp"] = [
            {key: get_value(stop, key) for key in ("position", "color")} for stop in node.color_ramp.elements
        ]
    return {**row, **({"muted": True} if node.mute else {}), "outputs": [s.name for s in usable(node.outputs)]}


def describe_link(link: Any) -> Result:
    return {
        "from": link.from_node.name,
        "output": socket_key(link.from_node.outputs, link.from_socket),
        "to": link.to_node.name,
        "input": socket_key(link.to_node.inputs, link.to_socket),
    }


def describe_interface(tree: Any) -> Result:
    def row(socket: Any) -> Result:
        values = {key: get_value(socket, name) for key, name in SOCKET_VALUES.items() if hasattr(socket, name)}
        return {"name": socket.name, "type": socket_type(socket), **values}

    sides = {} if tree.is_embedded_data else SIDES
    return {key: [row(socket) for socket in group_sockets(tree, side)] for key, side in sides.items()}


def get_nodes(args: Args, editor: Editor) -> Result:
    if "tree" not in args:
        groups = bpy.data.node_groups
        return {"groups": [{"name": g.name_full, "type": g.type.lower(), "nodes": len(g.nodes)} for g in groups]}
    tree = find_tree(args)
    return {
        "path": address_of(tree),
        **describe_interface(tree),
        "nodes": [describe_node(node) for node in tree.nodes],
        "links": [describe_link(link) for link in tree.links],
    }


def set_group_socket(graph: Graph, side: str, spec: Args) -> None:
    tree, name = graph.tree, spec["name"]
    if tree.is_embedded_data:
        raise Failure("invalid_arguments", "Only a node group has inputs and outputs.", "Leave them out.")
    socket = next((socket for socket in group_sockets(tree, side) if socket.name == name), None)
    if socket is None:
        made: list[Any] = []
        graph.note("a group socket is added", lambda: [remove_socket(tree, side, socket) for socket in made])
        try:
            socket = new_socket(tree, side, name, spec.get("type", "float"))
        except TypeError:
            socket = None
        if socket is None:
            raise Failure("invalid_arguments", f"This group takes no {spec['type']} socket.", "Choose another type.")
        made.append(socket)
        graph.record(side.lower(), None, name)
    elif not socket_type(socket).startswith(spec.get("type", "")):
        raise Failure("name_taken", f"{name} is a {socket_type(socket)} socket.", "Remove it with bl_delete_nodes.")
    apply_settings(graph.step, socket, {held: spec[key] for key, held in SOCKET_VALUES.items() if key in spec})


def set_node(graph: Graph, spec: Args) -> Any:
    name = checked_name(spec["name"])
    kind = node_type(graph.tree, spec["type"]) if "type" in spec else None
    node = graph.add(kind, name) if kind and name not in graph.tree.nodes else find_in(graph.tree, name)
    if kind and node.bl_idname != kind:
        raise Failure("name_taken", f"{name} is a {node.bl_idname} already.", "Choose another name.")
    graph.configure(node, spec.get("settings", {}))
    if "ramp" in spec:
        graph.set_ramp(node, [(stop["position"], stop["color"]) for stop in spec["ramp"]])
    return node


def pair_zone(graph: Graph, node: Any, end: str) -> None:
    output = find_in(graph.tree, end)
    if node not in graph.added or not hasattr(node, "pair_with_output") or not node.pair_with_output(output):
        raise Failure(
            "invalid_arguments", f"{node.name} cannot begin that zone.", "Pair a new zone input with its output."
        )


@write
def edit_nodes(args: Args, step: Step) -> Result:
    graph = open_graph(args, step)
    tree, specs = graph.tree, args.get("nodes", [])
    for key, side in SIDES.items():
        for spec in args.get(key, []):
            set_group_socket(graph, side, spec)
    for spec in args.get("unlink", []):
        graph.unlink(pick_socket(find_in(tree, spec["to"]).inputs, spec.get("input")))
    # A node whose type changes may drop its links.
    if any("type" in key or "mode" in key or key == "node_tree" for spec in specs for key in spec.get("settings", ())):
        graph.keep_links()
    nodes = [set_node(graph, spec) for spec in specs]
    for node, spec in zip(nodes, specs):
        if "zone_end" in spec:
            pair_zone(graph, node, spec["zone_end"])
    for spec in args.get("links", []):
        start = pick_socket(find_in(tree, spec["from"]).outputs, spec.get("output"))
        graph.link(start, pick_socket(find_in(tree, spec["to"]).inputs, spec.get("input")))
    if loop := args.get("links") and loop_in(tree):
        raise Failure("invalid_link", f"The links make a loop: {' to '.join(loop)}.", "Leave one of them out.")
    rows = [
        {"name": node.name, **{side: [socket.name for socket in usable(getattr(node, side))] for side in SIDES}}
        for node in nodes
    ]
    return {"path": address_of(tree), "created": graph.is_new, "nodes": rows, "links": len(tree.links)}


def find_group_socket(tree: Any, side: str, name: str) -> Any:
    sockets = {socket.name: socket for socket in group_sockets(tree, side)}
    if name not in sockets:
        raise unknown(side.lower(), name, tree.name, sockets)
    return sockets[name]


@with_undo
@write
def delete_nodes(args: Args, step: Step) -> Result:
    tree = find_tree(args)
    refuse_linked(tree)
    nodes = list(dict.fromkeys(find_in(tree, key) for key in args.get("nodes", [])))
    sockets = {find_group_socket(tree, side, name): side for key, side in SIDES.items() for name in args.get(key, [])}
    names = [doomed.name for doomed in (*nodes, *sockets)]
    step.on_failure("nodes are deleted", None)
    step.record(address_of(tree) or tree.name, "exists", {"nodes": names}, None)
    for node in nodes:
        tree.nodes.remove(node)
    for socket, side in sockets.items():
        remove_socket(tree, side, socket)
    return {"deleted": names, "nodes": len(tree.nodes), "links": len(tree.links)}
