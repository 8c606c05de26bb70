"""Starts Backlot's listener with Blender, and shows its state in the 3D Viewport's sidebar."""

from __future__ import annotations

import os
import sys
import time
from typing import Any

import bpy

bl_info = {
    "name": "Backlot",
    "description": "Lets AI agents work in Blender through Backlot, on this computer only",
    "author": "Backlot",
    "version": (1, 0, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Backlot",
    "category": "System",
}

# Set when it is installed. The listener is read from there, so an upgrade of Backlot needs no new add-on.
STATE_FOLDER = "~/.backlot"
REDRAW_SECONDS = 1.0

state: dict[str, Any] = {"error": None, "shown": None, "started_here": False}


def running_listener() -> Any:
    listener = getattr(sys.modules.get("_backlot_listener"), "listener", None)
    return None if listener is None or listener.closed else listener


def start() -> None:
    if running_listener():
        return
    folder = os.path.expanduser(STATE_FOLDER)
    os.environ.setdefault("BACKLOT_HOME", folder)
    os.environ["BACKLOT_AUTOSTART"] = "1"
    try:
        with open(os.path.join(folder, "uefn_listener.py"), encoding="utf-8") as file:
            exec(compile(file.read(), "uefn_listener", "exec"), {})
        state.update(error=None, started_here=True)
    except FileNotFoundError:
        state["error"] = "Open Backlot, then press Start."
    except Exception as error:
        state["error"] = str(error)


def stop() -> None:
    listener = running_listener()
    if listener:
        listener.close_then(listener.record.remove)
    state["started_here"] = False


def status_lines() -> list[tuple[str, str]]:
    listener = running_listener()
    if not listener:
        return [("Not listening", "UNLINKED"), *([(state["error"], "ERROR")] if state["error"] else [])]
    idle = time.perf_counter() - listener.last_served
    ago = "just now" if idle < 60 else f"{idle // 60:.0f} min ago"
    return [
        (f"Listening on port {listener.port}", "LINKED"),
        (f"Connections: {len(listener.sockets.connections)}", "BLANK1"),
        (f"Last contact: {ago if listener.last_served else 'none yet'}", "BLANK1"),
    ]


def redraw_if_changed() -> float:
    lines = status_lines()
    if lines != state["shown"]:
        state["shown"] = lines
        areas = [area for window in bpy.context.window_manager.windows for area in window.screen.areas]
        for region in (region for area in areas if area.type == "VIEW_3D" for region in area.regions):
            if region.type == "UI":
                region.tag_redraw()
    return REDRAW_SECONDS


class BACKLOT_OT_toggle(bpy.types.Operator):
    bl_idname = "backlot.toggle"
    bl_label = "Start or Stop Backlot"
    bl_description = "Start or stop listening for Backlot's agents"

    def execute(self, _context: Any) -> set[str]:
        if running_listener():
            stop()
        else:
            start()
        return {"FINISHED"}


class BACKLOT_PT_status(bpy.types.Panel):
    bl_label = "Backlot"
    bl_category = "Backlot"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def draw(self, _context: Any) -> None:
        column = self.layout.column(align=True)
        for text, icon in status_lines():
            column.label(text=text, icon=icon, translate=False)
        text, icon = ("Stop", "PAUSE") if running_listener() else ("Start", "PLAY")
        self.layout.operator(BACKLOT_OT_toggle.bl_idname, text=text, icon=icon)


CLASSES = (BACKLOT_OT_toggle, BACKLOT_PT_status)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    # With no window the listener runs a loop of its own, and a command-line render would never end.
    if not bpy.app.background:
        # Later, since Blender has no scene yet, and a listener from the command line comes first.
        bpy.app.timers.register(start, first_interval=0.1, persistent=True)
        bpy.app.timers.register(redraw_if_changed, first_interval=REDRAW_SECONDS, persistent=True)


def unregister() -> None:
    for timer in (start, redraw_if_changed):
        if bpy.app.timers.is_registered(timer):
            bpy.app.timers.unregister(timer)
    listener = running_listener()
    # A call that loads the factory settings switches every add-on off, and must not cut off its own agent.
    if listener and state["started_here"] and not listener.ticking:
        stop()
    for kind in CLASSES:
        bpy.utils.unregister_class(kind)
