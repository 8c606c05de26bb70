"""The files of a long job: its results, its progress, and the request to stop it."""

from __future__ import annotations

import contextlib
import itertools
import os
import shutil
from collections.abc import Iterator

from listener.common.operation import Args, Failure


def write_failed(error: OSError) -> Failure:
    return Failure(
        "write_failed", str(error), "Choose a folder that you can write to, and close what has the file open."
    )


def make_folder(folder: str) -> None:
    """Before the work, so that a bad path costs no render."""
    try:
        os.makedirs(folder, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError(f"{folder} is read-only.")
    except OSError as error:
        raise write_failed(error) from None


def place_for(path: str, args: Args) -> str:
    """A file may appear during a long job. Then neither it nor the job's result is lost."""
    stem, extension = os.path.splitext(path)
    choices = itertools.chain([path], (f"{stem} ({number}){extension}" for number in itertools.count(2)))
    return next(choice for choice in choices if args.get("overwrite") or not os.path.lexists(choice))


def publish(draft: str, path: str) -> None:
    """Readers see the old file or the new one, never a part."""
    beside = f"{path}.{os.getpid()}.draft"
    try:
        shutil.copyfile(draft, beside)
        os.replace(beside, path)
    except OSError as error:
        with contextlib.suppress(OSError):
            os.remove(beside)
        raise write_failed(error) from None


def refuse_if_stopped(args: Args) -> None:
    """A busy Blender reads no socket, and the server that began the job may have gone. So a stop is a file."""
    if any(os.path.exists(path) for path in args["_job"]["stop"]):
        raise Failure("cancelled", "The job was stopped.", "Send the call again if it is still wanted.")


def tell_progress(args: Args, message: str) -> None:
    with contextlib.suppress(OSError), open(args["_job"]["progress"], "r+", encoding="utf-8") as file:
        file.write(message.ljust(80))


@contextlib.contextmanager
def as_job(args: Args) -> Iterator[None]:
    """The server watches the progress file for as long as it is there."""
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            os.remove(args["_job"]["progress"])
