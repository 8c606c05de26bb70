"""Finding and repairing what is wrong with a mesh."""

from __future__ import annotations

import math
from typing import Any

import bmesh
import bpy
from mathutils import geometry

from listener.blender.core.arrange import named_objects
from listener.blender.guards import refuse_other_type
from listener.blender.history import write
from listener.blender.lookup import xyz
from listener.blender.modeling.meshes import edit_each, final_shape, opened, write_shape
from listener.blender.modeling.surfaces import islands, tree_of
from listener.common.operation import Args, Editor, Result
from listener.common.step import Step

MERGE_DISTANCE = 1e-4
EXAMPLES = 10


def own_shape(obj: Any) -> Any:
    """Without modifiers, and with what the person has done so far in Edit Mode."""
    refuse_other_type(obj, "MESH")
    return bmesh.from_edit_mesh(obj.data).copy() if obj.data.is_editmode else opened(obj.data)


def doubles(shape: Any, distance: float) -> dict[Any, Any]:
    """Only on open edges: closed parts that merely touch are sound, and welding them would not be."""
    verts = [vert for vert in shape.verts if not vert.is_manifold or vert.is_boundary]
    short = [edge for edge in shape.edges if edge.calc_length() <= distance]
    verts = list(dict.fromkeys(verts + [vert for edge in short for vert in edge.verts]))
    return bmesh.ops.find_doubles(shape, verts=verts, dist=distance)["targetmap"]


def flipped_faces(shape: Any) -> list[Any]:
    """Those that point into a closed part, or against most of an open one."""
    copy = shape.copy()
    bmesh.ops.recalc_face_normals(copy, faces=copy.faces[:])
    copy.normal_update()
    turned = {face for face, other in zip(shape.faces, copy.faces) if face.normal.dot(other.normal) < -0.5}
    found = []
    for island in islands([face.verts[0] for face in turned]):
        faces = {face for vert in island for face in vert.link_faces}
        is_open = any(vert.is_boundary for vert in island)
        found += min(faces & turned, faces - turned, key=len) if is_open else faces & turned
    return found


def faults_of(shape: Any) -> dict[str, list[Any]]:
    shape.normal_update()
    return {
        "open_edges": [edge for edge in shape.edges if edge.is_boundary],
        "non_manifold_edges": [edge for edge in shape.edges if len(edge.link_faces) > 2],
        "loose_edges": [edge for edge in shape.edges if edge.is_wire],
        "loose_vertices": [vert for vert in shape.verts if not vert.link_edges],
        "duplicate_vertices": list(doubles(shape, MERGE_DISTANCE)),
        "zero_area_faces": [face for face in shape.faces if face.calc_area() < 1e-12],
        "flipped_faces": flipped_faces(shape),
    }


def crossing_faces(shape: Any) -> list[Any]:
    tree, faces = tree_of(shape), shape.faces[:]
    pairs = [(faces[a], faces[b]) for a, b in tree.overlap(tree)]
    return list({face for a, b in pairs if set(a.verts).isdisjoint(b.verts) for face in (a, b)})


def uv_report(shape: Any, layer: Any) -> Result:
    triangles = [[loop[layer].uv for loop in triangle] for triangle in shape.calc_loop_triangles()]
    areas = [geometry.area_tri(*triangle) for triangle in triangles]
    surface = sum(face.calc_area() for face in shape.faces)
    numbers = [number for triangle in triangles for uv in triangle for number in uv] or [0]
    return {
        "name": layer.name,
        "area": round(sum(areas), 4),
        "in_unit_square": min(numbers) > -1e-4 and max(numbers) < 1.0001,
        "tiles_per_metre": round(math.sqrt(sum(areas) / surface), 4) if surface else 0,
        "collapsed_triangles": sum(area < 1e-12 for area in areas),
    }


def mesh_report(obj: Any, args: Args) -> Result:
    shape = final_shape(obj, bpy.context.evaluated_depsgraph_get()) if args.get("modifiers") else own_shape(obj)
    for elements in (shape.verts, shape.edges, shape.faces):
        elements.index_update()
    faults = {**faults_of(shape), "crossing_faces": crossing_faces(shape) if args.get("intersections") else []}
    listed = {k: {"count": len(v), "indices": sorted(e.index for e in v)[:EXAMPLES]} for k, v in faults.items() if v}
    is_closed = bool(shape.faces) and not (faults["open_edges"] or faults["non_manifold_edges"])
    if not args.get("modifiers"):
        bmesh.ops.scale(shape, vec=obj.scale, verts=shape.verts[:])
    sides = [len(face.verts) for face in shape.faces]
    return {
        "name": obj.name_full,
        "vertices": len(shape.verts),
        "triangles": sum(sides) - 2 * len(sides),
        "quads": sides.count(4),
        "ngons": sum(count > 4 for count in sides),
        "parts": len(islands(shape.verts[:])),
        "watertight": is_closed,
        "area": round(sum(face.calc_area() for face in shape.faces), 6),
        **({"volume": round(shape.calc_volume(), 6)} if is_closed else {}),
        **({"unapplied_scale": xyz(obj.scale)} if any(abs(part - 1) > 1e-5 for part in obj.scale) else {}),
        "uv_maps": [uv_report(shape, layer) for layer in shape.loops.layers.uv.values()],
        "problems": listed,
    }


def check_mesh(args: Args, editor: Editor) -> Result:
    return {"objects": [mesh_report(obj, args) for obj in named_objects(args)]}


def clean(shape: Any, args: Args) -> None:
    distance = args.get("merge_distance", MERGE_DISTANCE)
    if distance:
        bmesh.ops.weld_verts(shape, targetmap=doubles(shape, distance))
        bmesh.ops.dissolve_degenerate(shape, edges=shape.edges[:], dist=min(distance, MERGE_DISTANCE))
    # A mesh with no faces is a path or a cloud of points, and all of it is loose.
    if args.get("delete_loose", True) and shape.faces:
        bmesh.ops.delete(shape, geom=[edge for edge in shape.edges if edge.is_wire], context="EDGES")
        bmesh.ops.delete(shape, geom=[vert for vert in shape.verts if not vert.link_edges], context="VERTS")
    if "fill_holes" in args:
        bmesh.ops.holes_fill(shape, edges=shape.edges[:], sides=args["fill_holes"])
    shape.normal_update()
    if args.get("fix_normals", True):
        bmesh.ops.reverse_faces(shape, faces=flipped_faces(shape))
    if args.get("quads"):
        limits = {"angle_face_threshold": math.radians(40), "angle_shape_threshold": math.radians(40)}
        keep = {"cmp_seam": True, "cmp_sharp": True, "cmp_uvs": True, "cmp_materials": True}
        bmesh.ops.join_triangles(shape, faces=shape.faces[:], **limits, **keep)


@write
def clean_mesh(args: Args, step: Step) -> Result:
    def counted(shape: Any) -> Result:
        return {name: len(found) for name, found in faults_of(shape).items() if found}

    def repair(obj: Any) -> Result:
        shape = opened(obj.data)
        before = counted(shape)
        clean(shape, args)
        write_shape(shape, obj.data)
        return {"problems_before": before, "problems": counted(shape)}

    return edit_each(step, args, repair)
