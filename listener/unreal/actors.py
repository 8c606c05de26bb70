"""Listing, moving, naming and deleting actors."""

from __future__ import annotations

import unreal

from listener.common.operation import Args, Editor, Result
from listener.common.step import Step
from listener.unreal.lookup import Actors, actor_id, folder_of, mention, row
from listener.unreal.placement import describe, parse_placement, place, read_transform
from listener.unreal.readiness import require_ready
from listener.unreal.space import outgoing
from listener.unreal.spawn import destroy
from listener.unreal.transaction import write


def list_actors(args: Args, editor: Editor) -> Result:
    require_ready(editor)
    actors, space = Actors().all, args.get("space")
    label, class_name = args.get("label", "").casefold(), args.get("class_name", "").casefold()
    if label:
        actors = [actor for actor in actors if label in actor.get_actor_label().casefold()]
    if class_name:
        actors = [actor for actor in actors if class_name in actor.get_class().get_name().casefold()]
    if args.get("detail"):
        rows = [{**describe(actor, space), "folder": folder_of(actor)} for actor in actors]
    else:
        rows = [outgoing(row(actor), space) for actor in actors]
    return {"total": len(rows), "actors": rows}


def get_actor_transform(args: Args, editor: Editor) -> Result:
    require_ready(editor)
    return {"actor": describe(Actors().find(args["label"]), args.get("space"))}


def move(actor: unreal.Actor, args: Args, space: str | None, step: Step) -> Result:
    before = read_transform(actor)
    exact = (actor.get_actor_location(), actor.get_actor_rotation(), actor.get_actor_scale3d())
    step.on_failure(f"{actor_id(actor)} is moved", lambda: place(actor, exact))
    # Without modify() the move is neither saved nor undoable. The transform itself lives on the root component.
    actor.modify()
    if actor.root_component is not None:
        actor.root_component.modify()
    place(actor, parse_placement(args, space))
    after = read_transform(actor)
    for name in after:
        if name in args:
            step.record(actor_id(actor), name, before[name], after[name], actor.get_actor_label())
    return outgoing({**row(actor), **after}, space)


@write
def set_actor_transform(args: Args, step: Step) -> Result:
    return {"actor": move(Actors().find(args["label"]), args, args.get("space"), step)}


@write
def set_actor_transforms(args: Args, step: Step) -> Result:
    level = Actors()
    actors = [level.find(spec["label"]) for spec in args["actors"]]
    return {"actors": [move(actor, spec, args.get("space"), step) for actor, spec in zip(actors, args["actors"])]}


def rename(actor: unreal.Actor, label: str, step: Step) -> str:
    before = actor.get_actor_label()
    step.on_failure(f"{before} is renamed", lambda: actor.set_actor_label(before))
    actor.set_actor_label(label)
    after = actor.get_actor_label()
    step.record(actor_id(actor), "label", before, after, after)
    return after


@write
def set_actor_label(args: Args, step: Step) -> Result:
    level = Actors()
    actor = level.find(args["label"])
    after = rename(actor, args["new_label"], step)
    shared = any(other != actor and other.get_actor_label() == after for other in level.all)
    return {"actor": mention(actor), **({"note": "Another actor has this label, so use ids."} if shared else {})}


@write
def delete_actors(args: Args, step: Step) -> Result:
    return remove(list(map(Actors().find, args["labels"])), step)


def remove(actors: list[unreal.Actor], step: Step) -> Result:
    doomed = {actor_id(actor): actor for actor in actors}
    deleted = [mention(actor) for actor in doomed.values()]
    for identity, actor in doomed.items():
        step.on_failure(f"{identity} is deleted", None)
        step.record(identity, "exists", describe(actor, None), None, actor.get_actor_label())
        destroy(actor)
    return {"deleted": deleted}
