"""The meshes of an FBX file in Unreal's space, and back."""

from __future__ import annotations

import itertools
import math
from typing import Any

from unreal._fbx import WRITTEN_VERSION, Id, Record

Point = list[float]
# `points`, `faces` and `uv_channels`, as plain data that an asset can save.
Geometry = dict[str, Any]
NAME_END = "\x00\x01"


class Node:
    def __init__(self, record: Record) -> None:
        self.name = record.values[1].partition(NAME_END)[0]
        self.settings = record.settings()
        self.parent: Node | None = None
        self.children: list[Node] = []
        self.geometry: Record | None = None
        self.materials: list[str] = []
        self.is_lod_group = False

    def to_world(self, point: Point) -> Point:
        point = [part * scale for part, scale in zip(point, self.settings.get("Lcl Scaling", (1, 1, 1)))]
        for name in ("Lcl Rotation", "PreRotation"):
            for axis, degrees in enumerate(self.settings.get(name, ())):
                a, b = (axis + 1) % 3, (axis + 2) % 3
                sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
                point[a], point[b] = point[a] * cosine - point[b] * sine, point[a] * sine + point[b] * cosine
        point = [part + move for part, move in zip(point, self.settings.get("Lcl Translation", (0, 0, 0)))]
        return self.parent.to_world(point) if self.parent else point


class Scene:
    def __init__(self, file: Record) -> None:
        self.settings = {name: values[0] for name, values in file.first("GlobalSettings").settings().items() if values}
        records = {record.values[0]: record for record in file.first("Objects").children}
        nodes = {key: Node(record) for key, record in records.items() if record.name == "Model"}
        for link in file.first("Connections").children:
            _, source, target = link.values[:3]
            if target not in nodes or source not in records:
                continue
            node, record = nodes[target], records[source]
            if source in nodes:
                nodes[source].parent = node
                node.children.append(nodes[source])
            elif record.name == "Geometry":
                node.geometry = record
            elif record.name == "Material":
                node.materials.append(record.values[1].partition(NAME_END)[0])
            elif record.name == "NodeAttribute":
                node.is_lod_group = record.values[2] == "LodGroup"
        self.nodes = list(nodes.values())

    def in_unreal(self, point: Point, options: Any) -> Point:
        """The importer turns the file to Z up with its front along -Y, and then mirrors Y."""
        x, y, z = point
        if options.convert_scene:
            sideways, front, z = (
                point[self.settings.get(f"{name}Axis", axis)] * self.settings.get(f"{name}AxisSign", 1)
                for name, axis in (("Coord", 0), ("Front", 2), ("Up", 1))
            )
            x, y = (front, sideways) if options.force_front_x_axis else (sideways, -front)
        scale = options.import_uniform_scale
        scale *= self.settings.get("UnitScaleFactor", 1) if options.convert_scene_unit else 1
        return [x * scale, -y * scale, z * scale]

    def geometry(self, nodes: list[Node], options: Any) -> Geometry:
        points, faces, channels = [], [], 0
        for node, record in [(node, node.geometry) for node in nodes if node.geometry]:
            numbers, first, face = (record.first("Vertices").values or [[]])[0], len(points), []
            for start in range(0, len(numbers), 3):
                point = numbers[start : start + 3]
                points.append(
                    self.in_unreal(node.to_world(point) if options.transform_vertex_to_absolute else point, options)
                )
            for index in (record.first("PolygonVertexIndex").values or [[]])[0]:
                face.append(first + (index if index >= 0 else ~index))
                if index < 0:
                    faces.append(face)
                    face = []
            channels = max(channels, len(record.all("LayerElementUV")))
        return {"points": points, "faces": faces, "uv_channels": channels}


def scene_records(meshes: list[tuple[str, Geometry | None, str | None]]) -> list[Record]:
    """Takes each node's name, geometry (none for a LOD group) and parent. As Unreal exports: Z up, in centimetres."""
    axes = {"UpAxis": 2, "UpAxisSign": 1, "FrontAxis": 1, "FrontAxisSign": -1, "CoordAxis": 0, "CoordAxisSign": 1}
    settings = [Record("P", [name, "int", "Integer", "", value]) for name, value in axes.items()]
    settings.append(Record("P", ["UnitScaleFactor", "double", "Number", "", 1.0]))
    serials = map(Id, itertools.count(1000))
    ids, objects, links = {name: next(serials) for name, _, _ in meshes}, [], []
    for name, geometry, parent in meshes:
        kind, held = "Mesh" if geometry else "LodGroup", next(serials)
        objects.append(Record("Model", [ids[name], f"{name}{NAME_END}Model", kind], [Record("Properties70")]))
        links += [
            Record("C", ["OO", ids[name], ids[parent] if parent else Id(0)]),
            Record("C", ["OO", held, ids[name]]),
        ]
        if geometry is None:
            objects.append(Record("NodeAttribute", [held, f"{NAME_END}NodeAttribute", kind]))
            continue
        numbers = [float(number) for x, y, z in geometry["points"] for number in (x, -y, z)]
        corners = [index for face in geometry["faces"] for index in (*face[:-1], ~face[-1])]
        arrays = [Record("Vertices", [numbers]), Record("PolygonVertexIndex", [corners])]
        objects.append(Record("Geometry", [held, f"{name}{NAME_END}Geometry", kind], arrays))
    return [
        Record("FBXHeaderExtension", [], [Record("FBXVersion", [WRITTEN_VERSION])]),
        Record("GlobalSettings", [], [Record("Version", [1000]), Record("Properties70", [], settings)]),
        Record("Objects", [], objects),
        Record("Connections", [], links),
    ]
