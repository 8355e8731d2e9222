"""Close connections whose clients stall, and keep file descriptors available. uvicorn has only a keep-alive timeout."""

import asyncio
import sys
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEADER_TIMEOUT_SECONDS = 10.0
BODY_TIMEOUT_SECONDS = 30.0
# Body data extends the deadline at this rate, so a client cannot hold a connection by sending single bytes.
MIN_BODY_BYTES_PER_SECOND = 500
# For a client that stops reading its response, or disappears from the network.
SEND_TIMEOUT_SECONDS = 60
MAX_DESCRIPTORS = 65536


def raise_descriptor_limit() -> int:
    """Raise the soft limit on open files towards the hard limit, and return it."""
    if sys.platform == "win32":
        return MAX_DESCRIPTORS
    import resource

    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft_limit == resource.RLIM_INFINITY:
        return MAX_DESCRIPTORS
    target = MAX_DESCRIPTORS if hard_limit == resource.RLIM_INFINITY else min(hard_limit, MAX_DESCRIPTORS)
    with suppress(OSError, ValueError):  # macOS has a lower limit than it reports
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, target), hard_limit))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def create_protocol_class(descriptor_limit: int) -> type[HttpToolsProtocol]:
    """Half of the descriptors are reserved for the database, scripts and outgoing connections."""
    return type("LimitedHttpProtocol", (_TimeoutProtocol,), {"max_connections": descriptor_limit // 2})


class _TimeoutProtocol(HttpToolsProtocol):
    max_connections: int

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._read_deadline = self.loop.time() + HEADER_TIMEOUT_SECONDS
        self._read_timer: asyncio.TimerHandle = self.loop.call_later(HEADER_TIMEOUT_SECONDS, self._check_deadline)
        if len(self.connections) > self.max_connections:
            self._evict_connection()

    def connection_lost(self, exc: Exception | None) -> None:
        self._read_timer.cancel()
        super().connection_lost(exc)

    def on_headers_complete(self) -> None:
        self._read_deadline = self.loop.time() + BODY_TIMEOUT_SECONDS
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        extended_deadline = self._read_deadline + len(body) / MIN_BODY_BYTES_PER_SECOND
        self._read_deadline = min(extended_deadline, self.loop.time() + BODY_TIMEOUT_SECONDS)
        super().on_body(body)

    def on_response_complete(self) -> None:
        self._read_deadline = self.loop.time() + HEADER_TIMEOUT_SECONDS
        super().on_response_complete()

    def _is_waiting_for_client(self) -> bool:
        """False while the server handles a complete request, has paused reading, or has unsent output."""
        if self.flow.read_paused or self.transport.is_closing() or self.transport.get_write_buffer_size():
            return False
        return self.cycle is None or self.cycle.response_complete or self.cycle.more_body

    def _check_deadline(self) -> None:
        now = self.loop.time()
        if not self._is_waiting_for_client():
            self._read_deadline = max(self._read_deadline, now + BODY_TIMEOUT_SECONDS)
        if now >= self._read_deadline:
            self.transport.close()
        else:  # the deadline can move earlier, to the header timeout
            delay = min(self._read_deadline - now, HEADER_TIMEOUT_SECONDS)
            self._read_timer = self.loop.call_later(delay, self._check_deadline)

    def _evict_connection(self) -> None:
        """Close the waiting connection that is nearest to its deadline."""
        candidates = [
            connection
            for connection in self.connections
            if isinstance(connection, _TimeoutProtocol)
            and connection is not self
            and connection._is_waiting_for_client()
        ]
        if candidates:
            min(candidates, key=lambda connection: connection._read_deadline).transport.close()
