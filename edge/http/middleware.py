"""For every request: a request id, authentication, a body size limit, metrics and an access log entry."""

import logging
import re
import time

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..domain.run import generate_id
from ..observability import metrics
from ..observability.log_config import REQUEST_ID
from .authentication import Authenticator
from .errors import build_error_response

MAX_BODY_BYTES = 256 * 1024
# A chat request contains the whole conversation, including images.
MAX_BODY_BYTES_BY_PATH = {"/v1/chat/completions": 32 * 2**20, "/v1/responses": 32 * 2**20, "/v1/imports": 100 * 2**20}
_PUBLIC_PATH = re.compile(r"/(?:health|ready|docs|openapi\.json|static-offline-docs/.*|console/[\w.]+)?")
_VALID_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
log = logging.getLogger("mtrouter.requests")


class RequestMiddleware:
    def __init__(self, app: ASGIApp, authenticator: Authenticator) -> None:
        self._app = app
        self._authenticator = authenticator

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        start_time = time.perf_counter()
        status = 500
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        request_id = headers.get("x-request-id", "")
        if not _VALID_REQUEST_ID.fullmatch(request_id):
            request_id = generate_id()
        REQUEST_ID.set(request_id)

        async def send_with_request_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", request_id.encode())]
            await send(message)

        try:
            await self._handle_request(scope, headers, receive, send_with_request_id)
        except Exception:
            log.exception("the request failed")
            raise
        finally:
            path = getattr(scope.get("route"), "path", "other")
            seconds = time.perf_counter() - start_time
            metrics.REQUESTS.labels(path, status).inc()
            metrics.REQUEST_SECONDS.labels(path).observe(seconds)
            if scope["method"] != "GET" or status >= 400:
                log_fields = {
                    "status": status,
                    "ms": round(seconds * 1000, 2),
                    "caller": scope.get("caller"),
                    "run": scope.get("run"),
                }
                log.info("%s %s", scope["method"], path, extra=log_fields)

    async def _handle_request(self, scope: Scope, headers: dict[str, str], receive: Receive, send: Send) -> None:
        try:
            scope["caller"] = self._authenticator.authenticate_request(
                (scope.get("client") or [""])[0], headers, scope["path"]
            )
        except HTTPException as error:
            if not _PUBLIC_PATH.fullmatch(scope["path"]):
                await build_error_response(error.status_code, error.detail, error.headers)(scope, receive, send)
                return
        max_bytes = MAX_BODY_BYTES_BY_PATH.get(scope["path"], MAX_BODY_BYTES)
        received_bytes = 0

        async def receive_with_limit() -> Message:
            """Count bytes as they arrive, so that the limit also applies without a Content-Length header."""
            nonlocal received_bytes
            message = await receive()
            received_bytes += len(message.get("body", b""))
            if max(received_bytes, int(headers.get("content-length", 0))) > max_bytes:
                raise HTTPException(413, f"the body is larger than {max_bytes // 1024:,} KB")
            return message

        await self._app(scope, receive_with_limit, send)
