"""Who may ask, and what they may ask for."""

from __future__ import annotations

import hmac
import json
import re
from collections.abc import Callable

from listener.kernel.calls import Call, Calls
from listener.kernel.config import PROTOCOL, read_token
from listener.kernel.connection import Connection, Exchange
from listener.kernel.modules import Modules
from listener.kernel.wire import MAX_BODY_BYTES, STREAM_END, STREAM_HEAD, Head, refusal, response

is_loopback_host = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?", re.IGNORECASE).fullmatch


class Routes:
    def __init__(self, port: int, calls: Calls, modules: Modules, describe: Callable[[], object]) -> None:
        self.port = port
        self.calls = calls
        self.modules = modules
        self.describe = describe
        self.token = read_token()

    def refresh_token(self) -> None:
        try:
            self.token = read_token()
        except (OSError, ValueError):
            return  # The file is being replaced or is damaged. The last good token still guards the door.

    def refuse(self, head: Head) -> bytes | None:
        headers = head.headers
        if "origin" in headers:
            return refusal(403, "Requests from web pages are refused.")
        if not is_loopback_host(headers.get("host", "")):
            return refusal(403, "The Host header must be 127.0.0.1 or localhost.")
        if not hmac.compare_digest(headers.get("x-mcp-token", "").encode("latin-1"), self.token):
            return refusal(401, "X-MCP-Token is missing or wrong.", self.proof_header(headers.get("x-mcp-nonce")))
        if head.length > MAX_BODY_BYTES:
            return refusal(413, "The request exceeds 32 MiB.")
        return None

    def proof_header(self, nonce: str | None) -> str:
        if not nonce:
            return ""
        self.refresh_token()
        # With the port in it, a stranger on another port cannot pass this proof off as its own.
        proof = hmac.new(self.token, f"{nonce}:{self.port}".encode(), "sha256").hexdigest()
        return f"X-MCP-Proof: {proof}\r\n"

    def answer(self, head: Head, body: bytearray, connection: Connection) -> Exchange:
        route = (head.method, head.path)
        if route == ("POST", "/calls"):
            try:
                return self.accept_calls(body, connection)
            except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
                return Exchange(refusal(400, f"The body is not a valid list of calls: {error!r}"[:300]))
        if route == ("GET", "/health"):
            health = {"ok": True, "service": "uefn-mcp-bridge", "protocol": PROTOCOL, "port": self.port}
            return Exchange(response(200, {**health, "count": len(self.modules.operations)}))
        if route == ("GET", "/record"):
            return Exchange(response(200, self.describe()))
        return Exchange(refusal(404, "The routes are GET /health, GET /record and POST /calls."))

    def accept_calls(self, body: bytearray, connection: Connection) -> Exchange:
        message = json.loads(body.decode())
        exchange = Exchange(STREAM_HEAD)
        calls = [Call(fields, connection, exchange) for fields in message.get("calls", ())]
        self.modules.sources.update(message.get("modules", ()))
        for call_id in message.get("delivered", ()):
            self.calls.results.mark_delivered(call_id)
        if message.get("cancel"):
            self.calls.cancel(set(message["cancel"]))
        self.calls.queue.extend(calls)
        exchange.owed = exchange.total = len(calls)
        if not calls:
            exchange.parts.append(STREAM_END)
        return exchange
