"""Deleting the parts of a rig or an animation."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import Any

import bpy

from listener.blender.animation.actions import find_strip
from listener.blender.animation.curves import animated_blocks, label_of, matches
from listener.blender.animation.targets import find_bone, find_in, find_struct, invalid, refuse_edit_mode, shape_keys_of
from listener.blender.guards import refuse_linked, refuse_other_type
from listener.blender.history import write
from listener.blender.operators import working_on
from listener.blender.paths import unknown
from listener.blender.undo import with_undo
from listener.blender.versions.bone_collections import all_collections
from listener.blender.versions.require import require
from listener.blender.versions.sequencer import sound_strips, strips_of
from listener.common.operation import Args, Result
from listener.common.step import Step

Removal = Callable[[], object]
OF_OBJECTS = {"constraints", "shape_keys", "vertex_groups", "bone_collections", "bones"}


def driver_removals(struct: Any, names: list[str]) -> Iterator[Removal]:
    start = "" if struct == struct.id_data else struct.path_from_id()
    curves = [c for b in animated_blocks(struct) for c in b.animation_data.drivers if c.data_path.startswith(start)]
    doomed = set()
    for name in names:
        found = [curve for curve in curves if name == label_of(curve) or matches(curve, name)]
        if not found:
            raise unknown("driver on", name, struct.id_data.name, map(label_of, curves))
        doomed.update(found)
    refuse_linked(*doomed)
    for curve in doomed:
        yield functools.partial(curve.id_data.animation_data.drivers.remove, curve)


def nla_removals(block: Any, args: Args) -> Iterator[Removal]:
    animation = getattr(block, "animation_data", None)
    if animation is None or animation.use_tweak_mode:
        raise invalid(f"{block.name} has no NLA tracks, or is in Tweak Mode.", "bl_animation_info lists its tracks.")
    strips = [find_strip(animation, name) for name in set(args.get("nla_strips", ()))]
    tracks = [find_in(animation.nla_tracks, "NLA track", name, block.name) for name in set(args.get("nla_tracks", ()))]
    for strip in [*(strip for _, strip in strips), *(strip for track in tracks for strip in track.strips)]:
        if strip.action and not strip.action.library:
            # Blender does not save an action that nothing uses.
            yield functools.partial(setattr, strip.action, "use_fake_user", True)
    yield from (functools.partial(track.strips.remove, strip) for track, strip in strips)
    yield from (functools.partial(animation.nla_tracks.remove, track) for track in tracks)


def remove_bones(rig: Any, names: set[str]) -> None:
    with working_on([rig], "EDIT"):
        for name in names:
            rig.data.edit_bones.remove(rig.data.edit_bones[name])


def object_removals(posed: Any, args: Args) -> Iterator[Removal]:
    obj = posed.id_data
    refuse_edit_mode(obj)
    if args.keys() & (OF_OBJECTS - {"constraints"}):
        refuse_linked(obj.data or obj)

    def each(argument: str, items: Any, remove: Callable[[Any], object]) -> list[Removal]:
        noun = argument[:-1].replace("_", " ")
        return [functools.partial(remove, find_in(items, noun, n, posed.name)) for n in set(args.get(argument, ()))]

    keys = shape_keys_of(obj)
    if keys and keys.reference_key.name in args.get("shape_keys", ()):
        if set(keys.key_blocks.keys()) != set(args["shape_keys"]):
            raise invalid("Without its basis, the mesh would take another key's shape.", "Keep it, or delete them all.")
        yield obj.shape_key_clear
    else:
        yield from each("shape_keys", keys.key_blocks if keys else {}, obj.shape_key_remove)
    yield from each("constraints", posed.constraints, posed.constraints.remove)
    yield from each("vertex_groups", obj.vertex_groups, obj.vertex_groups.remove)
    if "bone_collections" in args:
        require("A bone collection", 4, 0)
        refuse_other_type(obj, "ARMATURE")
        yield from each("bone_collections", all_collections(obj.data), obj.data.collections.remove)
    if "bones" in args:
        yield functools.partial(remove_bones, obj, {find_bone(obj, name).name for name in args["bones"]})


def planned_removals(args: Args) -> Iterator[Removal]:
    scene = bpy.context.scene
    for name in set(args.get("sounds", ())):
        strip = find_in({strip.name: strip for strip in sound_strips(scene)}, "sound strip", name, scene.name)
        yield functools.partial(strips_of(scene.sequence_editor).remove, strip)
    if args.keys() == {"sounds"}:
        return
    struct = find_struct(args)
    refuse_linked(struct)
    yield from driver_removals(struct, args.get("drivers", []))
    if args.keys() & {"nla_strips", "nla_tracks"}:
        yield from nla_removals(struct.id_data, args)
    if args.keys() & OF_OBJECTS:
        if "object" not in args:
            raise invalid("Only an object has such parts.", "Give object in place of path.")
        yield from object_removals(struct, args)
    yield struct.id_data.update_tag


@with_undo
@write
def delete_rig_parts(args: Args, step: Step) -> Result:
    parts = {kind: names for kind, names in args.items() if isinstance(names, list)}
    if not parts:
        raise invalid("Nothing is named.", "Give bones, constraints, drivers or other parts to delete.")
    removals = list(planned_removals(args))
    step.on_failure("parts are deleted", None)
    for remove in removals:
        remove()
    for kind, names in parts.items():
        step.record(args.get("object", args.get("path", "scene")), kind, names, "deleted")
    return {"deleted": parts}
