"""Actions, their slots, and strips of them in the NLA."""

from __future__ import annotations

from typing import Any

import bpy

from listener.blender.animation.keyer import add_slot, assign_action, usual_slot
from listener.blender.animation.targets import animation_of, find_in, find_struct, invalid, renamed
from listener.blender.blocks import adopt, new_block
from listener.blender.history import write
from listener.blender.paths import find_block, unknown
from listener.blender.properties import apply_settings, set_value
from listener.blender.versions.actions import curve_holders, slot_of, slots_of, suitable_slots
from listener.blender.versions.require import require
from listener.common.operation import Args, Failure, Result
from listener.common.step import Step

STRIP_SETTINGS = {
    "repeat": "repeat",
    "scale": "scale",
    "blend": "blend_type",
    "blend_in": "blend_in",
    "blend_out": "blend_out",
    "hold": "extrapolation",
    "reverse": "use_reverse",
    "mute": "mute",
}


def describe_action(action: Any) -> Result:
    row = {
        "name": action.name_full,
        "frames": list(action.frame_range),
        "curves": sum(len(holder.fcurves) for holder in curve_holders(action)),
        "users": action.users - action.use_fake_user,
    }
    slots = [slot.name_display for slot in slots_of(action)]
    return {**row, "slots": slots} if slots else row


def describe_tracks(animation: Any) -> list[Result]:
    def strip_row(strip: Any) -> Result:
        return {
            "name": strip.name,
            "action": strip.action and strip.action.name_full,
            "frames": [strip.frame_start, strip.frame_end],
            **{ours: getattr(strip, theirs) for ours, theirs in STRIP_SETTINGS.items()},
        }

    return [{"name": t.name, "mute": t.mute, "strips": [strip_row(s) for s in t.strips]} for t in animation.nla_tracks]


def named_slot(action: Any, block: Any, name: str) -> Any:
    require("An action slot", 4, 4, "Use an action for each object.")
    return next((slot for slot in suitable_slots(action, block) if slot.name_display == name), None)


def make_action(step: Step, args: Args) -> Any:
    name = args["action"]
    if not args.get("create") and "copy_of" not in args:
        return find_block("actions", name)
    if bpy.data.actions.get((name, None)):
        raise invalid(f"There is already an action named {name!r}.", "Choose another name.")
    if "copy_of" in args:
        action = adopt(step, find_block("actions", args["copy_of"]).copy)
        action.name = name
    else:
        action = new_block(step, "actions", name)
    action.use_fake_user = True
    return action


@write
def set_action(args: Args, step: Step) -> Result:
    block = find_struct(args).id_data if "object" in args or "path" in args else None
    if "action" not in args:
        if block is None or args.keys() - {"object", "path"}:
            raise invalid("No action is named.", "Give action, or only an object to take its action off.")
        assign_action(step, block, None)
        return {"on": block.name, "action": None}
    action = make_action(step, args)
    apply_settings(step, action, args.get("settings", {}))
    if block is None:
        if "slot" in args:
            raise invalid("A slot is for something to play.", "Give object or path too.")
        return {"action": describe_action(action)}
    if "slot" in args:
        slot = named_slot(action, block, args["slot"]) or add_slot(step, action, block, args["slot"])
    else:
        slot = usual_slot(action, block) or add_slot(step, action, block)
    assign_action(step, block, action, slot)
    return {"on": block.name, "action": describe_action(action), "slot": slot and slot.name_display}


def track_named(step: Step, animation: Any, name: str) -> Any:
    tracks = animation.nla_tracks
    track = tracks.get(name)
    if track is None:
        added: list[Any] = []
        step.on_failure("a new track remains", lambda: [tracks.remove(item) for item in added])
        track = tracks.new(prev=tracks[-1] if tracks else None)
        track.name = name
        added.append(track)
    return track


def no_room(track: Any, name: str) -> Failure:
    taken = ", ".join(f"{s.frame_start:g} to {s.frame_end:g}" for s in track.strips if s.name != name)
    return invalid(f"{name} would overlap another strip of {track.name}.", f"Use another track, or avoid {taken}.")


def add_strip(step: Step, animation: Any, spec: Args) -> tuple[Any, Any]:
    block, action = animation.id_data, find_block("actions", spec["action"])
    if "slot" in spec:
        slot = named_slot(action, block, spec["slot"])
        if slot is None:
            raise unknown("slot", spec["slot"], action.name, [s.name_display for s in suitable_slots(action, block)])
    else:
        slot = slot_of(animation) if animation.action == action else usual_slot(action, block)
    track, name = track_named(step, animation, spec.get("track", action.name)), spec.get("name", action.name)
    start = spec.get("start", round(track.strips[-1].frame_end if track.strips else action.frame_range[0]))
    added: list[Any] = []
    step.on_failure("a new strip remains", lambda: [track.strips.remove(item) for item in added])
    try:
        strip = track.strips.new(name, start, action)
    except RuntimeError:
        raise no_room(track, "") from None
    added.append(strip)
    strip.name = name
    if slot:
        strip.action_slot = slot
    # A strip that held its first pose would hide the tracks below until it began.
    if len(animation.nla_tracks) > 1 or len(track.strips) > 1:
        strip.extrapolation = "HOLD_FORWARD"
    if animation.action == action:
        # Or it would play over its own strip.
        assign_action(step, block, None)
    return track, strip


def find_strip(animation: Any, name: str) -> tuple[Any, Any]:
    strips = {strip.name: (track, strip) for track in animation.nla_tracks for strip in track.strips}
    return find_in(strips, "NLA strip", name, animation.id_data.name)


def edit_strip(step: Step, track: Any, strip: Any, spec: Args) -> None:
    if track.lock:
        raise Failure("read_only", f"The track {track.name} is locked.", "Unlock it, or use another.")
    if spec.get("start", strip.frame_start) != strip.frame_start:
        set_value(step, strip, "frame_start_ui", spec["start"])
    length = (strip.action_frame_end - strip.action_frame_start) * spec.get("scale", strip.scale)
    end = strip.frame_start + length * spec.get("repeat", strip.repeat)
    if any(strip.frame_start < other.frame_start < end - 1e-3 for other in track.strips):
        raise no_room(track, strip.name)
    apply_settings(step, strip, renamed(spec, **STRIP_SETTINGS))


@write
def edit_nla(args: Args, step: Step) -> Result:
    block = find_struct(args).id_data
    animation = animation_of(step, block)
    for spec in args["strips"]:
        if "action" in spec:
            track, strip = add_strip(step, animation, spec)
            step.record(block.name, "NLA strip", None, strip.name)
        elif "name" in spec and not spec.keys() & {"track", "slot"}:
            track, strip = find_strip(animation, spec["name"])
        else:
            raise invalid("A strip needs an action to add, or a name to change.", "track and slot go with action.")
        edit_strip(step, track, strip, spec)
    block.update_tag(refresh={"TIME"} if isinstance(block, bpy.types.Object) else set())
    active = animation.action
    note = {"note": f"{active.name} plays over these strips. bl_set_action takes it off."} if active else {}
    return {"on": block.name, "tracks": describe_tracks(animation), **note}
