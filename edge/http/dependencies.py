"""Read an HTTP request's body and build its `RequestContext`."""

import hashlib
import json
from typing import Annotated, Any

from fastapi import HTTPException, Query, Request
from pydantic import BaseModel

from ..core.hashing import compute_digest
from ..dispatch.request import RequestContext

STREAM_HEADERS = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
Limit = Annotated[int, Query(ge=1, le=1000)]


async def build_request_context(request: Request, text: str, session: str | None, **fields: Any) -> RequestContext:
    caller = request.scope["caller"]
    retry_count = request.headers.get("x-stainless-retry-count", "")
    return RequestContext(
        caller,
        text,
        session or None,
        body_digest=compute_digest(
            caller, session, request.scope["path"], hashlib.sha256(await request.body()).hexdigest()
        ),
        idempotency_key=request.headers.get("idempotency-key") or None,
        has_retry_header=retry_count.isdigit() and bool(retry_count.strip("0")),
        **fields,
    )


async def read_json_object(request: Request) -> dict[str, Any]:
    """Parse the body as MTClaw does: ignore the content type, and respond with 400 to any invalid body."""
    try:
        body = json.loads((await request.body()).decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise HTTPException(400) from error
    if not isinstance(body, dict):
        raise HTTPException(400, "the body must be a JSON object")
    return body


def describe_request_body(body: type[BaseModel]) -> dict[str, Any]:
    """Return the OpenAPI `requestBody` for a handler that parses its body itself."""
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": body.model_json_schema()}}}}
