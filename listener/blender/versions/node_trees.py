"""Node groups' interfaces, the compositor's tree, and nodes that only some versions have."""

from __future__ import annotations

from typing import Any

from listener.blender.blocks import new_block
from listener.blender.properties import set_value
from listener.blender.values import folded
from listener.blender.versions.require import at_least, require, require_before
from listener.common.operation import Args
from listener.common.step import Step

OUTPUT_TYPES = ("OUTPUT_MATERIAL", "OUTPUT_WORLD", "OUTPUT_LIGHT", "COMPOSITE", "GROUP_OUTPUT")
# By a part of the type's name.
NEWER_NODES = {
    "BlurAttribute": (3, 5),
    "Simulation": (3, 6),
    "IndexOfNearest": (3, 6),
    "Repeat": (4, 0),
    "Kuwahara": (4, 0),
    "MenuSwitch": (4, 1),
    "IndexSwitch": (4, 1),
    "SortElements": (4, 1),
    "AlignRotationToVector": (4, 2),
    "ForeachGeometryElement": (4, 3),
    "Gabor": (4, 3),
    "BsdfMetallic": (4, 3),
    "Bundle": (5, 0),
    "Closure": (5, 0),
}
NEWER_SOCKETS = {"rotation": (4, 0), "matrix": (4, 2)}
GLARES = {"glow": "FOG_GLOW", "streaks": "STREAKS", "ghosts": "GHOSTS"}


def refuse_missing_node(kind: str) -> None:
    for part, version in NEWER_NODES.items():
        if folded(part) in folded(kind):
            require(f"The node {kind}", *version)
    if "musgrave" in folded(kind):
        require_before("The Musgrave node", 4, 1, "Use a Noise Texture, with its noise_type.")
    if folded(kind) in ("composite", "compositornodecomposite"):
        require_before("The Composite node", 5, 0, 'Link to the node "OUTPUT", which every version has.')


def group_sockets(tree: Any, side: str) -> list[Any]:
    """`side` is INPUT or OUTPUT."""
    if not at_least(4):
        return list(tree.inputs if side == "INPUT" else tree.outputs)
    return [item for item in tree.interface.items_tree if item.item_type == "SOCKET" and item.in_out == side]


def socket_type(socket: Any) -> str:
    return (socket.socket_type if at_least(4) else socket.bl_socket_idname).removeprefix("NodeSocket").lower()


def new_socket(tree: Any, side: str, name: str, kind: str) -> Any:
    if kind in NEWER_SOCKETS:
        require(f"A {kind} socket", *NEWER_SOCKETS[kind])
    if at_least(4):
        return tree.interface.new_socket(name, in_out=side, socket_type="NodeSocket" + kind.title())
    return (tree.inputs if side == "INPUT" else tree.outputs).new("NodeSocket" + kind.title(), name)


def remove_socket(tree: Any, side: str, socket: Any) -> None:
    (tree.interface if at_least(4) else tree.inputs if side == "INPUT" else tree.outputs).remove(socket)


def compositor_tree(scene: Any) -> Any:
    return scene.compositing_node_group if at_least(5) else scene.node_tree


def ensure_compositor(step: Step, scene: Any) -> Any:
    """A new one passes the render straight to the output."""
    if not at_least(5):
        if not scene.use_nodes or scene.node_tree is None:
            set_value(step, scene, "use_nodes", True)
    elif scene.compositing_node_group is None:
        tree = new_block(step, "node_groups", "Compositor", "CompositorNodeTree")
        new_socket(tree, "OUTPUT", "Image", "color")
        set_value(step, scene, "compositing_node_group", tree)
        layers, output = tree.nodes.new("CompositorNodeRLayers"), tree.nodes.new("NodeGroupOutput")
        tree.links.new(layers.outputs[0], output.inputs[0])
        output.location.x = 400
    if not scene.render.use_compositing:
        set_value(step, scene.render, "use_compositing", True)
    return compositor_tree(scene)


def glare_settings(style: str, amount: float, threshold: float) -> Args:
    """The compositor's options turned from properties into inputs between 4.4 and 5.0."""
    kind = {"Type": style.title().replace("Glow", "Fog Glow")} if at_least(5) else {"glare_type": GLARES[style]}
    if at_least(4, 4):
        return {**kind, "Threshold": threshold, "Strength": amount}
    return {**kind, "threshold": threshold, "mix": min(amount, 1) - 1}


def blur_settings(pixels: float) -> Args:
    if at_least(4, 5):
        return {"Size": [pixels, pixels]}
    return {"size_x": round(pixels), "size_y": round(pixels)}
