"""Wiring a set of image maps to a Principled BSDF."""

from __future__ import annotations

from typing import Any

from listener.blender.history import write
from listener.blender.lookup import find_objects
from listener.blender.materials.assign import assign_whole
from listener.blender.materials.images import load_image
from listener.blender.materials.patterns import add_bump, mapped
from listener.blender.materials.surface import INPUTS, surface_of
from listener.blender.node_lookup import find_socket
from listener.blender.nodes.graph import Graph, source_of, upstream
from listener.blender.nodes.trees import named_block
from listener.blender.properties import apply_settings, get_value
from listener.blender.versions.materials import alpha_settings
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

COLOR_MAPS = ("color", "emission", "combined")


def flip_green(graph: Graph, source: Any) -> Any:
    flipping = {"operation": "MULTIPLY_ADD", "inputs[0]": source, "inputs[1]": [1, -1, 1], "inputs[2]": [0, 1, 0]}
    return graph.node("DirectX to OpenGL", "ShaderNodeVectorMath", flipping)


def wire_relief(graph: Graph, shader: Any, maps: Args, args: Args) -> None:
    if "normal" in maps:
        color = flip_green(graph, maps["normal"]) if args.get("directx_normal") else maps["normal"]
        normal = graph.node("Normal map", "ShaderNodeNormalMap", {"Color": color, "Strength": args.get("strength", 1)})
        # It goes under the bumps, which stay.
        chain = [shader]
        while (source := source_of(chain[-1].inputs["Normal"])) and source.node.type == "BUMP":
            if source.node in chain:
                break
            chain.append(source.node)
        graph.feed(chain[-1], {"Normal": normal})
    if "height" in maps:
        relief = {"Height": maps["height"], "Distance": 0.02, "Strength": min(1, args.get("strength", 1))}
        add_bump(graph, shader, "Height bump", relief)


def wire_occlusion(graph: Graph, shader: Any, occlusion: Any) -> None:
    base = find_socket(shader.inputs, "Base Color")
    source = source_of(base)
    mix = graph.node("Occlusion", "ShaderNodeMixRGB", {"blend_type": "MULTIPLY", "Fac": 1, "Color2": occlusion})
    if source is None or mix not in upstream(source.node):
        graph.feed(mix, {"Color1": source or base.default_value[:]})
        graph.feed(shader, {"Base Color": mix})


def wire_images(step: Step, material: Any, images: dict[str, Any], args: Args) -> None:
    graph, shader = surface_of(step, material)
    is_box = args.get("projection") == "box"
    common: Args = {"projection": "BOX" if is_box else "FLAT", "projection_blend": 0.2}
    if is_box or "scale" in args or "Image mapping" in graph.tree.nodes:
        tiling = {"Scale": [args["scale"]] * 3} if "scale" in args else {}
        common["Vector"] = mapped(graph, "Image mapping", "object" if is_box else "uv", tiling)
    maps = {
        role: graph.node(f"{role.title()} image", "ShaderNodeTexImage", {"image": image, **common})
        for role, image in images.items()
    }
    if "orm" in maps:
        channels = graph.node("ORM channels", "ShaderNodeSeparateColor", {"Color": maps["orm"]}).outputs
        maps = {**dict(zip(("ao", "roughness", "metallic"), channels)), **maps}
    if "gloss" in maps and "roughness" not in maps:
        maps["roughness"] = graph.node("Gloss to roughness", "ShaderNodeInvert", {"Color": maps["gloss"]})
    if args.get("alpha_from_color") and "color" in maps:
        maps["alpha"] = maps["color"].outputs["Alpha"]
    graph.feed(shader, {INPUTS[role]: source for role, source in maps.items() if role in INPUTS})
    if "ao" in maps:
        wire_occlusion(graph, shader, maps["ao"])
    wire_relief(graph, shader, maps, args)
    if "emission" in maps and get_value(shader, "Emission Strength") == 0:
        graph.feed(shader, {"Emission Strength": 1})
    if "alpha" in maps and material.blend_method == "OPAQUE":
        apply_settings(step, material, alpha_settings())
    if "color" in maps and graph.is_new:
        # Solid view shows the active image.
        graph.tree.nodes.active = maps["color"]


@write
def set_textures(args: Args, step: Step) -> Result:
    objects = find_objects(args.get("objects", []))
    bare = [obj.name for obj in objects if obj.type == "MESH" and not obj.data.uv_layers]
    if bare and args.get("projection") != "box":
        raise Failure(
            "no_uvs", f"{bare[0]} has no UV map to place an image by.", 'Unwrap it, or pass projection: "box".'
        )
    pack = args.get("pack", False)
    images = {role: load_image(step, path, role not in COLOR_MAPS, pack) for role, path in args["maps"].items()}
    material = named_block(step, "materials", args["material"])
    wire_images(step, material, images, args)
    assign_whole(step, objects, material)
    names = {role: image.name for role, image in images.items()}
    return {"material": material.name, "images": names, "unused_files": args["unused_files"]}
