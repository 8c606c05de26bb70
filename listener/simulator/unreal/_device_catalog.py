"""The kinds of Epic's devices. Their paths are real; most options, ranges, events and functions are only likely."""

from __future__ import annotations

from typing import Any, NamedTuple

from unreal._containers import StructOf
from unreal._kinds import FLAG, INTEGER, REAL, Choice, Kind, Property, String
from unreal._structs import Text


class Option(NamedTuple):
    key: str
    kind: Kind
    default: Any = None
    limits: tuple[float, float] | None = None
    # The flag that must be on for the Details panel to offer it.
    needs: str = ""
    is_hidden: bool = False


class DeviceKind(NamedTuple):
    title: str
    package: str
    wrapper: str
    options: list[Option]
    events: list[str]
    functions: list[str]

    @property
    def class_path(self) -> str:
        return f"{self.package}.{self.package.rpartition('/')[2]}_C"


def flag(key: str, default: bool = True) -> Option:
    return Option(key, FLAG, default)


def number(key: str, default: float, least: float, most: float, needs: str = "") -> Option:
    return Option(key, REAL if isinstance(default, float) else INTEGER, default, (least, most), needs)


def choice(key: str, labels: str) -> Option:
    return Option(key, Choice(key.rpartition(":")[2].replace(" ", ""), labels.split("|")))


def text(key: str, default: str = "") -> Option:
    return Option(key, String(Text), default)


def device(title: str, package: str, wrapper: str, options: list[Option], events: str, functions: str) -> DeviceKind:
    return DeviceKind(title, package, wrapper, options, events.split("|") if events else [], functions.split())


CORE = "/CreativeCoreDevices/"
PHASES = "Always|None|Pre-Game Only|Gameplay Only"
TEAM_TYPE = Choice("TeamType", ["TriggeringPlayer", "Any", "TeamIndex"])
TEAM = StructOf("CreativeTeamOption", [Property("TeamType", TEAM_TYPE), Property("TeamIndex", INTEGER, 1)])
ZONE = [number("ZoneWidth", 1.0, 0.05, 100), number("ZoneDepth", 1.0, 0.05, 100), number("ZoneHeight", 1.0, 0.05, 100)]

# fmt: off
DEVICES = [
    device("Island Settings", CORE + "Device_ExperienceSettings_V2_UEFN", "", [
        number("MaxPlayers", 16, 1, 100), number("TotalRounds", 1, 1, 100), number("RespawnTime", 5.0, 1, 30),
        choice("GameWinCondition", "MostRoundWins|MostScoreWins"), flag("bInfiniteAmmo", False),
        number("Health:MaxHealth", 100, 1, 10000), flag("Building:bAllowBuilding"),
    ], "", ""),
    device("Button", CORE + "Device_Button_V2", "button_device", [
        number("InteractTime", 0.0, 0, 60), number("InteractionRadius", 0.0, 0, 10), number("Delay", 0.0, 0, 600),
        number("TimesCanTrigger", 0, 0, 100), flag("EnabledAtGameStart"), text("InteractionText", "Interact"),
        Option("bShowDebugInfo", FLAG, is_hidden=True),
    ], "OnInteract", "Enable Disable"),
    device("Trigger", CORE + "Device_Trigger_V2", "trigger_device", [
        flag("Visible in Game"), flag("TriggeredByPlayer"), flag("TriggeredByDamage", False),
        flag("TriggeredByVehicles"), number("TriggerDelay", 0.0, 0, 600), number("Reset Delay", 0.0, 0, 600),
        flag("TimesCanTrigger_Override", False), number("TimesCanTrigger", 1, 1, 100, "TimesCanTrigger_Override"),
        choice("ActivateOnGamePhase", "None|Waiting for Players|Game Countdown|Game Start"),
    ], "OnTriggered", "Enable Disable Trigger ResetTimesTriggered"),
    device("Item Granter", CORE + "Device_ItemGranter_V2", "item_granter_device", [
        flag("EnabledOnGameStart"), flag("bEquipGrantedItem", False), flag("bGrantOnGameStart", False),
        flag("bGrantOnTimer", False), number("GrantTime", 1.0, 1, 3600, "bGrantOnTimer"), flag("GrantOnCycle"),
        choice("Grant", "Current Item|All Items"), choice("GrantCondition", "Always|Only If Empty|Only If Space"),
        choice("OnGrantAction", "Clear Inventory|Clear Items|Clear Resources|Keep All"),
        choice("CycleBehavior", "Stop|Wrap"), number("ItemToGrant", 1, 1, 100), Option("ReceivingPlayers", TEAM),
    ], "OnItemGranted", "Enable Disable GrantItem CycleToPreviousItem CycleToNextItem CycleToRandomItem RestockItems"),
    device("Item Spawner", CORE + "Device_ItemSpawner_V3", "item_spawner_device", [
        flag("EnabledAtGameStart"), flag("ItemsRespawn"), number("TimeBetweenSpawns", 10.0, 0, 3600, "ItemsRespawn"),
        flag("RunOverPickup", False),
    ], "OnItemPickedUp", "Enable Disable SpawnItem"),
    device("Timer", CORE + "Device_Timer_V2", "timer_device", [
        number("Duration", 60.0, 1, 3600), text("TimerName"), choice("CountDirection", "Count Down|Count Up"),
        flag("StartAtGameStart", False), flag("ShowOnHUD"),
    ], "OnSuccess|OnFailure", "Enable Disable Start Pause Resume Reset Complete"),
    device("Score Manager", CORE + "Device_ScoreManager_V2", "score_manager_device", [
        number("ScoreValue", 1, -10000, 10000), choice("ScoreAwardType", "Add|Subtract|Set"),
        choice("EnabledOnPhase", PHASES),
    ], "OnScoreOutput", "Enable Disable Activate Reset"),
    device("HUD Message", CORE + "Device_HUDMessage_V2", "hud_message_device", [
        text("Message"), number("DisplayTime", 5.0, 0, 60), choice("Placement", "Bottom Center|Top Center"),
    ], "", "Show Hide"),
    device("Billboard", CORE + "Device_Billboard_V2", "billboard_device", [
        text("Text"), number("TextSize", 12, 8, 24), flag("ShowBorder", False),
    ], "", "ShowText HideText"),
    device("Player Spawner", "/CRD_PlayerSpawn/BP_Creative_Player_Spawner_Prop", "player_spawner_device", [
        choice("EnabledOnPhase", PHASES), number("PlayerTeam", 0, 0, 100), flag("UseAsIslandStart"),
        flag("VisibleInGame"),
    ], "On Player Spawned|OnSpawnFailed", "Enable Disable"),
    device("Barrier", "/CRD_VolumetricRegion/Device_Barrier_V2", "barrier_device", [
        flag("BlockWeaponFire"), flag("BaseVisibleDuringGame", False), choice("EnabledOnPhase", PHASES),
        choice("ZoneShape", "Box|Hollow Box|Cylinder"), *ZONE,
    ], "", "Enable Disable"),
    device("Mutator Zone", "/CRD_VolumetricRegion/Device_MutatorVolume_V2", "mutator_zone_device", [
        flag("AllowWeaponFire", False), choice("EnabledOnPhase", PHASES), *ZONE,
    ], "OnPlayerEnteringZone|OnPlayerExitingZone", "Enable Disable"),
    device("End Game", "/CRD_GameEnd/Device_GameEnd", "end_game_device", [
        choice("WhatToEnd", "End Round|End Game"), text("VictoryCallout"),
    ], "", "Enable Disable Activate"),
]
# fmt: on

VERSE_HOST = device(
    "Verse Device", "/CRD_VerseDevices/VerseDevice", "", [flag("Enabled at Game Start"), flag("VisibleInGame")], "", ""
)

# Verse knows these too, though the simulator has none to place.
UNPLACEABLE_WRAPPERS = {
    "/CRD_HenchmanSpawner": "guard_spawner",
    "/CRD_NPCSpawner": "npc_spawner",
    "/CRD_Mannequin": "character",
    "/CRD_CinematicSequence": "cinematic_sequence",
    CORE[:-1]: "explosive conditional_button teleporter elimination_manager audio_player vfx_spawner volume switch "
    "tracker capture_area class_and_team_selector class_designer round_settings team_settings_and_inventory "
    "damage_volume prop_mover prop_manipulator item_remover map_indicator popup_dialog input_trigger accolades "
    "player_reference player_counter creature_spawner hud_controller lock customizable_light",
}
