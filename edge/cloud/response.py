from collections.abc import AsyncGenerator
from dataclasses import dataclass


@dataclass
class UpstreamResponse:
    """An upstream response. `body` holds the raw bytes, or yields raw SSE events if the response is a stream."""

    status: int
    content_type: str
    body: bytes | AsyncGenerator[bytes, None]
