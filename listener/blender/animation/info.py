"""What is animated, and how."""

from __future__ import annotations

import math
from typing import Any

import bpy

from listener.blender.animation.actions import describe_action, describe_tracks
from listener.blender.animation.curves import animated_blocks, chosen_curves, keys_in_range, label_of
from listener.blender.animation.drivers import describe_driver
from listener.blender.animation.sound import describe_sound
from listener.blender.animation.targets import find_struct
from listener.blender.paths import address_of
from listener.blender.versions.actions import slot_of
from listener.blender.versions.sequencer import sound_strips
from listener.common.operation import Args, Editor, Result


def is_angle(curve: Any, blocks: list[Any]) -> bool:
    start, _, name = curve.data_path.rpartition(".")
    for block in blocks:
        try:
            return (block.path_resolve(start) if start else block).bl_rna.properties[name].unit == "ROTATION"
        except (ValueError, KeyError):
            continue
    return name.endswith("rotation_euler")


def describe_curve(curve: Any, args: Args, blocks: list[Any]) -> Result:
    keys, factor = keys_in_range(curve, args), math.degrees(1) if is_angle(curve, blocks) else 1
    row = {"property": label_of(curve), "count": len(keys), "frames": [key.co.x for key in (*keys[:1], *keys[-1:])]}
    if args.get("keys"):
        row["keys"] = [[round(k.co.x, 3), round(k.co.y * factor, 4), k.interpolation.lower()] for k in keys]
    return {**row, "modifiers": [m.type.lower() for m in curve.modifiers]} if curve.modifiers else row


def describe_block(block: Any) -> Result:
    animation = block.animation_data
    slot = slot_of(animation)
    details = {
        "action": animation.action and animation.action.name_full,
        "slot": slot and slot.name_display,
        "tracks": describe_tracks(animation),
        "drivers": [describe_driver(curve) for curve in animation.drivers],
    }
    return {"path": address_of(block), **{name: value for name, value in details.items() if value}}


def overview() -> Result:
    scene = bpy.context.scene
    return {
        "frames": {"start": scene.frame_start, "end": scene.frame_end, "current": scene.frame_current},
        "fps": round(scene.render.fps / scene.render.fps_base, 3),
        "animated": [obj.name_full for obj in scene.objects if obj.animation_data],
        "actions": [describe_action(action) for action in bpy.data.actions if not action.asset_data],
        "poses": [action.name_full for action in bpy.data.actions if action.asset_data],
        "sounds": [describe_sound(strip) for strip in sound_strips(scene)],
    }


def animation_info(args: Args, editor: Editor) -> Result:
    if not args.keys() & {"object", "path", "action"}:
        return overview()
    curves = chosen_curves(args)
    blocks = [] if "action" in args else animated_blocks(find_struct(args))
    return {
        "animated": [describe_block(block) for block in blocks],
        "curves": [describe_curve(curve, args, blocks) for _, curve in curves],
    }
