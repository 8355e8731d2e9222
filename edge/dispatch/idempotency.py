"""Make a retry wait for the attempt that is still in flight in this process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .request import RequestState


class InFlightRequests:
    def __init__(self) -> None:
        self._finished_events: dict[str | None, asyncio.Event] = {}

    @asynccontextmanager
    async def track_request(self, state: RequestState) -> AsyncIterator[None]:
        """Only a possible retry waits. Identical requests that are not marked as retries run concurrently."""
        key = state.turn.retry_key or state.request.body_digest
        while state.request.may_be_retry and key in self._finished_events:
            await self._finished_events[key].wait()
        self._finished_events[key] = finished = asyncio.Event()
        try:
            yield
        finally:
            finished.set()
            if self._finished_events.get(key) is finished:
                del self._finished_events[key]
