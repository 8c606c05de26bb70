"""What the kernel needs from the editor that it runs in."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol


class Host(Protocol):
    kind: str
    version: str
    executable: str
    headless: bool
    # False where the editor has no frames, so that the listener must run the loop itself.
    has_ticks: bool

    def project(self) -> str | None: ...
    def log(self, message: str) -> None: ...
    def subscribe(self, tick: Callable[[], bool]) -> Callable[[], None]:
        """Calls `tick` on every frame until the returned function is called. `tick` says if calls came lately."""
        ...
