"""Server-sent events (SSE): split a byte stream at event boundaries without changing any byte."""

import json
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import Any

MAX_EVENT_BYTES = 8 * 2**20
DONE_EVENT = b"data: [DONE]\n\n"
_EVENT_DELIMITER = re.compile(rb"\r?\n\r?\n")
_DATA_LINE = re.compile(rb"^data:", re.MULTILINE)
_TERMINAL_EVENT = re.compile(rb'^data: ?\[DONE\]|"finish_reason": ?"[a-z]|^data: ?\{ ?"error"', re.MULTILINE)


class StreamError(Exception):
    """The stream ended prematurely, or an event exceeds `MAX_EVENT_BYTES`."""


def encode_event(payload: dict[str, Any]) -> bytes:
    return b"data: %s\n\n" % json.dumps(payload, ensure_ascii=False).encode()


def has_data(events: bytes) -> bool:
    """Whether `events` has a `data:` line. Blank lines and comments are only keep-alives."""
    return _DATA_LINE.search(events) is not None


def iter_payloads(data: bytes) -> Iterator[dict[str, Any]]:
    """Yield the JSON object of a complete response body, or that of each SSE event. Anything else is skipped."""
    if data.lstrip().startswith(b"{"):
        documents = [data]
    else:
        documents = [line.removeprefix(b"data:") for line in data.splitlines() if line.startswith(b"data:")]
    for document in documents:
        payload = None
        with suppress(ValueError, RecursionError):
            payload = json.loads(document)
        if isinstance(payload, dict):
            yield payload


async def iter_complete_events(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Regroup `chunks` so that each yielded value is one or more complete events.

    Raises StreamError if the stream ends without `[DONE]`, a `finish_reason` or an error event.
    """
    buffer = bytearray()
    has_terminal_event = False
    async for chunk in chunks:
        # The delimiter has up to 4 bytes, so it may start in the last 3 bytes of the previous chunk.
        search_start = max(0, len(buffer) - 3)
        buffer += chunk
        if end_index := max((match.end() for match in _EVENT_DELIMITER.finditer(buffer, search_start)), default=0):
            events = bytes(buffer[:end_index])
            del buffer[:end_index]
            has_terminal_event = has_terminal_event or _TERMINAL_EVENT.search(events) is not None
            yield events
        if len(buffer) > MAX_EVENT_BYTES:
            raise StreamError(f"an event is larger than {MAX_EVENT_BYTES // 2**20} MB")
    if buffer.strip() in (DONE_EVENT.strip(), b"data:[DONE]"):
        yield bytes(buffer)
    elif not has_terminal_event:
        raise StreamError("the stream ended before the answer did")
