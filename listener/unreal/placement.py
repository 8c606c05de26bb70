"""Reading and writing where an actor is."""

from __future__ import annotations

import unreal

from listener.common.operation import Args, Result
from listener.unreal.lookup import row, xyz
from listener.unreal.space import incoming, outgoing

Placement = tuple["unreal.Vector | None", "unreal.Rotator | None", "unreal.Vector | None"]


def angles(turn: unreal.Rotator) -> dict[str, float]:
    return {"roll": round(turn.roll, 4), "pitch": round(turn.pitch, 4), "yaw": round(turn.yaw, 4)}


def read_transform(actor: unreal.Actor) -> Result:
    return {
        "location": xyz(actor.get_actor_location()),
        "rotation": angles(actor.get_actor_rotation()),
        "scale": xyz(actor.get_actor_scale3d()),
    }


def describe(actor: unreal.Actor, space: str | None) -> Result:
    return outgoing({**row(actor), **read_transform(actor)}, space)


def parse_placement(args: Args, space: str | None) -> Placement:
    args = incoming(args, space)
    # By keyword, since Rotator's positional order is roll, pitch, yaw.
    return (
        unreal.Vector(**args["location"]) if "location" in args else None,
        unreal.Rotator(**args["rotation"]) if "rotation" in args else None,
        unreal.Vector(**args["scale"]) if "scale" in args else None,
    )


def place(actor: unreal.Actor, placement: Placement) -> None:
    location, rotation, scale = placement
    if location is not None:
        actor.set_actor_location(location, sweep=False, teleport=True)
    if rotation is not None:
        actor.set_actor_rotation(rotation, teleport_physics=True)
    if scale is not None:
        actor.set_actor_scale3d(scale)
