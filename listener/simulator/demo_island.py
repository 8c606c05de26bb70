"""What a new simulated project starts with: two teams fight over a tower. It has a few faults for an audit to find."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import unreal
from unreal._assets import PROPS, add_asset, save_asset_file
from unreal._device_catalog import DEVICES
from unreal._device_tools import add_event_binding, set_device_property
from unreal._engine import engine
from unreal._level import level
from unreal._subsystems import place
from unreal._verse_build import verse_build
from unreal._verse_objects import WRAPPERS, mangle

Point = tuple[float, float, float]
CLASS_PATHS = {kind.title: kind.class_path for kind in DEVICES}


def put(source: str, label: str, folder: str, at: Point) -> Any:
    actor: Any = place(unreal.load_asset(source), unreal.Vector(*at), None, False)
    actor._state.update(label=label, folder=folder)
    return actor


def mesh(shape: str, label: str, folder: str, at: Point, scale: Point) -> None:
    put("/Engine/BasicShapes/" + shape, label, folder, at).set_actor_scale3d(unreal.Vector(*scale))


def device(title: str, label: str, folder: str, at: Point, **options: object) -> Any:
    actor = put(CLASS_PATHS[title], label, folder, at)
    actor._state.update(options)
    return actor


def ring(count: int, radius: float, height: float) -> list[tuple[int, Point]]:
    angles = [(number + 0.5) * math.tau / count for number in range(count)]
    return [(n, (round(radius * math.cos(a)), round(radius * math.sin(a)), height)) for n, a in enumerate(angles, 1)]


def begin_level(name: str) -> None:
    level.begin(add_asset(unreal.World, f"{engine.mount}/{name}"))
    mesh("Plane", "Ground", "Arena", (0, 0, 0), (40, 40, 1))
    device("Island Settings", "Island Settings", "Game", (-1800, -1800, 0))


def save_level() -> None:
    if not level.save():
        raise OSError("its level cannot be saved")


def build_scenery() -> None:
    for side, x, y in (("North", 2000, 0), ("South", -2000, 0), ("East", 0, 2000), ("West", 0, -2000)):
        mesh("Cube", "Wall " + side, "Arena/Walls", (x, y, 200), (1, 40, 4) if x else (40, 1, 4))
    mesh("Cylinder", "Tower", "Tower", (0, 0, 400), (4, 4, 8))
    mesh("Cone", "Tower Roof", "Tower", (0, 0, 900), (5, 5, 2))
    for number, (x, y, _) in ring(16, 300, 0):
        mesh("Cube", f"Step {number:02d}", "Tower/Steps", (x, y, number * 45), (1, 1, 0.2))
    for number, at in ring(12, 900, 150):
        mesh("Cylinder", f"Pillar {number:02d}", "Arena/Pillars", at, (0.8, 0.8, 3))
    for name, count, radius in (("Crate", 24, 1200), ("Barrel", 16, 650), ("Tree", 28, 1850), ("Lamp", 8, 1400)):
        for number, at in ring(count, radius, 50):
            put(f"{PROPS}/CP_{name}", f"{name} {number:02d}", f"Props/{name}s", at)
    for number, at in ring(8, 1400, 300):
        put("/Script/Engine.PointLight", f"Light {number:02d}", "Lighting", at)
    put(f"{PROPS}/CP_Lamp", "Banner", "Tower", (0, 0, 1050))


def build_devices() -> None:
    for number, (team, x) in enumerate((("Red", -1500), ("Blue", 1500)), 1):
        folder = "Teams/" + team
        loadout = device("Item Granter", team + " Loadout", folder, (x, 600, 0), bEquipGrantedItem=True)
        for suffix, y in (("", 0), (" 2", 200), (" 3", -200), (" 4", -400)):
            spawner = device("Player Spawner", f"{team} Spawner{suffix}", folder, (x, y, 0), PlayerTeam=number)
            add_event_binding(spawner, "On Player Spawned", loadout, "GrantItem")
        device("Barrier", team + " Gate", folder, (x * 0.85, 0, 0), ZoneWidth=4.0)
    device("Button", "Tower Button", "Tower", (-210, 0, 120), InteractTime=2.0)
    device("Item Granter", "Tower Loot", "Tower", (-400, 300, 0), OnGrantAction="Keep All")
    device("Mutator Zone", "Hill Zone", "Tower", (0, 0, 800), AllowWeaponFire=True)
    device("Score Manager", "Hill Score", "Game", (-1800, -1600, 0), ScoreValue=5)
    device("Button", "Start Button", "Game", (-1700, 800, 100), InteractionText="Start the round")
    device("Timer", "Round Timer", "Game", (-1800, -1400, 0), Duration=180.0)
    device("HUD Message", "Victory Message", "Game", (-1800, -1200, 0), Message="The tower is yours!")
    device("Billboard", "Score Board", "Game", (0, 1900, 300), Text="Scores")
    device("End Game", "Round End", "Game", (-1800, -1000, 0))
    device("Trigger", "Trap Trigger", "Arena", (0, -1100, 0))
    device("Trigger", "Old Trigger", "Arena", (0, 1100, 0))
    for number, at in ring(4, 1050, 0):
        device("Item Spawner", f"Supply {number}", "Arena/Supplies", at, TimeBetweenSpawns=20.0)
    for source, event, target, function in (
        ("Tower Button", "OnInteract", "Tower Loot", "GrantItem"),
        ("Start Button", "OnInteract", "Red Gate", "Disable"),
        ("Start Button", "OnInteract", "Blue Gate", "Disable"),
        ("Round Timer", "OnSuccess", "Round End", "Activate"),
        ("Old Trigger", "OnTriggered", "Supply 1", "SpawnItem"),
    ):
        add_event_binding(labelled(source), event, labelled(target), function)


def labelled(label: str) -> Any:
    return next(actor for actor in level.actors.values() if actor._state["label"] == label)


def wire(owner: Any, **targets: str) -> None:
    for field, label in targets.items():
        owner.get_editor_property(mangle(field)).set_editor_property("SavedActor", labelled(label))


def wire_array(script: Any, field: str, wrapper: str, labels: list[str]) -> None:
    wrappers = [unreal.new_object(WRAPPERS[wrapper], script) for _ in labels]
    for item, label in zip(wrappers, labels):
        item.set_editor_property("SavedActor", labelled(label))
    script.set_editor_property(mangle(field), wrappers)


def build_verse_devices() -> None:
    manager, board, zone = (
        put(f"{engine.mount}/_Verse.{name}", label, "Game/Verse", (-1600, y, 0)).get_editor_property("Script")
        for name, label, y in (
            ("game_manager", "Game Manager", -1800),
            ("scoreboard", "Scoreboard", -1600),
            ("Arena-capture_zone", "Capture Zone", -1400),
        )
    )
    wire(board, Board="Score Board")
    wire(zone, Zone="Hill Zone", Score="Hill Score")
    wire(manager, StartButton="Start Button", RoundTimer="Round Timer", TowerLoot="Tower Loot", Banner="Banner")
    wire(manager, BonusTrigger="Old Trigger")
    wire_array(manager, "Spawners", "player_spawner_device", ["Red Spawner", "Blue Spawner"])
    wire_array(manager, "Cover", "creative_prop", ["Crate 01", "Crate 02", "Crate 03"])
    waves = [unreal.new_object(unreal.load_object(None, engine.mount + "/_Verse.wave"), manager) for _ in range(2)]
    for number, wave in enumerate(waves, 1):
        wire(wave, Supply=f"Supply {number}")
    manager.set_editor_properties({mangle("Waves"): waves, mangle("Scoreboard"): board, mangle("RoundSeconds"): 240.0})
    set_device_property(manager.get_outer(), "PatrolPoints", '[{"x": 500, "y": 500}, {"x": -500, "y": 500}]')


def add_faults() -> None:
    """Besides these, the game manager's VictoryMessage was never wired."""
    labelled("Old Trigger").destroy_actor()
    labelled("Barrel 16").set_actor_label("Barrel 15")
    labelled("Trap Trigger").set_editor_property("Reset Delay", -5.0)
    labelled("Game Manager").get_editor_property("Script").set_editor_property(mangle("RoundsToWin"), 12)


def copy_verse() -> bool:
    """False if a file of the same name was there first."""
    source = Path(__file__).with_name("demo")
    copies = {engine.content_folder / file.relative_to(source): file for file in source.rglob("*.verse")}
    if any(copy.exists() for copy in copies):
        return False
    for copy, file in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(file.read_bytes())
    return True


def build_assets() -> None:
    for kind, path, uses in (
        (unreal.StaticMesh, "Meshes/SM_Flag", ""),
        (unreal.Texture2D, "Textures/T_Stone", ""),
        (unreal.Material, "Materials/M_Stone", "Textures/T_Stone.T_Stone"),
        (unreal.MaterialInstanceConstant, "Materials/MI_Banner", "Textures/T_Banner.T_Banner"),
    ):
        asset = add_asset(kind, f"{engine.mount}/{path}")
        asset._state = {"uses": f"{engine.mount}/{uses}"} if uses else {}
        save_asset_file(asset)


def build_empty_island() -> None:
    begin_level("Island")
    save_level()


def build_demo_project() -> None:
    build_assets()
    is_verse_copied = copy_verse()
    problems = verse_build.run()
    begin_level("Lobby")
    device("Player Spawner", "Lobby Spawner", "Game", (0, 0, 0))
    save_level()
    begin_level("Island")
    build_scenery()
    build_devices()
    if is_verse_copied and not problems:
        build_verse_devices()
        add_faults()
    save_level()
    engine.undo_stack.clear()
