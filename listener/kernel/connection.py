"""One non-blocking connection: pipelined requests in, responses out in the same order."""

from __future__ import annotations

import socket
from collections import deque
from typing import Protocol

from listener.kernel.wire import MAX_HEAD_BYTES, Head, parse_head, refusal

RECEIVE_BYTES = 65536
# One pass takes no more than this, so that a caller who never pauses cannot hold the frame.
RECEIVES_PER_PASS = 64


class Exchange:
    """A response in the making. It is complete once it owes no more results."""

    def __init__(self, data: bytes) -> None:
        self.parts = [data]
        self.owed = self.total = 0


class Handler(Protocol):
    def refuse(self, head: Head) -> bytes | None: ...
    def answer(self, head: Head, body: bytearray, connection: Connection) -> Exchange: ...


class Connection:
    def __init__(self, peer: socket.socket, handler: Handler) -> None:
        peer.setblocking(False)
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.peer = peer
        self.handler = handler
        self.received = bytearray()
        self.unsent = bytearray()
        self.exchanges: deque[Exchange] = deque()
        self.head: Head | None = None
        self.bytes_to_skip = 0
        self.trusted = False
        self.closing = False
        self.gone = False
        self.watching_writes = False

    def read(self, just_arrived: bool) -> bool:
        """Handles what has arrived. Returns whether more may be waiting."""
        for _ in range(RECEIVES_PER_PASS):
            try:
                data = self.peer.recv(RECEIVE_BYTES)
            except BlockingIOError:
                return False
            except OSError:
                data = b""
            if not data:
                self.gone = True
                return False
            if not self.closing:
                self.received += data
                while self.received and not self.closing and self.take_request():
                    pass
            # Data that has been waiting may have a disconnect behind it, which takes one more read to see.
            if just_arrived and len(data) < RECEIVE_BYTES:
                return False
        return self.trusted

    def take_request(self) -> bool:
        if self.bytes_to_skip:
            skipped = min(self.bytes_to_skip, len(self.received))
            del self.received[:skipped]
            self.bytes_to_skip -= skipped
            return True
        if self.head is None:
            head = self.take_head()
            if head is None:
                return False
            refused = self.handler.refuse(head)
            if refused:
                self.exchanges.append(Exchange(refused))
                self.bytes_to_skip = head.length
                self.closing = head.closes and not head.length
                return True
            self.trusted = True
            self.head = head
        head = self.head
        if len(self.received) < head.length:
            return False
        body = self.received[: head.length]
        del self.received[: head.length]
        self.head = None
        self.closing = head.closes
        self.exchanges.append(self.handler.answer(head, body, self))
        return True

    def take_head(self) -> Head | None:
        end = self.received.find(b"\r\n\r\n", 0, MAX_HEAD_BYTES)
        if end < 0:
            if len(self.received) >= MAX_HEAD_BYTES:
                self.close_with(refusal(431, "The headers exceed 16 KiB."))
            return None
        raw = bytes(self.received[:end])
        del self.received[: end + 4]
        try:
            return parse_head(raw)
        except ValueError as error:
            self.close_with(refusal(400, str(error)))
            return None

    def close_with(self, data: bytes) -> None:
        self.exchanges.append(Exchange(data))
        self.closing = True

    def write(self) -> None:
        while self.exchanges:
            exchange = self.exchanges[0]
            if exchange.owed and exchange.owed == exchange.total:
                break  # The head waits for the first result, which saves waking the caller twice.
            for part in exchange.parts:
                self.unsent += part
            exchange.parts.clear()
            if exchange.owed:
                break
            self.exchanges.popleft()
        try:
            while self.unsent:
                # Windows copies all that it is offered, so a large result goes in slices.
                del self.unsent[: self.peer.send(self.unsent[: 1 << 20])]
        except BlockingIOError:
            # A stranger that asks without reading would otherwise fill the editor's memory.
            self.gone = self.gone or not self.trusted
        except OSError:
            self.gone = True
        if self.closing and not self.unsent and not self.exchanges:
            self.gone = True
