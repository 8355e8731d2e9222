"""Exceptions for failed upstream requests."""

from typing import Any

from ..tools.protocol import parse_output

MAX_EXCERPT_CHARACTERS = 200


class UpstreamError(Exception):
    """No usable response. `retry_delay` is the seconds to wait before a retry, or None if the error is permanent."""

    def __init__(self, message: str, retry_delay: float | None = None) -> None:
        super().__init__(message)
        self.retry_delay = retry_delay


class UpstreamStatusError(UpstreamError):
    """A response with a non-2xx HTTP status."""

    def __init__(self, status: int, text: str, reason: str, retry_after: str | None, retry_delay: float | None) -> None:
        super().__init__(f"HTTP {status}: {reason}" if reason else f"HTTP {status}", retry_delay)
        self.status = status
        self.text = text
        self.retry_after = retry_after

    @property
    def body(self) -> dict[str, Any]:
        """The provider's error in OpenAI's format, plus the `detail` key that MTClaw's clients read."""
        detail = f"upstream error: {self.text[:MAX_EXCERPT_CHARACTERS]}"
        error = (parse_output(self.text) or {}).get("error")
        if not isinstance(error, dict):
            error = {"message": detail, "type": "upstream_error"}
        return {"error": error, "detail": detail}
