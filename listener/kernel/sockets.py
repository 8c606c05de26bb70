"""The listening socket and its connections, polled without threads."""

from __future__ import annotations

import selectors
import socket
import sys
import time
from collections.abc import Callable

from listener.kernel.config import PREFERRED_PORTS
from listener.kernel.connection import Connection, Handler

MAX_CONNECTIONS = 128


def bind_exclusively(port: int) -> socket.socket:
    server = socket.socket(socket.AF_INET, socket.SOCK_STREAM)
    # On Windows SO_REUSEADDR would let two editors share the port. Elsewhere it only skips TIME_WAIT.
    option = socket.SO_EXCLUSIVEADDRUSE if sys.platform == "win32" else socket.SO_REUSEADDR
    try:
        server.setsockopt(socket.SOL_SOCKET, option, 1)
        server.bind(("127.0.0.1", port))
        server.listen(MAX_CONNECTIONS)
    except OSError:
        server.close()
        raise
    server.setblocking(False)
    return server


def bind_first_free(pinned: int | None, previous: int | None) -> tuple[socket.socket, str]:
    """Returns the bound socket and why it has that port."""
    span = f"{PREFERRED_PORTS[0]}-{PREFERRED_PORTS[-1]}"
    taken = f"the pinned port {pinned} is taken; " if pinned else ""
    choices = [(pinned, "pinned")] if pinned else []
    choices += [(previous, f"{taken}the port that it had before")] if previous else []
    choices += [(port, f"{taken}the first free port in {span}") for port in PREFERRED_PORTS]
    for port, reason in choices:
        try:
            return bind_exclusively(port), reason
        except OSError:
            continue
    return bind_exclusively(0), f"{taken}{span} are all taken"


class Sockets:
    def __init__(self, server: socket.socket, handler: Handler, on_gone: Callable[[Connection], None]) -> None:
        self.server = server
        self.handler = handler
        self.on_gone = on_gone
        self.connections: list[Connection] = []
        # True while a caller has sent more than was read: a cancel may be hiding behind it.
        self.behind = False
        self.selector = selectors.DefaultSelector()
        self.selector.register(server, selectors.EVENT_READ)

    def poll(self, seconds: float, lingering: bool = False) -> bool:
        """Reads and writes what it can, waiting this long for something to do. Returns whether there was any."""
        events = self.selector.select(seconds)
        self.behind = False
        for key, _ in events:
            if key.data is None:
                self.accept()
            elif not key.data.gone:
                self.serve(key.data, lingering)
        return bool(events)

    def poll_until(self, deadline: float, lingering: bool) -> bool:
        # Selectors round a wait up to whole milliseconds, so the last one is spent polling.
        while (left := deadline - time.perf_counter()) > 0:
            if self.poll(max(0, left - 0.001), lingering):
                return True
        return False

    def accept(self) -> None:
        for _ in range(MAX_CONNECTIONS):
            try:
                connection = Connection(self.server.accept()[0], self.handler)
            except OSError:
                return
            self.connections.append(connection)
            self.selector.register(connection.peer, selectors.EVENT_READ, connection)
            self.serve(connection)
            if len(self.connections) > MAX_CONNECTIONS:
                self.drop(next((other for other in self.connections if not other.trusted), connection))

    def serve(self, connection: Connection, just_arrived: bool = False) -> None:
        self.behind = connection.read(just_arrived) or self.behind
        self.flush(connection)

    def flush(self, connection: Connection) -> None:
        connection.write()
        if connection.gone:
            self.drop(connection)
        elif connection.watching_writes != bool(connection.unsent):
            connection.watching_writes = bool(connection.unsent)
            events = selectors.EVENT_READ | (selectors.EVENT_WRITE if connection.unsent else 0)
            self.selector.modify(connection.peer, events, connection)

    def drop(self, connection: Connection) -> None:
        connection.gone = True
        if connection in self.connections:
            self.connections.remove(connection)
            self.selector.unregister(connection.peer)
            connection.peer.close()
            self.on_gone(connection)

    def close(self) -> None:
        for connection in list(self.connections):
            connection.write()
            self.drop(connection)
        self.selector.close()
        self.server.close()
