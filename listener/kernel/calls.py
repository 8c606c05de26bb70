"""The queue of calls, and the rules for running one."""

from __future__ import annotations

import time
import traceback
from collections import deque
from collections.abc import Callable
from typing import Any

from listener.kernel.connection import Connection, Exchange
from listener.kernel.results import Kept, Results
from listener.kernel.wire import STREAM_END, encode_json, quote, stream_chunk

MAX_RESULT_BYTES = 64 * 1024 * 1024


def error_body(code: str, message: str, fix: str, outcome: str = "not_run", **details: object) -> bytes:
    return b'"error":' + encode_json({"code": code, "message": message, "fix": fix, "outcome": outcome, **details})


CANCELLED = error_body("cancelled", "The call was cancelled before it started.", "Send it again if it is wanted.")
EXPIRED = error_body("expired", "The call's time ran out before the editor could start it.", "Send it again.")
CLOSING = error_body("editor_closing", "The listener closed before the call started.", "Check status, then resend.")
NOT_KEPT = error_body("result_not_kept", "The editor has no result for that request.", "Read the scene.", "unknown")


class Call:
    def __init__(self, fields: dict[str, Any], connection: Connection, exchange: Exchange) -> None:
        self.id = str(fields["id"])
        self.deadline = float(fields["deadline"])
        self.fields = fields
        self.connection = connection
        self.exchange = exchange
        self.cancelled = False

    def answer(self, body: bytes, replayed: str | None = None) -> None:
        mark = b'"replayed":%b,' % encode_json(replayed) if replayed else b""
        self.exchange.parts.append(stream_chunk(b'{"id":%b,%b%b}' % (quote(self.id).encode(), mark, body)))
        self.exchange.owed -= 1
        if not self.exchange.owed:
            self.exchange.parts.append(STREAM_END)


class Calls:
    def __init__(self, results: Results, invoke: Callable[[dict[str, Any]], object]) -> None:
        self.results = results
        self.invoke = invoke
        self.queue: deque[Call] = deque()

    def cancel(self, call_ids: set[str]) -> None:
        for call in self.queue:
            call.cancelled = call.cancelled or call.id in call_ids
        for call_id in call_ids:
            self.results.mark_undelivered(call_id)

    def run_next(self) -> Connection:
        """Answers the oldest call, and returns the connection that now has something to send."""
        call = self.queue.popleft()
        fields = call.fields
        key = fields.get("key")
        earlier = fields.get("recall") or (key and self.results.find_undelivered(key))
        kept = self.results.find(call.id)
        if kept is not None:
            call.answer(kept.body, call.id)
            return call.connection
        if call.cancelled or call.connection.gone:
            body, key, earlier = CANCELLED, None, None
        elif time.time() * 1000 >= call.deadline:
            body, key, earlier = EXPIRED, None, None
        elif earlier:
            kept = self.results.find(earlier)
            body, key = kept.body if kept else NOT_KEPT, None
            # When its own agent asks, the debt passes to this call, whose answer may be lost too.
            if kept and kept.agent == fields.get("agent") and earlier in self.results.owed:
                key = kept.key
                self.results.mark_delivered(earlier)
        else:
            body = self.execute(fields)
        # A held call did nothing, and comes again under the same id.
        if fields.get("keep") and not body.startswith(b'"error":{"code":"held"'):
            self.results.keep(call.id, Kept(body, key, fields.get("agent"), call.connection))
        call.answer(body, earlier)
        return call.connection

    def execute(self, fields: dict[str, Any]) -> bytes:
        try:
            value = encode_json(self.invoke(fields))
        except BaseException as error:  # SystemExit too: no call may end the editor.
            # Operations explain their own failures through this attribute.
            explained = getattr(error, "backlot_error", None)
            if explained:
                return b'"error":' + encode_json(explained)
            return error_body(
                "editor_error",
                f"{type(error).__name__}: {error}"[:1000],
                "Check the scene before trying again. If the arguments are right, report this traceback.",
                "unknown",
                traceback=traceback.format_exc(limit=-6),
            )
        if len(value) > MAX_RESULT_BYTES:
            note = f"The call ran, but its result of {len(value) >> 20} MiB exceeds 64 MiB. Ask for less at a time."
            value = encode_json({"result_dropped": note})
        return b'"value":' + value

    def refuse_all(self) -> None:
        while self.queue:
            self.queue.popleft().answer(CLOSING)
