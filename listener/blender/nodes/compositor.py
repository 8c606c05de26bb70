"""Common effects, put in front of the compositor's output."""

from __future__ import annotations

import bpy

from listener.blender.history import write
from listener.blender.nodes.graph import Graph, find_in, source_of, upstream
from listener.blender.versions.node_trees import GLARES, blur_settings, ensure_compositor, glare_settings
from listener.common.operation import Args, Result
from listener.common.step import Step

# The node, the input that takes the amount, and the default amount.
SIMPLE = {
    "saturation": ("CompositorNodeHueSat", "Saturation", 1.2),
    "contrast": ("CompositorNodeBrightContrast", "Contrast", 2),
    "exposure": ("CompositorNodeExposure", "Exposure", 1),
    "dispersion": ("CompositorNodeLensdist", "Dispersion", 0.02),
}


def recipe(effect: Args) -> tuple[str, Args]:
    kind = effect["type"]
    if kind in GLARES:
        return "CompositorNodeGlare", glare_settings(kind, effect.get("amount", 1), effect.get("threshold", 1))
    if kind == "blur":
        return "CompositorNodeBlur", blur_settings(effect.get("amount", 4))
    node, key, default = SIMPLE[kind]
    return node, {key: effect.get("amount", default)}


@write
def set_effects(args: Args, step: Step) -> Result:
    graph = Graph(step, ensure_compositor(step, bpy.context.scene))
    output = find_in(graph.tree, "OUTPUT").inputs[0]
    rows = []
    for effect in args["effects"]:
        kind, values = recipe(effect)
        node = graph.node(f"Effect {effect['type']}", kind)
        rows.append({"name": node.name, "settings": graph.configure(node, {**values, **effect.get("settings", {})})})
        if node not in upstream(output.node):
            graph.link(source_of(output) or graph.first("CompositorNodeRLayers").outputs[0], node.inputs[0])
            graph.link(node.outputs[0], output)
    return {"effects": rows}
