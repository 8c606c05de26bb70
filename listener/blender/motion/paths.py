"""Where objects and bones go over time: as numbers, and as Blender's own motion paths."""

from __future__ import annotations

from contextlib import ExitStack
from typing import Any

import bpy

from listener.blender.animation.poses import world_matrix
from listener.blender.animation.targets import find_posed, invalid, refuse_edit_mode
from listener.blender.animation.timeline import frames_of, on_frames, visiting_frames
from listener.blender.guards import refuse_linked
from listener.blender.history import write
from listener.blender.operators import call_operator, working_on
from listener.blender.render_safety import borrow
from listener.blender.undo import with_undo
from listener.common.operation import Args, Editor, Result
from listener.common.step import Step

HAS_MANUAL_RANGE = "MANUAL" in bpy.types.AnimVizMotionPaths.bl_rna.properties["range"].enum_items


def position_of(posed: Any, at_tail: bool) -> Any:
    return (
        posed.id_data.matrix_world @ posed.tail
        if at_tail and posed != posed.id_data
        else world_matrix(posed).translation
    )


def describe_path(posed: Any, frames: list[int], points: list[Any]) -> Result:
    hops, render = [(b - a).length for a, b in zip(points, points[1:])], bpy.context.scene.render
    speeds = [hop / (end - start) * render.fps / render.fps_base for hop, start, end in zip(hops, frames, frames[1:])]
    return {
        "name": posed.name,
        "length": round(sum(hops), 4),
        "top_speed": round(max(speeds, default=0), 4),
        "points": [[frame, *(round(n, 4) for n in spot)] for frame, spot in zip(frames, points)],
    }


def sample_motion(args: Args, editor: Editor) -> Result:
    targets, frames = [find_posed(spec) for spec in args["targets"]], frames_of(args)
    rows = on_frames(frames, lambda: [position_of(posed, args.get("tail", False)).copy() for posed in targets])
    return {"paths": [describe_path(posed, frames, list(points)) for posed, points in zip(targets, zip(*rows))]}


def select_bone(cleanup: ExitStack, chosen: Any) -> None:
    for bone in chosen.id_data.pose.bones:
        # Selection moved to the pose bone in 5.0.
        borrow(cleanup, bone if hasattr(bone, "select") else bone.bone, select=bone == chosen)


def refuse_unreachable_range(start: int, end: int) -> None:
    """Changing the preview range has an open window drop every pose that has no key, so it is never borrowed."""
    scene = bpy.context.scene
    fits = (
        (scene.frame_preview_start, scene.frame_preview_end) == (start, end) if scene.use_preview_range else start >= 0
    )
    if not (fits or HAS_MANUAL_RANGE):
        fix = "Give the preview range if one is on, and otherwise start at frame 0 or later."
        raise invalid("This Blender takes a path's range from the scene, which cannot hold that one.", fix)


def choose_range(cleanup: ExitStack, posed: Any, start: int, end: int) -> str:
    """Blender keeps start before end at every step."""
    scene, obj = bpy.context.scene, posed.id_data
    if HAS_MANUAL_RANGE:
        path = (obj if posed == obj else obj.pose).animation_visualization.motion_path
        path.frame_end = max(end, path.frame_end)
        path.frame_start, path.frame_end = start, end
        return "MANUAL"
    if not scene.use_preview_range:
        borrow(cleanup, scene, frame_end=max(end, scene.frame_end))
        borrow(cleanup, scene, frame_start=start, frame_end=end)
    return "SCENE"


def draw_path(step: Step, posed: Any, args: Args) -> Result:
    obj, frames = posed.id_data, frames_of(args)
    is_bone = posed != obj
    group = "pose" if is_bone else "object"
    with working_on([obj], "POSE" if is_bone else "OBJECT"), visiting_frames(), ExitStack() as cleanup:
        if is_bone:
            select_bone(cleanup, posed)
        step.on_failure("a motion path is changed", None)
        step.record(posed.name, "motion path", None, "cleared" if args.get("clear") else "calculated")
        if posed.motion_path:
            call_operator(f"{group}.paths_clear", only_selected=True)
        if args.get("clear"):
            return {"name": posed.name, "points": 0}
        span = choose_range(cleanup, posed, frames[0], frames[-1])
        where = {"bake_location": "TAILS" if args.get("tail") else "HEADS"} if is_bone else {}
        call_operator(f"{group}.paths_calculate", display_type="RANGE", range=span, **where)
    if posed.motion_path is None:
        raise invalid(f"Blender drew no path for {posed.name}.", "Show the bone first.")
    return {"name": posed.name, "points": len(posed.motion_path.points)}


@with_undo
@write
def show_motion_paths(args: Args, step: Step) -> Result:
    targets = [find_posed(spec) for spec in args["targets"]]
    refuse_linked(*targets)
    for posed in targets:
        refuse_edit_mode(posed.id_data)
    frames = frames_of(args)
    if len(frames) < 2:
        raise invalid("A path needs at least two frames.", "Give a longer range.")
    if not args.get("clear"):
        refuse_unreachable_range(frames[0], frames[-1])
    return {"paths": [draw_path(step, posed, args) for posed in targets]}
