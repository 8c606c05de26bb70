"""Starts the listener in whichever editor this is, replacing an earlier copy."""

from __future__ import annotations

import atexit
import json
import os
import secrets
import sys
import types
from typing import Any

from listener.kernel.blender_host import BlenderHost
from listener.kernel.config import PROTOCOL
from listener.kernel.host import Host
from listener.kernel.listener import Listener, Memory
from listener.kernel.unreal_host import UnrealHost

IDLE_WAIT_SECONDS = 0.5


def find_host() -> Host | None:
    if "bpy" in sys.modules and "unreal" not in sys.modules:
        return BlenderHost()
    try:
        host = UnrealHost()
    except ImportError:
        raise SystemExit("Run this file inside UEFN, Unreal Engine or Blender.") from None
    return None if host.is_commandlet else host


def new_memory(host: Host) -> Memory:
    # Taken out of the environment, so that a program the editor starts does not claim to be it.
    launch = json.loads(os.environ.pop("BACKLOT_LAUNCH", "null"))
    return Memory(launch["id"] if launch else f"{host.kind}-{secrets.token_hex(3)}", launch)


def start_listener() -> None:
    host = find_host()
    if host is None:
        return
    # The one name that every copy in this process shares, whatever its version.
    shared: Any = sys.modules.setdefault("_backlot_listener", types.ModuleType("_backlot_listener"))
    previous = getattr(shared, "listener", None)
    memory = previous.memory if getattr(shared, "protocol", None) == PROTOCOL and previous else new_memory(host)

    def begin() -> None:
        shared.listener = Listener(host, memory)
        shared.protocol = PROTOCOL

    if previous is None or previous.closed:
        begin()
    else:
        previous.close_then(begin)
    if previous is None:
        atexit.register(lambda: shared.listener.record.remove())
        while not host.has_ticks and not shared.listener.closed:
            shared.listener.tick(IDLE_WAIT_SECONDS)
