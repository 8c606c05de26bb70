"""What a new simulated project starts with."""

from __future__ import annotations

from unreal._level import level

MESHES = (
    ("Ground", "Plane", (0, 0, 0), (40, 40, 1)),
    ("Wall North", "Cube", (2000, 0, 200), (1, 40, 4)),
    ("Wall South", "Cube", (-2000, 0, 200), (1, 40, 4)),
    ("Wall East", "Cube", (0, 2000, 200), (40, 1, 4)),
    ("Wall West", "Cube", (0, -2000, 200), (40, 1, 4)),
    ("Tower", "Cylinder", (0, 0, 400), (4, 4, 8)),
    ("Tower Roof", "Cone", (0, 0, 900), (5, 5, 2)),
)
DEVICES = (
    ("Island Settings", "Device_ExperienceSettings_V2_UEFN_C", (-1800, -1800, 0)),
    ("Red Spawner", "BP_Creative_Player_Spawner_Prop_C", (-1500, 0, 0)),
    ("Blue Spawner", "BP_Creative_Player_Spawner_Prop_C", (1500, 0, 0)),
    ("Tower Button", "Device_Button_V2_C", (-210, 0, 120)),
    ("Tower Loot", "Device_ItemGranter_V2_C", (-400, 300, 0)),
)


def build_demo_island() -> None:
    for label, shape, location, scale in MESHES:
        actor = level.create("StaticMeshActor")
        actor._state.update(label=label, mesh=f"/Engine/BasicShapes/{shape}.{shape}")
        actor._root._state.update(location=location, scale=scale)
    for label, class_name, location in DEVICES:
        actor = level.create(class_name)
        actor._state.update(label=label)
        actor._root._state.update(location=location)
