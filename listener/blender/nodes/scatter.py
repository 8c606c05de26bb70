"""Instances scattered over a surface. They get an object of their own, so the surface's scale cannot stretch them."""

from __future__ import annotations

import math
from typing import Any

import bmesh
import bpy

from listener.blender.blocks import new_block, new_object
from listener.blender.guards import refuse_other_type
from listener.blender.history import write
from listener.blender.lookup import find_objects
from listener.blender.nodes.geometry import attach, results_of
from listener.blender.nodes.graph import Graph
from listener.blender.nodes.trees import new_group
from listener.blender.paths import find_block, unknown
from listener.blender.versions.node_trees import new_socket
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

MAX_INSTANCES = 1_000_000
SHAPES = ("MESH", "CURVE", "FONT", "SURFACE")


def world_area(surface: Any) -> float:
    shape = bmesh.new()
    shape.from_object(surface, bpy.context.evaluated_depsgraph_get())
    shape.transform(surface.matrix_world)
    area = sum(face.calc_area() for face in shape.faces)
    shape.free()
    return area


def density_for(args: Args, surface: Any) -> float:
    area = world_area(surface)
    if area == 0:
        raise Failure("invalid_arguments", f"{surface.name} has no faces to scatter on.", "Name another surface.")
    density = args.get("density", args.get("count", 100) / area)
    if round(density * area) > MAX_INSTANCES:
        message = f"That is about {density * area:,.0f} instances on {area:,.0f} m², over the limit of a million."
        raise Failure("too_large", message, "Lower the density.")
    return density


def on_base(graph: Graph, name: str, shape: Any) -> Any:
    lowest = graph.node(f"{name} bounds", "GeometryNodeBoundBox", {"Geometry": shape}).outputs["Min"]
    lift = {"operation": "MULTIPLY", "inputs[0]": lowest, "inputs[1]": [0, 0, -1]}
    offset = graph.node(f"{name} lift", "ShaderNodeVectorMath", lift)
    return graph.node(f"{name} on base", "GeometryNodeTransform", {"Geometry": shape, "Translation": offset})


def items_from(graph: Graph, objects: list[Any], collection: Any, stands_on_base: bool) -> Any:
    """One instance for each thing to choose from, turned and scaled as it is, at the origin."""
    if collection is not None:
        options = {"Collection": collection, "Separate Children": True}
        info = graph.node("Items", "GeometryNodeCollectionInfo", options)
        position = {"Geometry": info, "Position": graph.node("Origin", "FunctionNodeInputVector")}
        return graph.node("At origin", "GeometryNodeSetPosition", position)
    joined = graph.node("Items", "GeometryNodeGeometryToInstance")
    for index, obj in enumerate(objects):
        info = graph.node(f"Item {index}", "GeometryNodeObjectInfo", {"Object": obj})
        parts = {name: info.outputs[name] for name in ("Geometry", "Rotation", "Scale")}
        shape = graph.node(f"Pose {index}", "GeometryNodeTransform", parts)
        graph.feed(joined, {"Geometry": on_base(graph, info.name, shape) if stands_on_base else shape})
    return joined


def flat_enough(graph: Graph, slope: Any) -> Any:
    up = graph.node("Up", "ShaderNodeSeparateXYZ", {"Vector": graph.node("Normal", "GeometryNodeInputNormal")})
    angle = graph.node("Slope", "ShaderNodeMath", {"operation": "ARCCOSINE", "Value": up.outputs["Z"]})
    degrees = graph.node("Degrees", "ShaderNodeMath", {"operation": "DEGREES", "Value": angle})
    return graph.node("Flat enough", "FunctionNodeCompare", {"operation": "LESS_EQUAL", "A": degrees, "B": slope})


def build(graph: Graph, args: Args, surface: Any, items: Any) -> None:
    given = graph.tree.nodes["Group Input"].outputs
    seed = given["Seed"]
    ground = graph.node("Surface", "GeometryNodeObjectInfo", {"transform_space": "RELATIVE", "Object": surface})
    spread = {
        "distribute_method": "POISSON",
        "Mesh": ground.outputs["Geometry"],
        "Selection": flat_enough(graph, given["Max Slope"]),
        "Distance Min": given["Spacing"],
        "Density Max": given["Density"],
        "Seed": seed,
    }
    if "vertex_group" in args:
        spread["Density Factor"] = graph.node(
            "Weight", "GeometryNodeInputNamedAttribute", {"Name": args["vertex_group"]}
        )
    points = graph.node("Points", "GeometryNodeDistributePointsOnFaces", spread)
    size = graph.node(
        "Size", "FunctionNodeRandomValue", {"Min": given["Scale Min"], "Max": given["Scale Max"], "Seed": seed}
    )
    placing = {"Points": points, "Instance": items, "Pick Instance": True, "Scale": size}
    leaning = {"Rotation": points.outputs["Rotation"]} if args.get("align") else {}
    placed = graph.node("Place", "GeometryNodeInstanceOnPoints", {**placing, **leaning})
    # Two random values with one seed would rise and fall together.
    other_seed = graph.node("Other seed", "ShaderNodeMath", {"operation": "ADD", "inputs[0]": seed, "inputs[1]": 7919})
    most = math.tau if args.get("random_rotation", True) else 0
    turn = graph.node("Turn", "FunctionNodeRandomValue", {"Max": most, "Seed": other_seed})
    about_z = graph.node("About Z", "ShaderNodeCombineXYZ", {"Z": turn})
    result = graph.node("Rotate", "GeometryNodeRotateInstances", {"Instances": placed, "Rotation": about_z})
    if args.get("realize"):
        result = graph.node("Realize", "GeometryNodeRealizeInstances", {"Geometry": result})
    graph.feed(graph.tree.nodes["Group Output"], {"Geometry": result})


@write
def scatter(args: Args, step: Step) -> Result:
    if ("objects" in args) == ("collection" in args) or ("count" in args and "density" in args):
        fix = "Give either objects or collection, and at most one of count and density."
        raise Failure("invalid_arguments", "It is not clear what to scatter, or how much.", fix)
    surface, *objects = find_objects([args["surface"], *args.get("objects", [])])
    collection = find_block("collections", args["collection"]) if "collection" in args else None
    if collection and args.get("on_base"):
        raise Failure("invalid_arguments", "on_base is for objects.", "Name the collection's members in objects.")
    refuse_other_type(surface, "MESH")
    for obj in objects:
        refuse_other_type(obj, *SHAPES)
    if "vertex_group" in args and args["vertex_group"] not in surface.vertex_groups:
        raise unknown("vertex group", args["vertex_group"], surface.name, surface.vertex_groups.keys())
    inputs = {
        "Density": float(density_for(args, surface)),
        "Spacing": float(args.get("spacing", 0)),
        "Scale Min": float(args.get("scale_min", min(0.8, args.get("scale_max", 1)))),
        "Scale Max": float(args.get("scale_max", max(1.2, args.get("scale_min", 1)))),
        "Max Slope": float(args.get("max_slope", 90)),
        "Seed": args.get("seed", 0),
    }
    name = args.get("name", f"{surface.name} scatter")
    graph = new_group(step, name, "geometry")
    for label, value in inputs.items():
        socket = new_socket(graph.tree, "INPUT", label, type(value).__name__)
        socket.min_value, socket.default_value = 0, value
    build(graph, args, surface, items_from(graph, objects, collection, args.get("on_base", False)))
    holder = new_object(step, name, new_block(step, "meshes", name, like="empty mesh"))
    attach(step, holder, graph.tree, {})
    return results_of([holder])[0]
