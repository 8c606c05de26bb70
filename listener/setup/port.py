"""Moves the listener to the pinned port, with no restart of the editor."""

from __future__ import annotations

import sys
from typing import Any

from listener.common.operation import Args, Editor, Result


def listen_again(args: Args, editor: Editor) -> Result:
    shared: Any = sys.modules["_backlot_listener"]

    def begin() -> None:
        shared.listener = type(editor)(editor.host, editor.memory)

    editor.close_then(begin)
    return {}
