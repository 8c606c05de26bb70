"""Blender silently skips the line of an OBJ or MTL that a byte-order mark is on, and all that follows a bare CR."""

from __future__ import annotations

import codecs
import os
import re
import tempfile
from contextlib import ExitStack
from pathlib import Path

from listener.common.operation import Failure

MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
LIBRARY = re.compile(rb'mtllib[ \t]+"?([^\r\n"]*[^\s"])"?')


def cleaned(path: Path) -> bytes | None:
    """The text as Blender needs it, or None if the file is so already."""
    with path.open("rb") as file:
        start = file.read(4096)
    ends_in_cr = not start.startswith((b"glTF", b"Kaydara")) and b"\r" in start and b"\n" not in start
    encoding = next((name for mark, name in MARKS.items() if start.startswith(mark)), "utf-8" if ends_in_cr else None)
    return path.read_text(encoding, errors="replace").encode() if encoding else None


def copy_beside(original: Path, text: bytes, cleanup: ExitStack) -> Path:
    """It names other files by relative paths, so it must be in the same folder."""
    try:
        handle, copy = tempfile.mkstemp(original.suffix, "backlot-", original.parent)
    except OSError as error:
        message = f"Blender misreads {original.name} as it was saved, and no copy fits beside it: {error.strerror}."
        raise Failure("write_failed", message, "Copy its folder to a place that can be written to.") from None
    cleanup.callback(os.remove, copy)
    with open(handle, "wb") as file:
        file.write(text)
    return Path(copy)


def plain_obj(path: Path, cleanup: ExitStack) -> bytes | None:
    clean = cleaned(path)
    # Blender also reads the MTL of the same name, whether or not the OBJ mentions it.
    text, own = path.read_bytes() if clean is None else clean, path.with_suffix(".mtl").name
    names = dict.fromkeys([*(name.decode(errors="replace").replace("\\", "/") for name in LIBRARY.findall(text)), own])
    libraries = {
        path.parent / name: cleaned(path.parent / name) for name in names if os.path.isfile(path.parent / name)
    }
    if clean is None and not any(libraries.values()):
        return None
    files = [copy_beside(file, plain, cleanup) if plain else file for file, plain in libraries.items()]
    lines = [f"mtllib {os.path.relpath(file, path.parent)}\n" for file in files]
    # An object without a name is called after the file.
    lines += [] if text.startswith(b"o ") or b"\no " in text else [f"o {path.stem}\n"]
    return "".join(lines).encode() + re.sub(rb"(?m)^[ \t]*mtllib\b.*", b"", text)


def as_plain_text(given: str, cleanup: ExitStack) -> str:
    path = Path(given)
    text = plain_obj(path, cleanup) if path.suffix.lower() == ".obj" else cleaned(path)
    return given if text is None else str(copy_beside(path, text, cleanup))
