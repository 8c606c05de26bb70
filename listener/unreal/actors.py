"""Listing, placing and moving actors."""

from __future__ import annotations

import unreal

from listener.common.operation import Args, Editor, Failure, Result, not_found
from listener.common.step import Step
from listener.unreal.transaction import refuse_during_play, write


def actor_subsystem() -> unreal.EditorActorSubsystem:
    return unreal.get_editor_subsystem(unreal.EditorActorSubsystem)


def actor_id(actor: unreal.Actor) -> str:
    """The object's name is unique within its level only, so the level comes first."""
    level, _, name = actor.get_path_name().rpartition(":PersistentLevel.")
    return f"{level.rpartition('.')[2]}:{name}"


def find_actor(reference: str) -> unreal.Actor:
    actors = actor_subsystem().get_all_level_actors()
    matches = (
        [actor for actor in actors if reference in (actor_id(actor), actor.get_path_name())] if ":" in reference else []
    )
    matches = matches or [actor for actor in actors if actor.get_actor_label() == reference]
    if not matches:
        raise not_found("actor", reference, (actor.get_actor_label() for actor in actors), "list_actors")
    if len(matches) > 1:
        message = f"{len(matches)} actors are labelled {reference!r}."
        raise Failure("ambiguous", message, "Pass the id of one instead.", matches=[row(a) for a in matches[:20]])
    return matches[0]


def xyz(vector: unreal.Vector) -> dict[str, float]:
    return {"x": round(vector.x, 4), "y": round(vector.y, 4), "z": round(vector.z, 4)}


def row(actor: unreal.Actor) -> Result:
    return {
        "id": actor_id(actor),
        "label": actor.get_actor_label(),
        "class": actor.get_class().get_name(),
        "location": xyz(actor.get_actor_location()),
    }


def read_transform(actor: unreal.Actor) -> Result:
    turn = actor.get_actor_rotation()
    return {
        "location": xyz(actor.get_actor_location()),
        "rotation": {"roll": round(turn.roll, 4), "pitch": round(turn.pitch, 4), "yaw": round(turn.yaw, 4)},
        "scale": xyz(actor.get_actor_scale3d()),
    }


def place(
    actor: unreal.Actor, location: unreal.Vector | None, rotation: unreal.Rotator | None, scale: unreal.Vector | None
) -> None:
    if location is not None:
        actor.set_actor_location(location, sweep=False, teleport=True)
    if rotation is not None:
        actor.set_actor_rotation(rotation, teleport_physics=True)
    if scale is not None:
        actor.set_actor_scale3d(scale)


def parse_transform(args: Args) -> tuple[unreal.Vector | None, unreal.Rotator | None, unreal.Vector | None]:
    # By keyword, since Rotator's positional order is roll, pitch, yaw.
    return (
        unreal.Vector(**args["location"]) if "location" in args else None,
        unreal.Rotator(**args["rotation"]) if "rotation" in args else None,
        unreal.Vector(**args["scale"]) if "scale" in args else None,
    )


def list_actors(args: Args, editor: Editor) -> Result:
    refuse_during_play()
    actors = actor_subsystem().get_all_level_actors()
    label, class_name = args.get("label", "").casefold(), args.get("class_name", "").casefold()
    if label:
        actors = [actor for actor in actors if label in actor.get_actor_label().casefold()]
    if class_name:
        actors = [actor for actor in actors if class_name in actor.get_class().get_name().casefold()]
    return {"total": len(actors), "actors": [row(actor) for actor in actors]}


def spawn(asset: unreal.Object, args: Args, step: Step) -> unreal.Actor:
    location, rotation, scale = parse_transform(args)
    made: list[unreal.Actor] = []
    step.on_failure("a new actor remains", lambda: [destroy(actor) for actor in made])
    actor = actor_subsystem().spawn_actor_from_object(asset, location or unreal.Vector(), rotation or unreal.Rotator())
    if actor is None:
        message = f"The editor did not place {asset.get_path_name()}."
        raise Failure("spawn_failed", message, "Check that it is something that can be placed in a level.")
    made.append(actor)
    # The editor may shift a new actor to rest on a surface.
    place(actor, location, None, scale)
    if "label" in args:
        actor.set_actor_label(args["label"])
    step.record(actor_id(actor), "exists", None, True, actor.get_actor_label())
    return actor


def find_asset(path: str) -> unreal.Object:
    asset = unreal.load_asset(path)
    if asset is None:
        raise Failure("not_found", f"There is no asset at {path!r}.", "Give a path such as /Engine/BasicShapes/Cube.")
    return asset


@write
def spawn_static_mesh(args: Args, step: Step) -> Result:
    mesh = find_asset(args["mesh_path"])
    if not isinstance(mesh, unreal.StaticMesh):
        message = f"{args['mesh_path']} is a {mesh.get_class().get_name()}, not a static mesh."
        raise Failure("wrong_type", message, "Give a path such as /Engine/BasicShapes/Cube.")
    actor = spawn(mesh, args, step)
    return {"actor": {**row(actor), **read_transform(actor)}}


@write
def add_to_scene_from_asset(args: Args, step: Step) -> Result:
    actor = spawn(find_asset(args["assetPath"]), {**args.get("xform", {}), "label": args["name"]}, step)
    return {"returnValue": {"refPath": actor.get_path_name()}}


def destroy(actor: unreal.Actor) -> None:
    if not actor_subsystem().destroy_actor(actor):
        raise RuntimeError("The editor did not destroy the actor.")


@write
def set_actor_transform(args: Args, step: Step) -> Result:
    actor = find_actor(args["label"])
    before = read_transform(actor)
    exact = (actor.get_actor_location(), actor.get_actor_rotation(), actor.get_actor_scale3d())
    step.on_failure(f"{actor_id(actor)} is moved", lambda: place(actor, *exact))
    # Without modify() the move is neither saved nor undoable. The transform itself lives on the root component.
    actor.modify()
    if actor.root_component is not None:
        actor.root_component.modify()
    place(actor, *parse_transform(args))
    after = read_transform(actor)
    for name in after:
        if name in args:
            step.record(actor_id(actor), name, before[name], after[name], actor.get_actor_label())
    return {"actor": {**row(actor), **after}}
