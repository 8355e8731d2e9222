"""Forward a chat request upstream, and record the answer while relaying it."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import TYPE_CHECKING, Any

from ...cloud.accumulator import CompletionAccumulator
from ...cloud.errors import UpstreamError
from ...cloud.response import UpstreamResponse
from ...dispatch.request import DispatchResult, RequestContext
from ...dispatch.sessions import SessionService
from ...domain.run import Run, get_utc_now
from ...learning.service import LearningService
from .request import ChatRequest
from .upstream_request import UpstreamRequestBuilder

if TYPE_CHECKING:
    from ...cloud.client import UpstreamClient

# Returns when the client has closed its connection.
DisconnectWaiter = Callable[[], Awaitable[None]]


class ClientDisconnectedError(Exception):
    """The client closed its connection before the upstream response arrived."""


class Forwarder:
    def __init__(
        self,
        upstream: "UpstreamClient",
        request_builder: UpstreamRequestBuilder,
        sessions: SessionService,
        learning: LearningService,
    ) -> None:
        self._upstream = upstream
        self._request_builder = request_builder
        self._sessions = sessions
        self._learning = learning

    async def forward_request(
        self, chat: ChatRequest, request: RequestContext, result: DispatchResult, wait_for_disconnect: DisconnectWaiter
    ) -> UpstreamResponse:
        body = await self._request_builder.build_body(chat, request, result.run)
        model = self._upstream.upstream.model
        call = {"kind": "upstream_proxy", "model": model, "request_timestamp": get_utc_now().isoformat()}
        response = None
        try:
            response = await self._complete_while_connected(body, wait_for_disconnect)
        except (UpstreamError, ClientDisconnectedError) as error:
            call["error"] = str(error)
            raise
        else:
            if isinstance(response.body, bytes):
                accumulator = CompletionAccumulator()
                accumulator.feed(response.body)
                self._record_answer(result.run, accumulator)
            else:
                call["first_chunk_timestamp"] = get_utc_now().isoformat()
                response.body = self._record_stream(response.body, call, result)
            return response
        finally:
            call["response_timestamp"] = get_utc_now().isoformat()
            self._sessions.record_upstream_call(result.turn, call, is_answered=response is not None)

    async def _complete_while_connected(
        self, body: dict[str, Any], wait_for_disconnect: DisconnectWaiter
    ) -> UpstreamResponse:
        """Cancelling the completion closes the upstream connection, which stops the provider's generation."""
        completion = asyncio.ensure_future(self._upstream.complete(body, is_forwarded=True))
        disconnect = asyncio.ensure_future(wait_for_disconnect())
        try:
            await asyncio.wait([completion, disconnect], return_when=asyncio.FIRST_COMPLETED)
            if completion.done():
                return completion.result()
            raise ClientDisconnectedError("the client disconnected")
        finally:
            completion.cancel()
            disconnect.cancel()

    async def _record_stream(
        self, events: AsyncGenerator[bytes, None], call: dict[str, str], result: DispatchResult
    ) -> AsyncGenerator[bytes, None]:
        accumulator = CompletionAccumulator()
        try:
            async with aclosing(events):
                async for data in events:
                    accumulator.feed(data)
                    yield data
        finally:
            # Also when the client closes the connection as soon as it has read the last event.
            self._record_answer(result.run, accumulator)
            call["stream_end_timestamp"] = get_utc_now().isoformat()
            self._sessions.save_turn(result.turn)

    def _record_answer(self, run: Run, accumulator: CompletionAccumulator) -> None:
        if content := accumulator.content:
            self._sessions.record_upstream_answer(content)
        self._learning.handle_upstream_calls(run, accumulator.get_calls())
