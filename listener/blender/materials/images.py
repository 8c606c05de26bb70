"""Image files as data-blocks."""

from __future__ import annotations

import os
from typing import Any

import bpy

from listener.blender.blocks import adopt
from listener.blender.guards import existing_file
from listener.blender.history import write
from listener.blender.nodes.trees import keep_if_unused
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step


def unreadable(path: str) -> Failure:
    return Failure("bad_image", f"Blender cannot read {path} as an image.", "Use PNG, JPEG, TGA, TIFF, EXR or HDR.")


def read_image(path: str) -> Any:
    try:
        image = bpy.data.images.load(path)
    except RuntimeError:
        raise unreadable(path) from None
    # Blender accepts any file, and shows one that it cannot decode as pink.
    if image.size[0] == 0:
        bpy.data.images.remove(image)
        raise unreadable(path)
    return image


def load_image(step: Step, given: str, is_data: bool = False, pack: bool = False) -> Any:
    """Uses the image that already shows this file in this way, so that no other material changes."""
    path = os.path.normpath(existing_file(given))
    for image in () if pack else bpy.data.images:
        is_plain = image.source == "FILE" and not (image.packed_file or image.is_dirty or image.library)
        is_same = is_plain and os.path.normpath(bpy.path.abspath(image.filepath)) == path
        if is_same and image.colorspace_settings.is_data == is_data:
            image.reload()
            if image.size[0] == 0:
                raise unreadable(path)
            return image
    image = adopt(step, lambda: read_image(path))
    if is_data:
        image.colorspace_settings.is_data = True
    if pack:
        image.pack()
    return image


@write
def load_images(args: Args, step: Step) -> Result:
    rows = []
    for path in args["paths"]:
        image = load_image(step, path, args.get("non_color", False), args.get("pack", False))
        keep_if_unused(step, image)
        rows.append({"name": image.name, "width": image.size[0], "height": image.size[1]})
    return {"images": rows}
