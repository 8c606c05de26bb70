"""What a script awaits. Each awaitable yields a list of requests to the server and is sent their answers."""

from __future__ import annotations

import json
from collections.abc import Generator
from typing import Any

Steps = Generator[list[Any], list[Any], Any]
MAX_SLEEP_SECONDS = 10


class ToolError(RuntimeError):
    """A tool call failed. `error` has its code, message, fix and outcome."""

    def __init__(self, tool: str, error: dict[str, Any]) -> None:
        super().__init__(f"{tool}: {error['message']} {error['fix']}")
        self.error = error


class Request:
    def __init__(self, message: dict[str, Any], unawaited: set[Request]) -> None:
        self.message = message
        self.unawaited = unawaited
        unawaited.add(self)

    def __await__(self) -> Steps:
        if self not in self.unawaited:
            raise RuntimeError("This call was already awaited. Call execute_tool again to repeat it.")
        self.unawaited.remove(self)
        [reply] = yield [self.message]
        if reply and not reply["ok"]:
            raise ToolError(self.message["name"], reply["error"])
        return reply

    def __getitem__(self, key: object) -> None:
        raise TypeError("execute_tool(...) needs `await` before its result can be used.")


def tool_message(name: str, json_text: object = "{}") -> dict[str, Any]:
    return {"name": str(name), "args": json_text if isinstance(json_text, str) else json.dumps(json_text)}


def sleep_message(seconds: float) -> dict[str, Any]:
    if not 0 <= seconds <= MAX_SLEEP_SECONDS:
        raise ValueError(f"sleep takes 0 to {MAX_SLEEP_SECONDS} seconds. To wait longer, sleep in a loop.")
    return {"sleep": seconds}


class Gather:
    """Advances its children in step, so that the calls of each round travel together."""

    def __init__(self, *children: Any, return_exceptions: bool = False) -> None:
        is_one_collection = len(children) == 1 and not hasattr(children[0], "__await__")
        self.children = list(children[0] if is_one_collection else children)
        self.return_exceptions = return_exceptions

    def __await__(self) -> Steps:
        results: list[Any] = [None] * len(self.children)
        errors: list[Exception] = []
        running: list[tuple[int, Steps, Any]] = [
            (index, child.__await__(), None) for index, child in enumerate(self.children)
        ]
        while running:
            waiting: list[tuple[int, Steps, list[Any]]] = []
            for index, steps, answers in running:
                try:
                    waiting.append((index, steps, steps.send(answers)))
                except StopIteration as done:
                    results[index] = done.value
                except Exception as error:
                    results[index] = error
                    errors.append(error)
            if errors and not self.return_exceptions:
                raise errors[0]
            if not waiting:
                break
            replies = iter((yield [request for _, _, requests in waiting for request in requests]))
            running = [(index, steps, [next(replies) for _ in requests]) for index, steps, requests in waiting]
        return results
