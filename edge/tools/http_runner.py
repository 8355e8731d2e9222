"""Runners for tools that are called over HTTP: generic services, and the digital staff of a BossAgents server."""

import asyncio
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlsplit

from ...router.catalog.model import PLACEHOLDER
from ..core.http_client import CONNECT_TIMEOUT_SECONDS, HttpClientPool, read_limited_body
from .decoding import decode_output
from .protocol import (
    MAX_EXCERPT_CHARACTERS,
    MAX_OUTPUT_BYTES,
    ConnectionLostError,
    OutcomeUnknownError,
    Result,
    ToolError,
    ToolInvocation,
    build_failure_result,
    build_output_limit_error,
    parse_output,
)
from .schema import BossAgentsConfig, HttpConfig

if TYPE_CHECKING:
    from aiohttp import ClientHandlerType, ClientRequest, ClientResponse

# The service did not process the request, and may accept it later.
_RETRYABLE_STATUSES = (408, 425, 429, 503)
# The service or a gateway failed at an unknown point of the request.
_INTERRUPTED_STATUSES = (500, 502, 504)
# A service may redirect after it has processed the request.
_SEE_OTHER_STATUSES = (302, 303)


@dataclass
class HttpRunner:
    config: HttpConfig
    http_clients: HttpClientPool

    async def check_health(self) -> str | None:
        url_parts = urlsplit(self.config.http)
        port = url_parts.port or (443 if url_parts.scheme == "https" else 80)
        try:
            _, writer = await asyncio.wait_for(
                asyncio.open_connection(url_parts.hostname, port), CONNECT_TIMEOUT_SECONDS
            )
        except (OSError, asyncio.TimeoutError) as error:
            return f"cannot connect to {url_parts.hostname}:{port} ({type(error).__name__})"
        writer.close()
        return None

    async def run(self, invocation: ToolInvocation) -> Result:
        from aiohttp import ClientConnectorError, ClientError, ConnectionTimeoutError, InvalidURL

        config = self.config
        placeholder_names = PLACEHOLDER.findall(config.http)
        url = PLACEHOLDER.sub(lambda match: _encode_url_segment(match[1], invocation.arguments), config.http)
        other_arguments = {name: value for name, value in invocation.arguments.items() if name not in placeholder_names}
        payload_options: dict[str, Any]
        if config.method in ("GET", "DELETE"):
            payload_options = {"params": _build_query(other_arguments)}
        else:
            payload_options = {"json": other_arguments}
        headers = {"Idempotency-Key": invocation.id, **config.headers}
        try:
            request = self.http_clients.get_session().request(
                config.method, url, headers=headers, allow_redirects=False, middlewares=[_send_once], **payload_options
            )
            async with request as response:
                body = await read_limited_body(MAX_OUTPUT_BYTES, response)
        except (ClientError, asyncio.TimeoutError) as error:
            # The exception's text is omitted because it may include the URL, which may contain a token.
            message = f"no answer from {urlsplit(url).hostname} ({type(error).__name__})"
            if isinstance(error, ClientConnectorError | ConnectionTimeoutError | InvalidURL):
                return {"error": message}
            raise ConnectionLostError(message) from None
        if body is None:
            raise build_output_limit_error()
        text = decode_output(body, response.charset)
        result = parse_output(text)
        if response.status >= 300:
            failure = build_failure_result(
                result or {"body": text[:MAX_EXCERPT_CHARACTERS]}, f"HTTP {response.status}", status=response.status
            )
            if response.status in _RETRYABLE_STATUSES:
                return failure
            if response.status in _INTERRUPTED_STATUSES:
                raise ConnectionLostError(**failure)
            if response.status in _SEE_OTHER_STATUSES:
                raise OutcomeUnknownError(**failure)
            raise ToolError(**failure)
        if result is None and response.content_type != "text/plain":
            # For example, a login page or a truncated response.
            raise OutcomeUnknownError("invalid JSON output", body=text[:MAX_EXCERPT_CHARACTERS])
        return {"tool_output": text} if result is None else result


async def _send_once(request: "ClientRequest", handler: "ClientHandlerType") -> "ClientResponse":
    """aiohttp resends a GET, PUT or DELETE after these errors, which would repeat a write."""
    from aiohttp import ClientConnectorError, ClientOSError, ServerDisconnectedError

    try:
        return await handler(request)
    except ClientConnectorError:
        raise
    except (ClientOSError, ServerDisconnectedError) as error:
        raise ConnectionLostError(f"no answer from {request.url.host} ({type(error).__name__})") from None


def _format_value(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _build_query(arguments: dict[str, Any]) -> list[tuple[str, str]]:
    """A list argument becomes a repeated query parameter."""
    query = []
    for name, value in arguments.items():
        items = value if isinstance(value, list) else [value]
        query += [(name, _format_value(item)) for item in items]
    return query


def _encode_url_segment(name: str, arguments: dict[str, Any]) -> str:
    segment = _format_value(arguments.get(name, ""))
    if not segment.strip("."):
        raise ToolError(f"{name} is “{segment}”, but a URL segment cannot be empty or consist only of dots")
    return quote(segment, safe="")


class PendingIntents:
    """The intents that BossAgents is executing for this server. BossAgents sends each one back, to be routed."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()

    @contextmanager
    def track(self, intent: str, user_id: str) -> Iterator[None]:
        entry = Counter([(intent, user_id)])
        self._counts += entry
        try:
            yield
        finally:
            self._counts -= entry

    def contains(self, intent: str, user_id: str | None) -> bool:
        """A `user_id` of None matches any user."""
        return any(text == intent and user_id in (None, user) for text, user in self._counts)


class BossAgentsRunner(HttpRunner):
    def __init__(
        self, config: BossAgentsConfig, staff_id: str, http_clients: HttpClientPool, pending_intents: PendingIntents
    ) -> None:
        url = config.bossagents.rstrip("/").removesuffix("/api/digital-staff/run")
        super().__init__(HttpConfig(http=f"{url}/api/digital-staff/run", headers=config.headers), http_clients)
        self._staff_id, self._pending_intents = staff_id, pending_intents

    async def run(self, invocation: ToolInvocation) -> Result:
        body = {
            "staffId": self._staff_id,
            "intent": invocation.text,
            "userId": invocation.user,
            "parameters": invocation.arguments,
        }
        with self._pending_intents.track(invocation.text, invocation.user):
            return await super().run(replace(invocation, arguments=body))
