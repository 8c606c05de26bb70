"""A unit of writing: it succeeds whole, or puts back what it changed."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from typing import Any

from listener.common.operation import Args, Editor, Failure, Result


class WouldChange(BaseException):
    """Ends a dry run at the point where the checks are over."""


class Step:
    def __init__(self, editor: Editor, dry: bool = False) -> None:
        self.editor = editor
        self.dry = dry
        self.changes: list[dict[str, Any]] = []
        self.restores: list[tuple[str, Callable[[], object] | None]] = []
        # Changes that no record is known to cover.
        self.unrecorded: list[str] = []
        # Work to do when the current call has succeeded, by name. In a batch, that is before the next call.
        self.at_call_end: dict[str, Any] = {}

    def on_failure(self, what: str, restore: Callable[[], object] | None, recorded: bool = False) -> None:
        """Call before each change. `what` names it, and `restore` is None if only the editor's undo can put it back.

        `recorded` promises a record from which a revert can put back all of it.
        """
        if self.dry:
            raise WouldChange
        if not recorded:
            self.unrecorded.append(what)
        self.restores.append((what, restore))

    def record(
        self, target: str, name: str, before: object, after: object, label: str | None = None, **how: object
    ) -> None:
        """`label` is what a person calls the target, where that is not its id. `how` is what a revert needs."""
        change = {"target": target, "property": name, "before": before, "after": after, **how}
        self.changes.append({**change, "label": label} if label else change)

    def call(self, work: Write, args: Args) -> Result:
        result = work(args, self)
        while self.at_call_end:
            self.at_call_end.popitem()[1]()
        return result

    def run(self, work: Write, args: Args) -> Result:
        try:
            result = self.call(work, args)
        except BaseException as error:
            raise self.roll_back(error) from error
        return {**result, "_changes": self.changes}

    def roll_back(self, error: BaseException) -> Failure:
        failure = as_failure(error)
        left = [what for what, restore in reversed(self.restores) if not succeeds(restore)]
        if left:
            failure.backlot_error.update(outcome="partial", left=left[:50])
        elif self.restores:
            failure.backlot_error["outcome"] = "rolled_back"
        return failure


Write = Callable[[Args, Step], Result]


def succeeds(restore: Callable[[], object] | None) -> bool:
    if restore is None:
        return False
    try:
        restore()
    except Exception:
        return False
    return True


def as_failure(error: BaseException) -> Failure:
    if isinstance(error, Failure):
        return error
    return Failure(
        "editor_error",
        f"{type(error).__name__}: {error}"[:1000],
        "If the arguments are right, report this traceback.",
        traceback=traceback.format_exc(limit=-6),
    )


def note_undo(failure: Failure, obstacle: str | None, beyond_reach: str) -> None:
    """Records what came of using the editor's undo on a partly done call."""
    error = failure.backlot_error
    if obstacle:
        error["undo"] = f"What ran before the error was not undone, because {obstacle}. Check what it changed."
    else:
        error.pop("left", None)
        error.update(outcome="rolled_back", undo=f"Undone with the editor's undo, which does not reach {beyond_reach}.")
