"""Epic's common devices: the name that the editor shows, the class, and the Verse type that refers to it."""

from __future__ import annotations

import unreal

from listener.common.operation import Failure

CORE = "/CreativeCoreDevices/Device_"
DEVICES = {
    "Island Settings": (CORE + "ExperienceSettings_V2_UEFN", "experience_settings_device"),
    "Round Settings": (CORE + "RoundSettings_V2", "round_settings_device"),
    "Class Designer": (CORE + "ClassDesigner_V2", "class_designer_device"),
    "Class Selector": (CORE + "ClassSelector_V2", "class_and_team_selector_device"),
    "Item Spawner": (CORE + "ItemSpawner_V3", "item_spawner_device"),
    "Item Granter": (CORE + "ItemGranter_V2", "item_granter_device"),
    "Timer": (CORE + "Timer_V2", "timer_device"),
    "Score Manager": (CORE + "ScoreManager_V2", "score_manager_device"),
    "Billboard": (CORE + "Billboard_V2", "billboard_device"),
    "Trigger": (CORE + "Trigger_V2", "trigger_device"),
    "Button": (CORE + "Button_V2", "button_device"),
    "HUD Message": (CORE + "HUDMessage_V2", "hud_message_device"),
    "Player Spawner": ("/CRD_PlayerSpawn/BP_Creative_Player_Spawner_Prop", "player_spawner_device"),
    "Mutator Zone": ("/CRD_VolumetricRegion/Device_MutatorVolume_V2", "mutator_zone_device"),
    "Barrier": ("/CRD_VolumetricRegion/Device_Barrier_V2", "barrier_device"),
    "Volume": ("/CRD_Volume/Device_Volume", "volume_device"),
    "End Game": ("/CRD_GameEnd/Device_GameEnd", "end_game_device"),
    "VFX Spawner": ("/CRD_VFX_Spawner/Device_VFXSpawner_V2", "vfx_spawner_device"),
}
VERSE_TYPES = {package.rpartition("/")[2] + "_C": verse_type for package, verse_type in DEVICES.values()}
LEGACY = ("BP_Creative_Trigger_C", "BP_Creative_Button_C")


def class_path(title: str) -> str:
    package = DEVICES[title][0]
    return f"{package}.{package.rpartition('/')[2]}_C"


def is_verse_device(actor: unreal.Actor) -> bool:
    return actor.get_class().get_name() == "VerseDevice_C"


def is_device(actor: unreal.Actor) -> bool:
    """Every prop has the method, but only a device has options."""
    options = getattr(actor, "get_user_option_values", None)
    return is_verse_device(actor) or (options is not None and len(options()) > 0)


def verse_type_of(actor: unreal.Actor) -> str | None:
    return VERSE_TYPES.get(actor.get_class().get_name().replace("_Placed_C", "_C"))


def mismatch(verse_type: str, target: unreal.Actor) -> str | None:
    """Why a field cannot refer to this actor, as far as that can be told. The editor itself takes any actor."""
    own = verse_type_of(target)
    if target.get_class().get_name() in LEGACY:
        return "a legacy device, which Verse cannot refer to"
    if verse_type == "creative_prop":
        return "a device" if is_device(target) else None if isinstance(target, unreal.BuildingProp) else "not a prop"
    if verse_type.endswith("_device") and not is_device(target):
        return "not a device"
    is_known = verse_type in VERSE_TYPES.values()
    if is_known and is_verse_device(target):
        return "a Verse device"
    return f"a {own}" if own and own != verse_type and is_known else None


def refuse_mismatch(verse_type: str, target: unreal.Actor) -> None:
    reason = mismatch(verse_type, target)
    if reason:
        message = f"It takes a {verse_type}, and {target.get_actor_label()} is {reason}."
        raise Failure("wrong_type", message, f"Name a {verse_type}. device_scan lists the devices.")
