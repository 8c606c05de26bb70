"""The editor's log file."""

from __future__ import annotations

from datetime import datetime, timezone
from pathlib import Path
from typing import TextIO

from unreal._engine import engine


class EditorLog:
    def __init__(self) -> None:
        self.file: TextIO | None = None

    def start(self, path: Path) -> None:
        """Each run replaces the last one's log."""
        path.parent.mkdir(parents=True, exist_ok=True)
        self.file = path.open("w", encoding="utf-8-sig", errors="replace", newline="\r\n", buffering=1)
        self.file.write(f"Log file open, {datetime.now():%m/%d/%y %H:%M:%S}\n")

    def write(self, line: str) -> None:
        now = datetime.now(timezone.utc)
        if self.file:
            self.file.write(
                f"[{now:%Y.%m.%d-%H.%M.%S}:{now.microsecond // 1000:03d}][{engine.frame % 1000:3d}]{line}\n"
            )


editor_log = EditorLog()
