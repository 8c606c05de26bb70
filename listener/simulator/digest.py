"""A small digest of the Verse API, made from the device catalog."""

from __future__ import annotations

from collections.abc import Iterator

from unreal._device_catalog import DEVICES

HEAD = """\
# A digest written by the Backlot simulator. It describes the simulated devices, not Fortnite's.

Devices<public> := module:
    # Derive from this to make a device that can be placed in a level.
    creative_device<native><public> := class<concrete>:
        # Runs when the game starts.
        OnBegin<public>()<suspends>:void = external {}

    # What all of the built-in devices derive from.
    creative_device_base<native><public> := class<abstract>:
        # Where the device stands.
        GetTransform<public>()<transacts>:transform = external {}

    # A prop in the level, which Verse can show and hide.
    creative_prop<native><public> := class<concrete><final>:
        # Makes the prop visible and solid.
        Show<public>():void = external {}

        # Makes the prop invisible, and lets players pass through it.
        Hide<public>():void = external {}
"""
# Verse does not call an event what the Details panel does.
VERSE_EVENTS = {"OnInteract": "InteractedWithEvent", "On Player Spawned": "SpawnedEvent"}


def digest_lines() -> Iterator[str]:
    yield HEAD
    for kind in DEVICES:
        if not kind.wrapper:
            continue
        yield f"    # Controls a placed {kind.title} device."
        yield f"    {kind.wrapper}<public> := class<concrete><final>(creative_device_base):"
        for event in kind.events:
            name = VERSE_EVENTS.get(event, event.removeprefix("On") + "Event")
            yield f"        # Signalled with the device's {event} event."
            yield f"        {name}<public>:listenable(agent) = external {{}}\n"
        for function in kind.functions:
            yield f"        # Runs the device's {function} function."
            yield f"        {function}<public>():void = external {{}}\n"
