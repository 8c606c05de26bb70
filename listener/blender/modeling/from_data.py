"""Meshes, curves and text from numbers and words."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.blocks import adopting, new_block
from listener.blender.core.info import mesh_counts
from listener.blender.guards import existing_file
from listener.blender.history import write
from listener.blender.modeling.making import created, give_material, place, row_of, target_collection
from listener.blender.properties import apply_settings
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step


def build_mesh(step: Step, spec: Args) -> Any:
    mesh, faces = new_block(step, "meshes", spec["name"]), spec.get("faces", [])
    mesh.from_pydata(spec["vertices"], spec.get("edges", []), faces)
    if "uvs" in spec:
        uvs = spec["uvs"]
        by_corner = uvs if len(uvs) == len(mesh.loops) else [uvs[index] for face in faces for index in face]
        mesh.uv_layers.new(name="UVMap").data.foreach_set("uv", [number for uv in by_corner for number in uv])
    if spec.get("smooth"):
        mesh.polygons.foreach_set("use_smooth", [True] * len(faces))
    give_material(mesh, spec)
    # Blender can crash on an invalid mesh, and repairs one by dropping faces.
    if mesh.validate() and len(mesh.polygons) != len(faces):
        raise Failure("invalid_arguments", f"{spec['name']} has the same face twice.", "List each face once.")
    mesh.update()
    return mesh


@write
def create_meshes(args: Args, step: Step) -> Result:
    collection, rows = target_collection(step, args.get("collection")), []
    for spec in args["meshes"]:
        obj = place(step, spec, spec["name"], build_mesh(step, spec), collection)
        rows.append({**row_of(obj, spec), **mesh_counts(obj.data)})
    return created(rows)


def add_spline(curve: Any, spec: Args) -> None:
    spline = curve.splines.new(spec.get("type", "bezier").upper())
    is_bezier = spline.type == "BEZIER"
    points = spline.bezier_points if is_bezier else spline.points
    points.add(len(spec["points"]) - 1)
    for point, position, radius in zip(points, spec["points"], spec.get("radii") or [1] * len(points)):
        point.co, point.radius = position if is_bezier else (*position, 1), radius
    spline.use_cyclic_u, spline.use_endpoint_u = spec.get("closed", False), not spec.get("closed")
    spline.order_u = min(4, len(points))
    for point in points if is_bezier else ():
        point.handle_left_type = point.handle_right_type = "AUTO"


def finish(step: Step, spec: Args, name: str, data: Any, collection: Any) -> Any:
    give_material(data, spec)
    apply_settings(step, data, spec.get("settings", {}))
    return place(step, spec, name, data, collection)


@write
def create_curves(args: Args, step: Step) -> Result:
    collection, rows = target_collection(step, args.get("collection")), []
    for spec in args["curves"]:
        curve = new_block(step, "curves", spec["name"], "CURVE")
        curve.dimensions = "2D" if spec.get("filled") else "3D"
        curve.fill_mode = "BOTH" if spec.get("filled") else "FULL"
        curve.bevel_depth, curve.extrude, curve.use_fill_caps = spec.get("radius", 0), spec.get("depth", 0) / 2, True
        for spline in spec["splines"]:
            add_spline(curve, spline)
        obj = finish(step, spec, spec["name"], curve, collection)
        rows.append({**row_of(obj, spec), "length": round(sum(s.calc_length() for s in curve.splines), 5)})
    return created(rows)


def load_font(step: Step, given: str) -> Any:
    path = existing_file(given)
    try:
        with adopting(step):
            return bpy.data.fonts.load(path, check_existing=True)
    except RuntimeError:
        raise Failure("invalid_file", f"Blender cannot read {path} as a font.", "Give a .ttf or .otf file.") from None


@write
def create_text(args: Args, step: Step) -> Result:
    collection, rows = target_collection(step, args.get("collection")), []
    for spec in args["texts"]:
        name = spec.get("name", "Text")
        text = new_block(step, "curves", name, "FONT")
        text.body, text.size = spec["text"].replace("\r\n", "\n"), spec.get("size", 1)
        text.extrude, text.bevel_depth = spec.get("depth", 0) / 2, spec.get("bevel", 0)
        text.align_x = spec.get("align", "left").upper()
        if "font" in spec:
            text.font = load_font(step, spec["font"])
        rows.append({**row_of(finish(step, spec, name, text, collection), spec), "text": text.body})
    return created(rows)
