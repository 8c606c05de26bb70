"""A unit of writing: it succeeds whole, or puts back what it changed."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from typing import Any

from listener.common.operation import Args, Editor, Failure, Result


class Step:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.changes: list[dict[str, Any]] = []
        self.restores: list[tuple[str, Callable[[], object]]] = []
        self.finishers: list[Callable[[], object]] = []

    def on_failure(self, what: str, restore: Callable[[], object]) -> None:
        """Register before changing. `what` names the change, should it prove impossible to put back."""
        self.restores.append((what, restore))

    def on_success(self, finish: Callable[[], object]) -> None:
        """For the part of a change that cannot be put back."""
        self.finishers.append(finish)

    def record(self, target: str, name: str, before: object, after: object, label: str | None = None) -> None:
        """`label` is what a person calls the target, where that is not its id."""
        change = {"target": target, "property": name, "before": before, "after": after}
        self.changes.append({**change, "label": label} if label else change)

    def run(self, work: Write, args: Args) -> Result:
        try:
            result = work(args, self)
        except BaseException as error:
            raise self.roll_back(error) from error
        for finish in self.finishers:
            finish()
        result["_changes"] = self.changes
        return result

    def roll_back(self, error: BaseException) -> Failure:
        failure = as_failure(error)
        left: list[str] = []
        for what, restore in reversed(self.restores):
            try:
                restore()
            except Exception:
                left.append(what)
        if left:
            failure.backlot_error.update(outcome="partial", left=left[:50])
        elif self.restores:
            failure.backlot_error["outcome"] = "rolled_back"
        return failure


Write = Callable[[Args, Step], Result]


def as_failure(error: BaseException) -> Failure:
    if isinstance(error, Failure):
        return error
    return Failure(
        "editor_error",
        f"{type(error).__name__}: {error}"[:1000],
        "If the arguments are right, report this traceback.",
        traceback=traceback.format_exc(limit=-6),
    )
