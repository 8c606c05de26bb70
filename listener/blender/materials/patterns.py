"""Procedural patterns, which need no image and no UVs."""

from __future__ import annotations

from typing import Any, NamedTuple

from listener.blender.history import write
from listener.blender.lookup import find_objects
from listener.blender.materials.assign import assign_whole
from listener.blender.materials.surface import INPUTS, surface_of
from listener.blender.node_lookup import find_socket
from listener.blender.nodes.graph import Graph, source_of, upstream
from listener.blender.nodes.trees import named_block
from listener.blender.properties import set_value
from listener.common.operation import Args, Result
from listener.common.step import Step


class Pattern(NamedTuple):
    node: str
    values: Args
    colors: list[Any]
    # The part of the texture's range over which the colours spread.
    span: tuple[float, float] = (0, 1)
    stretch: tuple[float, float, float] = (1, 1, 1)
    output: str = "Fac"


GREYS = [(0.05, 0.05, 0.05), (0.8, 0.8, 0.8)]
PATTERNS = {
    "noise": Pattern("ShaderNodeTexNoise", {"Scale": 5, "Detail": 6}, GREYS, (0.3, 0.7)),
    "cells": Pattern("ShaderNodeTexVoronoi", {"Scale": 5}, GREYS, output="Color"),
    "cracks": Pattern(
        "ShaderNodeTexVoronoi", {"feature": "DISTANCE_TO_EDGE", "Scale": 4}, GREYS, (0, 0.06), output="Distance"
    ),
    "checker": Pattern("ShaderNodeTexChecker", {"Scale": 4}, GREYS),
    "stripes": Pattern("ShaderNodeTexWave", {"Scale": 1.5}, GREYS, (0.45, 0.55)),
    "gradient": Pattern("ShaderNodeSeparateXYZ", {}, GREYS, output="Z"),
    "brick": Pattern("ShaderNodeTexBrick", {"Scale": 2}, [(0.3, 0.07, 0.04), (0.45, 0.42, 0.38)]),
    "wood": Pattern(
        "ShaderNodeTexNoise",
        {"Scale": 3, "Detail": 8, "Roughness": 0.65, "Distortion": 1.2},
        [(0.08, 0.028, 0.01), (0.36, 0.17, 0.06)],
        (0.3, 0.7),
        (0.35, 6, 6),
    ),
    "marble": Pattern(
        "ShaderNodeTexWave",
        {
            "bands_direction": "DIAGONAL",
            "Scale": 0.8,
            "Distortion": 9,
            "Detail": 6,
            "Detail Scale": 1.6,
            "Detail Roughness": 0.62,
        },
        [(0.16, 0.17, 0.2), (0.85, 0.84, 0.8)],
        (0, 0.25),
    ),
}
COORDINATES = {"object": "Object", "uv": "UV", "bounds": "Generated"}


def mapped(graph: Graph, name: str, space: str, values: Args) -> Any:
    if space == "world":
        source = graph.node("Geometry", "ShaderNodeNewGeometry").outputs["Position"]
    else:
        source = graph.node("Coordinates", "ShaderNodeTexCoord").outputs[COORDINATES[space]]
    return graph.node(name, "ShaderNodeMapping", {"Vector": source, **values})


def upright(graph: Graph, name: str, vector: Any) -> Any:
    """Bricks are flat, in X and Y. This stands them on walls that face either way, and leaves them on floors."""
    parts = graph.node(f"{name} axes", "ShaderNodeSeparateXYZ", {"Vector": vector}).outputs
    along = graph.node(f"{name} along", "ShaderNodeMath", {"inputs[0]": parts["X"], "inputs[1]": parts["Y"]})
    wall = graph.node(f"{name} wall", "ShaderNodeCombineXYZ", {"X": along, "Y": parts["Z"]})
    normal = graph.node("Geometry", "ShaderNodeNewGeometry").outputs["True Normal"]
    up = graph.node(f"{name} up", "ShaderNodeSeparateXYZ", {"Vector": normal}).outputs["Z"]
    steep = {"operation": "COMPARE", "inputs[0]": up, "inputs[1]": 0, "inputs[2]": 0.7}
    is_wall = graph.node(f"{name} is wall", "ShaderNodeMath", steep)
    return graph.node(f"{name} facing", "ShaderNodeMixRGB", {"Fac": is_wall, "Color1": vector, "Color2": wall})


def add_bump(graph: Graph, shader: Any, name: str, values: Args) -> None:
    """On top of the relief that the surface has, so that a normal map stays."""
    bump, earlier = graph.node(name, "ShaderNodeBump", values), source_of(shader.inputs["Normal"])
    if bump not in upstream(shader):
        graph.feed(bump, {"Normal": earlier} if earlier else {})
        graph.feed(shader, {"Normal": bump})


@write
def set_pattern(args: Args, step: Step) -> Result:
    kind, target = args["pattern"], args.get("target", "color")
    pattern, name = PATTERNS[kind], f"{target.title()} {kind}"
    objects, material = find_objects(args.get("objects", [])), named_block(step, "materials", args["material"])
    graph, shader = surface_of(step, material)
    space = args.get("coordinates", "bounds" if kind == "gradient" else "object")
    placement = {
        "Scale": [part * args.get("scale", 1) for part in pattern.stretch],
        "Rotation": args.get("rotation", [0, 0, 0]),
        # A face that lies exactly between two checker cells would flicker.
        "Location": [args.get("seed", 0) * 7.31 + 0.001] * 3 if kind != "gradient" else [0, 0, 0],
    }
    vector = mapped(graph, f"{name} mapping", space, placement)
    vector = upright(graph, name, vector) if kind == "brick" and space != "uv" else vector
    texture = graph.node(name, pattern.node, {**pattern.values, "Vector": vector})
    graph.configure(texture, args.get("settings", {}))
    height = find_socket(texture.outputs, pattern.output)
    if target == "color":
        colors = args.get("colors", pattern.colors)
        graph.feed(shader, {"Base Color": graph.ramp(f"{name} ramp", height, colors, *pattern.span)})
        set_value(step, material, "diffuse_color", [sum(parts) / len(colors) for parts in zip(*colors)][:3])
    elif target != "bump":
        greys = [(value,) * 3 for value in args.get("range", (0, 1))]
        graph.feed(shader, {INPUTS[target]: graph.ramp(f"{name} ramp", height, greys, *pattern.span)})
    if "bump" in args or target == "bump":
        # The brick texture is 1 in the mortar, which lies deeper.
        relief = {"invert": kind == "brick", "Strength": args.get("bump", 0.3), "Distance": 0.02, "Height": height}
        add_bump(graph, shader, "Pattern bump", relief)
    assign_whole(step, objects, material)
    return {"material": material.name, "created": graph.is_new, "texture_node": texture.name}
