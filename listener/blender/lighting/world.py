"""The world's light: a colour, a gradient, a sky or an HDRI."""

from __future__ import annotations

from typing import Any

from listener.blender.history import write
from listener.blender.materials.images import load_image
from listener.blender.nodes.graph import Graph, shader_graph, source_of
from listener.blender.nodes.trees import scene_world
from listener.blender.properties import get_value, set_value
from listener.blender.versions.lighting import physical_sky
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

SOURCES = ("color", "gradient", "sky", "hdri")
# A physical sky is far brighter than Blender's default exposure suits.
SKY_STRENGTH = 0.05


def view_direction(graph: Graph) -> Any:
    return graph.node("Coordinates", "ShaderNodeTexCoord").outputs["Generated"]


def source_for(graph: Graph, kind: str, given: Any) -> Any:
    if kind == "hdri":
        turned = graph.node("HDRI mapping", "ShaderNodeMapping", {"Vector": view_direction(graph)})
        return graph.node(
            "HDRI", "ShaderNodeTexEnvironment", {"image": load_image(graph.step, given), "Vector": turned}
        )
    if kind == "gradient":
        up = graph.node("Up", "ShaderNodeSeparateXYZ", {"Vector": view_direction(graph)}).outputs["Z"]
        return graph.ramp("Gradient", up, given, 0, 0.6)
    if kind == "sky":
        # Blender measures the sun clockwise from +Y.
        sun = {"sun_elevation": given.get("elevation", 35), "sun_rotation": (180 - given.get("azimuth", -40)) % 360}
        node = graph.node("Sky", "ShaderNodeTexSky", {"sky_type": physical_sky(), **sun})
        graph.configure(node, given.get("settings", {}))
        return node
    return given


@write
def set_world(args: Args, step: Step) -> Result:
    kinds = [kind for kind in SOURCES if kind in args]
    if len(kinds) > 1:
        raise Failure("invalid_arguments", f"{' and '.join(kinds)} exclude each other.", "Give one of them.")
    world = scene_world(step)
    graph = shader_graph(step, world)
    output = graph.first("ShaderNodeOutputWorld")
    shown = source_of(output.inputs["Surface"])
    background = shown.node if shown is not None and shown.node.type == "BACKGROUND" else None
    if shown is not None and background is None and not kinds:
        raise Failure("custom_world", f"{world.name} has nodes of its own.", "Use bl_edit_nodes, or give a new source.")
    background = background or graph.node("World light", "ShaderNodeBackground")
    graph.feed(output, {"Surface": background})
    for kind in kinds:
        earlier = source_of(background.inputs["Color"])
        was_sky = earlier is not None and earlier.node.type == "TEX_SKY"
        graph.feed(background, {"Color": source_for(graph, kind, args[kind])})
        if was_sky != (kind == "sky"):
            graph.feed(background, {"Strength": 1 if was_sky else SKY_STRENGTH})
    if "color" in args:
        set_value(step, world, "color", args["color"][:3])
    if "strength" in args:
        graph.feed(background, {"Strength": args["strength"]})
    source = source_of(background.inputs["Color"])
    if "rotation" in args:
        if source is None or source.node.name != "HDRI":
            raise Failure("invalid_arguments", "rotation turns an HDRI that this tool has set.", "Pass hdri too.")
        graph.node("HDRI mapping", "ShaderNodeMapping", {"Rotation": [0, 0, -args["rotation"]]})
    now = {"source": source.node.name} if source else {"color": get_value(background, "Color")}
    return {"world": world.name, **now, "strength": get_value(background, "Strength")}
