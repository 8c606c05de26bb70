"""An exception from a script, as the agent sees it. Both kinds of script use this."""

from __future__ import annotations

import traceback
from typing import Any

FILENAME = "<script>"


def script_failure(error: BaseException, output: str) -> dict[str, Any]:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILENAME]
    text = "".join([*traceback.format_list(frames[-12:]), *traceback.format_exception_only(type(error), error)])
    return {
        "code": "python_error",
        "message": f"{type(error).__name__}: {error}"[:1000],
        "type": type(error).__name__,
        "line": frames[-1].lineno if frames else getattr(error, "lineno", None),
        "traceback": text[:4000],
        "stdout": output,
    }
