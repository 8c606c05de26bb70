"""The Verse workflow server, through which a code editor asks for builds."""

from __future__ import annotations

import contextlib
import json
import os
import re
import select
import socket
from typing import Any

from unreal._engine import engine
from unreal._log import editor_log
from unreal._session import ToolError, session
from unreal._verse_build import error_line, verse_build

NOTIFICATION, REQUEST, RESPONSE = range(3)
SUCCESS, ERRORS, BUILDING = 0, 2, 3
LOG_ERROR = 1
BUILD_SECONDS = 0.15
HEADER = re.compile(rb"Content-Length: (\d+)\r\n\r\n")


def listen() -> socket.socket:
    wanted = os.environ.get("BACKLOT_VERSE_PORT") or "0"
    try:
        return socket.create_server(("127.0.0.1", int(wanted)))
    except (OSError, ValueError, OverflowError) as error:
        editor_log.write(f"LogVerseMessageServer: Warning: Cannot use port {wanted}: {error}")
        return socket.create_server(("127.0.0.1", 0))


class WorkflowServer:
    def __init__(self) -> None:
        self.socket = listen()
        self.socket.setblocking(False)
        self.port: int = self.socket.getsockname()[1]
        self.client: socket.socket | None = None
        self.received, self.unsent = b"", b""
        self.sequence = 0
        self.announced_can_push: bool | None = None
        address = f"IP: 127.0.0.1:{self.port}, Port: {self.port}!"
        editor_log.write(
            f"LogVerseMessageServer: Display: Verse message server is ready for client connections on {address}"
        )

    def poll(self) -> None:
        try:
            if select.select([self.socket], [], [], 0)[0]:
                self.welcome(self.socket.accept()[0])
            if self.client:
                self.exchange(self.client)
        except (OSError, ValueError, KeyError, TypeError):
            self.hang_up()

    def welcome(self, client: socket.socket) -> None:
        """There is one client at a time, and the newest wins."""
        self.hang_up()
        self.client = client
        client.setblocking(False)
        self.announce_build()

    def hang_up(self) -> None:
        if self.client:
            self.client.close()
        self.client, self.received, self.unsent, self.announced_can_push = None, b"", b"", None

    def exchange(self, client: socket.socket) -> None:
        can_push = session.status == "Connected"
        if can_push != self.announced_can_push:
            self.announced_can_push = can_push
            self.notify("canPushVerseChanges", can_push)
        with contextlib.suppress(BlockingIOError):
            data = client.recv(65536)
            if not data:
                raise ConnectionResetError
            self.received += data
        while (header := HEADER.match(self.received)) and len(self.received) >= header.end() + int(header[1]):
            end = header.end() + int(header[1])
            message, self.received = json.loads(self.received[header.end() : end]), self.received[end:]
            if message["type"] == REQUEST:
                self.handle(client, message)
        if self.unsent:
            with contextlib.suppress(BlockingIOError):
                self.unsent = self.unsent[client.send(self.unsent) :]

    def handle(self, client: socket.socket, request: dict[str, Any]) -> None:
        head = {"seq": request["seq"], "type": RESPONSE, "command": request["command"]}

        def respond(**outcome: Any) -> None:
            # The work goes on when its client is displaced, but nobody hears the answer.
            if self.client is client:
                self.send({**head, **outcome})

        def pushed(outcome: str) -> None:
            respond(**{"result": "Changes pushed."} if outcome == "Completed" else {"error": "The push failed."})

        if request["command"] == "compileProject":
            self.notify("updateBuildState", BUILDING)
            engine.later(BUILD_SECONDS, lambda: respond(result=self.build()))
        elif request["command"] == "pushChanges":
            try:
                session.push_changes().on_done = pushed
            except ToolError as error:
                respond(error=str(error))
        else:
            respond(error=f"Unknown command {request['command']}")

    def build(self) -> dict[str, Any]:
        errors = [error_line(problem) for problem in verse_build.run()]
        for error in errors:
            self.notify("logMessage", {"type": LOG_ERROR, "message": error})
        self.announce_build()
        return {"message": "\n".join(errors) or "Build complete.", "numWarnings": 0, "numErrors": len(errors)}

    def announce_build(self) -> None:
        self.notify("updateBuildState", ERRORS if verse_build.problems else SUCCESS)

    def notify(self, command: str, params: object) -> None:
        self.sequence += 1
        self.send({"seq": self.sequence, "type": NOTIFICATION, "command": command, "params": params})

    def send(self, message: dict[str, Any]) -> None:
        body = json.dumps(message, ensure_ascii=False).encode()
        self.unsent += b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
