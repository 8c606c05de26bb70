"""How a render differs from a reference picture."""

from __future__ import annotations

import math
import os
import tempfile
from contextlib import ExitStack
from typing import Any

import bpy
import numpy

from listener.blender.guards import existing_file
from listener.blender.materials.images import read_image
from listener.blender.render import render_now, set_stage
from listener.blender.rendering.pictures import encode_image, save_render
from listener.common.operation import Args, Editor, Failure, Result

LUMA = (0.2126, 0.7152, 0.0722)
BLOCK = 8
NOTICEABLE = 0.05
ROWS, COLUMNS = ("bottom", "middle", "top"), ("left", "centre", "right")


def open_image(path: str, cleanup: ExitStack) -> Any:
    image = read_image(existing_file(path))
    cleanup.callback(bpy.data.images.remove, image)
    return image


def pixels_of(image: Any, size: tuple[int, int]) -> Any:
    """Rows from the bottom, of sRGB values over black."""
    if tuple(image.size) != size:
        image.scale(*size)
    values = numpy.empty(size[0] * size[1] * 4, numpy.float32)
    image.pixels.foreach_get(values)
    values = numpy.nan_to_num(values).reshape(size[1], size[0], 4).clip(0, 1)
    colors = values[..., :3]
    if image.is_float:
        return numpy.where(colors <= 0.0031308, colors * 12.92, 1.055 * colors ** (1 / 2.4) - 0.055)
    return colors * values[..., 3:]


def similarity(first: Any, second: Any) -> float:
    """The structural similarity (SSIM) of the brightness, as the mean over blocks."""
    rows, columns = (length // BLOCK for length in first.shape[:2])
    a, b = (
        (picture @ LUMA)[: rows * BLOCK, : columns * BLOCK].reshape(rows, BLOCK, columns, BLOCK)
        for picture in (first, second)
    )
    mean_a, mean_b = a.mean((1, 3)), b.mean((1, 3))
    covariance = (a * b).mean((1, 3)) - mean_a * mean_b
    light = (2 * mean_a * mean_b + 0.01**2) / (mean_a**2 + mean_b**2 + 0.01**2)
    return float((light * (2 * covariance + 0.03**2) / (a.var((1, 3)) + b.var((1, 3)) + 0.03**2)).mean())


def regions_of(difference: Any) -> list[Result]:
    rows = [
        {
            "region": f"{row} {column}",
            "error": round(float(abs(cell).mean()), 4),
            "brighter_by": round(float((cell @ LUMA).mean()), 4),
        }
        for row, band in zip(ROWS, numpy.array_split(difference, 3))
        for column, cell in zip(COLUMNS, numpy.array_split(band, 3, 1))
    ]
    return sorted(rows, key=lambda row: -row["error"])


def side_by_side(ours: Any, theirs: Any, cleanup: ExitStack) -> Result:
    heat = (abs(ours - theirs).max(2, keepdims=True) * 3 * numpy.array((3, 1, 0.3))).clip(0, 1)
    strip = numpy.concatenate((ours, theirs, heat), 1)
    image = bpy.data.images.new("Backlot comparison", strip.shape[1], strip.shape[0])
    cleanup.callback(bpy.data.images.remove, image)
    image.pixels.foreach_set(numpy.dstack((strip, numpy.ones(strip.shape[:2]))).astype(numpy.float32).ravel())
    return encode_image(image)


def picture_to_judge(args: Args, editor: Editor, reference: Any, size: tuple[int, int], cleanup: ExitStack) -> Any:
    if "image" in args:
        image = open_image(args["image"], cleanup)
        if not math.isclose(image.size[0] / image.size[1], reference.size[0] / reference.size[1], rel_tol=0.02):
            shapes = " and ".join(f"{picture.size[0]}x{picture.size[1]}" for picture in (image, reference))
            raise Failure("invalid_arguments", f"The pictures have other proportions: {shapes}.", "Crop one of them.")
        return image
    path = os.path.join(cleanup.enter_context(tempfile.TemporaryDirectory()), "render.png")
    set_stage(args, editor, cleanup, size)
    render_now()
    save_render(bpy.context.scene, path, "PNG")
    return open_image(path, cleanup)


def compare_render(args: Args, editor: Editor) -> Result:
    with ExitStack() as cleanup:
        reference = open_image(args["reference"], cleanup)
        ratio = min(1, args.get("size", 512) / max(reference.size))
        width, height = (max(BLOCK, round(side * ratio)) for side in reference.size)
        ours = pixels_of(picture_to_judge(args, editor, reference, (width, height), cleanup), (width, height))
        theirs = pixels_of(reference, (width, height))
        difference = ours - theirs
        squared = float((difference**2).mean())
        means = {"render": ours.mean((0, 1)), "reference": theirs.mean((0, 1))}
        return {
            "width": width,
            "height": height,
            "similarity": round(similarity(ours, theirs), 4),
            "mean_error": round(float(abs(difference).mean()), 4),
            "psnr": round(-10 * math.log10(squared), 2) if squared else None,
            "changed": round(float((abs(difference).max(2) > NOTICEABLE).mean()), 4),
            "mean_color": {
                name: "#" + bytes(round(float(v) * 255) for v in mean).hex() for name, mean in means.items()
            },
            "regions": regions_of(difference),
            "_image": side_by_side(ours, theirs, cleanup),
        }
