"""glTF is in metres. Blender's importer allows for the scene's unit, and its exporter does not."""

from __future__ import annotations

import json
import struct
from pathlib import Path


def scaled(text: bytes, factor: float) -> bytes:
    document = json.loads(text)
    for scene in [scene for scene in document.get("scenes", ()) if scene.get("nodes")]:
        document["nodes"].append({"name": "Scene Unit", "scale": [factor] * 3, "children": scene["nodes"]})
        scene["nodes"] = [len(document["nodes"]) - 1]
    return json.dumps(document, separators=(",", ":")).encode()


def scale_file(path: Path, factor: float) -> None:
    """Puts all that the file holds under one scaled node, which suits rigs and animation too."""
    data = path.read_bytes()
    if not data.startswith(b"glTF"):
        path.write_bytes(scaled(data, factor))
        return
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    text, rest = scaled(data[20:end], factor), data[end:]
    text += b" " * (-len(text) % 4)
    path.write_bytes(data[:8] + struct.pack("<II4s", 20 + len(text) + len(rest), len(text), b"JSON") + text + rest)
