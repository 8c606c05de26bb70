"""The least that any listener must do: no token, no replay, no log. It polls from the tick and lingers."""

from __future__ import annotations

import json
import os
import select
import socket
import sys
import time
from typing import Any

server = socket.create_server(("127.0.0.1", int(os.environ["FLOOR_PORT"])))
buffers: dict[socket.socket, bytes] = {}
scope: dict[str, Any] = {}


def answer(request: dict[str, Any]) -> bytes:
    if "code" in request:
        exec(request["code"], scope)
    value = scope["_result"] if "code" in request else scope["read"]()
    return json.dumps({"id": request["id"], "value": value}).encode() + b"\n"


def tick(budget: float, wait: float = 0) -> None:
    end = time.perf_counter() + budget
    while time.perf_counter() < end and (ready := select.select([server, *buffers], [], [], wait)[0]):
        wait = max(0, min(0.004, end - time.perf_counter()))
        for peer in ready:
            if peer is server:
                peer = server.accept()[0]
                peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                buffers[peer] = b""
            elif data := peer.recv(1 << 20):
                *lines, buffers[peer] = (buffers[peer] + data).split(b"\n")
                peer.sendall(b"".join(answer(json.loads(line)) for line in lines))
            else:
                del buffers[peer]


if "bpy" in sys.modules:
    import bpy

    def read_objects() -> object:
        return [(o.name, o.type, tuple(o.location)) for o in bpy.context.scene.objects if "Cube" in o.name]

    scope.update(bpy=bpy, read=read_objects)
    while bpy.app.background:
        tick(1, 1)
    bpy.app.timers.register(lambda: tick(0.008) or 0.001, persistent=True)
else:
    import unreal

    def read_actors() -> object:
        actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors()
        return [(a.get_path_name(), a.get_actor_location().x) for a in actors if "Ground" in a.get_actor_label()]

    scope.update(unreal=unreal, read=read_actors)
    unreal.register_slate_post_tick_callback(lambda seconds: tick(0.1 if seconds > 0.05 else 0.008))
