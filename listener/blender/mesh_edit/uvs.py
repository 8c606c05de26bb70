"""UV maps and vertex colours."""

from __future__ import annotations

import math
from typing import Any

from mathutils import Vector

from listener.blender.history import write
from listener.blender.mesh_edit.selection import select_some
from listener.blender.modeling.meshes import edit_each, opened, project_box, write_shape
from listener.blender.modeling.scratch import unwrapped
from listener.blender.modeling.surfaces import tree_of
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

MOST_MAPS = 8
# Spread evenly over the half of the sky above a surface, more densely towards the top as light is.
SKY = [
    Vector((math.cos(i * 2.4) * math.sqrt(part), math.sin(i * 2.4) * math.sqrt(part), math.sqrt(1 - part)))
    for i, part in ((i, (i + 0.5) / 24) for i in range(24))
]


def unwrap(mesh: Any, args: Args, scale: Any = None, owner: Any = None) -> str:
    """Returns the map's name. Which map is the active one stays as it was."""
    method, layers = args.get("method", "smart"), mesh.uv_layers
    if not mesh.polygons:
        raise Failure("invalid_arguments", f"{mesh.name} has no faces.", "Only faces have UVs.")
    if method == "lightmap" and not layers:
        # Engines take the first map for textures, and the second for light.
        unwrap(mesh, {}, scale, owner)
    name = args.get("uv_map") or ("Lightmap" if method == "lightmap" else layers.active.name if layers else "UVMap")
    if name not in layers:
        if len(layers) >= MOST_MAPS:
            raise Failure("too_large", f"{mesh.name} has {MOST_MAPS} UV maps, the most there can be.", "Name one.")
        name = layers.new(name=name).name
    if method == "box":
        shape = opened(mesh)
        project_box(shape, shape.loops.layers.uv[name], args.get("tile", 1), scale or (1, 1, 1))
        write_shape(shape, mesh)
    else:
        uvs = unwrapped(mesh, {"margin": 0.04, **args} if method == "lightmap" else args, scale, owner)
        mesh.uv_layers[name].data.foreach_set("uv", uvs)
        mesh.update()
    return name


@write
def unwrap_uvs(args: Args, step: Step) -> Result:
    def edit(obj: Any) -> Result:
        # For several objects, copies are quicker: the scene is gone over once, and not for each.
        name = unwrap(obj.data, args, [abs(part) for part in obj.scale], obj if len(args["names"]) == 1 else None)
        return {"uv_map": name, "uv_maps": obj.data.uv_layers.keys()}

    return edit_each(step, args, edit)


def openness(shape: Any, reach: float) -> dict[Any, float]:
    """For each vertex, the part of the sky that the mesh itself does not hide."""
    tree, found = tree_of(shape), {}
    for vert in shape.verts:
        turn, start = vert.normal.to_track_quat("Z", "Y"), vert.co + vert.normal * 1e-3
        found[vert] = sum(tree.ray_cast(start, turn @ way, reach)[0] is None for way in SKY) / len(SKY)
    return found


def blend_factors(shape: Any, verts: list[Any], args: Args) -> dict[Any, float]:
    """0 stands for `color`, and 1 for `to`."""
    by = args.get("by", "z")
    if "to" not in args:
        return dict.fromkeys(verts, 0)
    if by == "occlusion":
        return {vert: 1 - part for vert, part in openness(shape, args.get("distance", 1)).items()}
    values = {vert: vert.co["xyz".index(by)] for vert in verts}
    low, high = min(values.values()), max(values.values())
    return {vert: (value - low) / (high - low or 1) for vert, value in values.items()}


@write
def paint_vertices(args: Args, step: Step) -> Result:
    start, end = (Vector([*color, 1][:4]) for color in (args["color"], args.get("to", args["color"])))
    channels = ["rgba".index(channel) for channel in args.get("channels", "rgba")]

    def paint(obj: Any) -> Result:
        mesh, shape = obj.data, opened(obj.data)
        colors, selection = mesh.color_attributes, select_some(obj, shape, args.get("select", {}))
        name = args.get("attribute") or (colors.active_color.name if colors.active_color else "Color")
        if name not in colors and name in (*mesh.attributes.keys(), *mesh.uv_layers.keys()):
            raise Failure("already_exists", f"{name} of {obj.name} does not hold colours.", "Choose another name.")
        if name not in colors:
            name = colors.new(name, "BYTE_COLOR", "CORNER").name
            colors[name].data.foreach_set("color", [1.0] * (4 * len(mesh.loops)))
        if len(colors) == 1:
            colors.active_color_index = colors.render_color_index = 0
        layer, verts = colors[name], selection.verts()
        factors = blend_factors(shape, verts, args)
        if layer.domain == "POINT":
            targets = [(vert.index, vert) for vert in verts]
        else:
            # Loops are numbered face by face.
            numbers = {loop: index for index, loop in enumerate(loop for face in shape.faces for loop in face.loops)}
            by_face = selection.kind == "faces"
            owners = [face.loops for face in selection.elements] if by_face else [vert.link_loops for vert in verts]
            targets = [(numbers[loop], loop.vert) for loops in owners for loop in loops]
        values = [0.0] * (4 * len(layer.data))
        layer.data.foreach_get("color", values)
        for index, vert in targets:
            color = start.lerp(end, factors[vert])
            for channel in channels:
                values[4 * index + channel] = color[channel]
        layer.data.foreach_set("color", values)
        mesh.update()
        return {"attribute": name, "domain": layer.domain.lower(), "painted": len(targets)}

    return edit_each(step, args, paint)
