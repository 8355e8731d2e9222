"""OpenAI's endpoints: chat completions, responses and models."""

import json
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from functools import partial
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import BaseModel, ConfigDict

from ....router.errors import RequestError
from ...cloud.errors import UpstreamError, UpstreamStatusError
from ...cloud.provider_errors import is_rate_limit
from ...cloud.response import UpstreamResponse
from ...config.schema import ResolvedSettings
from ...core.errors import NotFoundError
from ...integrations.chat.completions import MODEL, LocalCompletion
from ...integrations.chat.forwarding import ClientDisconnectedError
from ...integrations.chat.request import ChatRequest, get_session_id
from ...integrations.chat.responses_history import ResponseStore
from ...integrations.chat.responses_output import ResponseBuilder
from ...integrations.chat.responses_request import ResponsesRequest
from ...integrations.chat.service import ChatService
from ..dependencies import STREAM_HEADERS, build_request_context, describe_request_body, read_json_object
from ..errors import build_error_response

CLIENT_CLOSED_REQUEST = 499  # nginx's status for it. Only the log and the metrics see it.
_EVENT_STREAM = "text/event-stream"
_UPSTREAM_HEADERS = {"x-function-router-route": "upstream"}
# The server has already retried.
_NO_RETRY_HEADERS = {"x-should-retry": "false"}


class ChatBody(BaseModel):
    model_config = ConfigDict(extra="allow")
    messages: list[dict[str, Any]]
    stream: bool = False
    tools: list[dict[str, Any]] = []


class ResponsesBody(BaseModel):
    model_config = ConfigDict(extra="allow")
    input: str | list[dict[str, Any]]
    instructions: str | None = None
    previous_response_id: str | None = None
    store: bool = True
    stream: bool = False
    tools: list[dict[str, Any]] = []


def add_routes(app: FastAPI, settings: ResolvedSettings, service: ChatService, response_store: ResponseStore) -> None:
    model = {"id": MODEL, "object": "model", "created": int(time.time()), "owned_by": MODEL}

    async def complete_chat(
        request: Request, chat: ChatRequest, session: str | None
    ) -> LocalCompletion | UpstreamResponse | Response:
        """Return a Response only on failure."""
        context = await build_request_context(request, chat.text, session, quoted_run_id=chat.quoted_run_id)
        # With an MTClaw configuration any client may be BossAgents. Otherwise, detect the user agent of Node's fetch.
        context.is_bossagents = bool(settings.mtclaw) or request.headers.get("user-agent") in ("node", "undici")
        if not context.session:
            context.previous_thread, context.thread = chat.get_threads(context.caller)
        try:
            return await service.complete_chat(chat, context, partial(_wait_for_disconnect, request))
        except ClientDisconnectedError:
            return Response(status_code=CLIENT_CLOSED_REQUEST)
        except UpstreamError as error:
            return _build_upstream_error_response(error)

    @app.post(
        "/v1/chat/completions",
        openapi_extra=describe_request_body(ChatBody),
        responses={200: {"content": {_EVENT_STREAM: {}}}},
        name="chat_completions",
    )
    async def create_chat_completion(request: Request) -> Response:
        """OpenAI's chat API. What the box can handle, it answers. The rest goes to the cloud."""
        try:
            chat = ChatRequest(await read_json_object(request))
        except RequestError as error:
            return build_error_response(400, str(error))
        result = await complete_chat(request, chat, get_session_id(request.headers, chat.body))
        if isinstance(result, Response):
            return result
        if isinstance(result, LocalCompletion):
            if chat.stream:
                return Response(result.to_event_stream(chat), media_type=_EVENT_STREAM, headers=STREAM_HEADERS)
            return JSONResponse(result.to_dict())
        headers = {"Content-Type": result.content_type, **_UPSTREAM_HEADERS}
        if isinstance(result.body, bytes):
            return Response(result.body, result.status, headers)
        return StreamingResponse(result.body, result.status, headers | STREAM_HEADERS)

    @app.post(
        "/v1/responses",
        openapi_extra=describe_request_body(ResponsesBody),
        responses={200: {"content": {_EVENT_STREAM: {}}}},
    )
    async def create_response(request: Request) -> Response:
        """OpenAI's Responses API. It is handled as the equivalent chat completion is."""
        caller = request.scope["caller"]
        try:
            responses_request = ResponsesRequest(await read_json_object(request))
            history = await response_store.load_history(caller, responses_request.previous_id)
            chat = ChatRequest(responses_request.build_chat_body(history.messages))
        except RequestError as error:
            return build_error_response(400, str(error))
        if history.thread:
            chat.resume_thread(history.thread, len(chat.messages) - len(responses_request.messages))
        result = await complete_chat(request, chat, get_session_id(request.headers, responses_request.body))
        if isinstance(result, Response):
            return result
        builder = ResponseBuilder(responses_request)

        async def save_response() -> None:
            if responses_request.store and builder.response["status"] != "failed":
                new_messages = [*responses_request.messages, builder.build_message()]
                await response_store.save_response(
                    caller, builder.response["id"], responses_request.previous_id, history, new_messages
                )

        completion = json.dumps(result.to_dict()).encode() if isinstance(result, LocalCompletion) else result.body
        events = _generate_events(builder, completion, save_response)
        headers = _UPSTREAM_HEADERS if isinstance(result, UpstreamResponse) else {}
        if responses_request.stream:
            return StreamingResponse(events, media_type=_EVENT_STREAM, headers=headers | STREAM_HEADERS)
        async for _ in events:
            pass
        return Response(json.dumps(builder.response), media_type="application/json", headers=headers)

    @app.get("/v1/models", name="models")
    async def list_models() -> dict[str, Any]:
        return {"object": "list", "data": [model]}

    @app.get("/v1/models/{model_id:path}")
    async def get_model(model_id: str) -> dict[str, Any]:
        if model_id != MODEL:
            raise NotFoundError(f"there is no model {model_id!r:.80}. The only model is {MODEL}.")
        return model


async def _wait_for_disconnect(request: Request) -> None:
    """The body must have been read."""
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _generate_events(
    builder: ResponseBuilder, completion: bytes | AsyncGenerator[bytes, None], save: Callable[[], Awaitable[None]]
) -> AsyncGenerator[bytes, None]:
    """The response is saved before its last event, after which a client may continue it."""
    events = builder.start()
    if isinstance(completion, bytes):
        events += builder.feed(completion)
    else:
        async with aclosing(completion):
            async for data in completion:
                if events := events + builder.feed(data):
                    yield events
                    events = b""
    events += builder.finish()
    await save()
    yield events


def _build_upstream_error_response(error: UpstreamError) -> Response:
    if not isinstance(error, UpstreamStatusError):
        body = {"error": {"message": f"upstream request failed: {error}"}, "detail": "upstream request failed"}
        return JSONResponse(body, 502, _NO_RETRY_HEADERS)
    headers = _NO_RETRY_HEADERS
    if error.retry_after:
        headers = {"Retry-After": error.retry_after}
    elif error.status == 429 and is_rate_limit(error.text):
        headers = {}  # the limit outlasts the server's retries, so the client's own backoff may succeed
    return JSONResponse(error.body, error.status if error.status >= 400 else 502, headers)
