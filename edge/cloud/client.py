"""Request chat completions from the upstream LLM, with total deadlines, bounded retries and a circuit breaker."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import ClientError, ClientResponse, ClientTimeout

from ..config.schema import UpstreamSettings
from ..core.http_client import CONNECT_TIMEOUT_SECONDS, HttpClientPool, read_limited_body
from ..core.redaction import MIN_SECRET_LENGTH
from ..observability import metrics
from ..observability.alerts import AlertManager
from .circuit_breaker import FAILURE_THRESHOLD, CircuitBreaker
from .errors import UpstreamError, UpstreamStatusError
from .function_names import FunctionNameAliases
from .provider_errors import RETRYABLE_STATUSES, extract_reason, find_embedded_error, is_out_of_credit, is_request_fault
from .quirks import ProviderQuirks, Request, apply_quirks, find_quirk
from .response import UpstreamResponse
from .sse import StreamError, encode_event, has_data, iter_complete_events

MAX_BODY_BYTES = 32 * 2**20
INITIAL_BACKOFF_SECONDS = 0.1
RETRY_WINDOW_SECONDS = 2.0
log = logging.getLogger("mtrouter.cloud")


@dataclass
class _PreparedRequest:
    """A request body with aliases and quirks applied, and the state needed to process its response."""

    request: Request
    aliases: FunctionNameAliases
    start_time: float


class UpstreamClient:
    def __init__(
        self,
        upstream: UpstreamSettings,
        http_clients: HttpClientPool,
        alerts: AlertManager,
        record_latency: Callable[[float], None],
    ) -> None:
        self.upstream = upstream
        self._http_clients = http_clients
        self._alerts = alerts
        self._record_latency = record_latency
        self.breaker = CircuitBreaker()
        self._quirks = ProviderQuirks()
        self._base_url = upstream.base_url.rstrip("/")
        self._api_key = upstream.api_key.get_secret_value().strip()
        self._headers = {"Content-Type": "application/json"}
        if self._api_key:
            self._headers["Authorization"] = f"Bearer {self._api_key}"

    async def complete(self, request: Request, *, is_forwarded: bool = False) -> UpstreamResponse:
        """Send `request`. A stream is returned only after its first event, because earlier failures can be retried.

        Unless `is_forwarded` is set, `upstream.extra_body` is merged in, and a quirk may turn on streaming.
        """
        if not self.breaker.admit_request():
            metrics.CLOUD_CALLS.labels("held_back").inc()
            raise UpstreamError(
                f"circuit breaker open after {FAILURE_THRESHOLD} consecutive failures; "
                "the upstream is left alone until the cooldown ends"
            )
        if not is_forwarded:
            request = request | self.upstream.extra_body
        try:
            return await asyncio.wait_for(self._send_with_quirks(request, is_forwarded), self.upstream.timeout)
        except asyncio.TimeoutError:
            failure = UpstreamError(f"no answer within {self.upstream.timeout:g} s")
        except UpstreamError as error:
            failure = error
        self._record_failure(failure)
        raise failure

    async def check_health(self) -> str | None:
        """Return an error message or None. `GET /models` uses no tokens, and the circuit breaker ignores its result."""
        models_request = self._http_clients.get_session(self._base_url).get(
            f"{self._base_url}/models",
            headers=self._headers,
            timeout=ClientTimeout(2 * CONNECT_TIMEOUT_SECONDS),
            allow_redirects=False,
        )
        try:
            async with models_request as response:
                # Some providers do not implement `/models`.
                return None if response.ok or response.status in (404, 405) else f"HTTP {response.status}"
        except (ClientError, asyncio.TimeoutError) as error:
            return f"no answer ({type(error).__name__})"

    async def _send_with_quirks(self, request: Request, is_forwarded: bool) -> UpstreamResponse:
        """Send `request`, and resend it with an additional quirk whenever a rejection matches one."""
        aliases = FunctionNameAliases()
        start_time = time.monotonic()
        request = aliases.encode_request(request) | {"model": self.upstream.model}
        quirks = self._quirks.get_confirmed(request, is_forwarded=is_forwarded)
        while True:
            adapted_request = apply_quirks(request, quirks)
            try:
                upstream_response = await self._send_with_retries(
                    _PreparedRequest(adapted_request, aliases, start_time)
                )
            except UpstreamStatusError as error:
                quirk = find_quirk(error, adapted_request, is_forwarded=is_forwarded)
                if quirk is None or quirk in quirks:
                    raise
                log.info("upstream rejected a request (%s); retrying, %s", error, quirk.description)
                quirks.add(quirk)
            else:
                self._quirks.confirm(quirks, request)
                return upstream_response

    async def _send_with_retries(self, prepared: _PreparedRequest) -> UpstreamResponse:
        body = json.dumps(prepared.request).encode()
        retry_window = min(RETRY_WINDOW_SECONDS, self.upstream.timeout / 2)
        for retry_index in range(self.upstream.retries):
            try:
                return await self._send_once(body, prepared)
            except UpstreamError as error:
                backoff_seconds = max(error.retry_delay or 0.0, INITIAL_BACKOFF_SECONDS * 2**retry_index)
                elapsed_seconds = time.monotonic() - prepared.start_time
                if error.retry_delay is None or elapsed_seconds + backoff_seconds > retry_window:
                    raise
                await asyncio.sleep(backoff_seconds)
        return await self._send_once(body, prepared)

    async def _send_once(self, body: bytes, prepared: _PreparedRequest) -> UpstreamResponse:
        response = None
        session = self._http_clients.get_session(self._base_url)
        try:
            url = f"{self._base_url}/chat/completions"
            response = await session.post(url, data=body, headers=self._headers, allow_redirects=False)
            content_type = response.headers.get("Content-Type", "application/json")
            if response.status < 300 and response.content_type == "text/event-stream":
                events = iter_complete_events(response.content.iter_any())
                while not has_data(first_events := await anext(events)):
                    pass
                if failure := self._find_failure(first_events, prepared):
                    raise failure
                upstream_response = UpstreamResponse(
                    response.status, content_type, self._relay_stream(first_events, events, response, prepared)
                )
                response = None  # `_relay_stream` releases it
                self.breaker.record_outcome(is_success=True)
                return upstream_response
            if (content := await read_limited_body(MAX_BODY_BYTES, response)) is None:
                raise UpstreamError(f"the response body is larger than {MAX_BODY_BYTES // 2**20} MB")
            if response.status >= 300:
                raise self._build_status_error(response, content.decode(errors="replace"), prepared)
            if not content.lstrip().startswith(b"{"):
                raise UpstreamError("the response body is not JSON")
            if failure := self._find_failure(content, prepared):
                raise failure
            self._record_success(prepared.start_time)
            return UpstreamResponse(response.status, content_type, prepared.aliases.decode_response(content))
        except (ClientError, StreamError, asyncio.TimeoutError) as error:
            raise UpstreamError(_describe_error(error), retry_delay=0) from None
        finally:
            if response is not None:
                response.release()

    async def _relay_stream(
        self, first_events: bytes, events: AsyncIterator[bytes], response: ClientResponse, prepared: _PreparedRequest
    ) -> AsyncGenerator[bytes, None]:
        try:
            yield prepared.aliases.decode_response(first_events)
            last_data_time = time.monotonic()
            deadline = prepared.start_time + self.upstream.stream_timeout
            with suppress(StopAsyncIteration):
                while True:
                    timeout = min(last_data_time + self.upstream.timeout, deadline) - time.monotonic()
                    next_events = await asyncio.wait_for(anext(events), timeout)
                    if failure := self._find_failure(next_events, prepared):
                        self._record_failure(failure)
                        yield self._mask_api_key(next_events.decode(errors="replace")).encode()
                        return
                    yield prepared.aliases.decode_response(next_events)
                    if has_data(next_events):
                        last_data_time = time.monotonic()
            self._record_success(prepared.start_time)
        except (ClientError, StreamError, asyncio.TimeoutError) as error:
            failure = UpstreamError(_describe_error(error))
            self._record_failure(failure)
            yield encode_event({"error": {"message": f"upstream stream failed: {failure}", "type": "upstream_error"}})
        finally:
            response.release()

    def _mask_api_key(self, text: str) -> str:
        return text.replace(self._api_key, "***") if len(self._api_key) >= MIN_SECRET_LENGTH else text

    def _find_failure(self, data: bytes, prepared: _PreparedRequest) -> UpstreamError | None:
        """Return the failure that a response with status 200 reports in `data`, if any."""
        if (error := find_embedded_error(data)) is None:
            return None
        text = self._mask_api_key(json.dumps(error, ensure_ascii=False))
        code = error.get("code")
        is_client_error = isinstance(code, int) and 400 <= code < 500 and code not in RETRYABLE_STATUSES
        retry_delay = None if is_client_error or is_out_of_credit(text) else 0
        return UpstreamError(f"error in a 200 response: {extract_reason(text, prepared.request)}", retry_delay)

    def _build_status_error(
        self, response: ClientResponse, text: str, prepared: _PreparedRequest
    ) -> UpstreamStatusError:
        text = self._mask_api_key(text)
        retry_after = response.headers.get("Retry-After")
        retry_delay = None
        if response.status in RETRYABLE_STATUSES and not is_out_of_credit(text):
            with suppress(ValueError):  # an HTTP date in Retry-After implies a delay that is too long to retry
                retry_delay = float(retry_after or 0)
        return UpstreamStatusError(
            response.status, text, extract_reason(text, prepared.request), retry_after, retry_delay
        )

    def _record_success(self, start_time: float) -> None:
        self.breaker.record_outcome(is_success=True)
        self._alerts.record_outcome("the cloud", None)
        seconds = time.monotonic() - start_time
        self._record_latency(seconds)
        metrics.CLOUD_CALLS.labels("ok").inc()
        metrics.CLOUD_SECONDS.observe(seconds)

    def _record_failure(self, failure: UpstreamError) -> None:
        status = failure.status if isinstance(failure, UpstreamStatusError) else None
        # A status below 500 shows that the upstream is available, and its error message is more useful to the caller
        # than "circuit breaker open". So it counts as a success for the breaker.
        self.breaker.record_outcome(is_success=status is not None and status < 500)
        if not (isinstance(failure, UpstreamStatusError) and is_request_fault(failure.status, failure.text)):
            self._alerts.record_outcome("the cloud", str(failure))
        metrics.CLOUD_CALLS.labels("refused" if status else "failed").inc()
        log.warning("upstream request failed: %s", failure)


def _describe_error(error: Exception) -> str:
    if isinstance(error, StreamError):
        return str(error)
    if isinstance(error, ClientError):
        return f"the connection failed ({type(error).__name__})"
    return "timeout: the response took too long"
