"""Interpret a provider's error response: its reason, whether the request caused it, and whether a retry may succeed."""

import json
import re
from typing import Any

from ..tools.protocol import parse_output
from .sse import iter_payloads

MAX_REASON_CHARACTERS = 200
MAX_SEARCHED_CHARACTERS = 2000
# A sequence of this many UTF-8 bytes that a reason shares with the request counts as a quotation.
MIN_QUOTATION_BYTES = 12
RETRYABLE_STATUSES = (408, 429, 500, 502, 503, 504, 529)

_NO_CREDIT = re.compile(r"(?i)balance|arrear|overdue|recharge|free (?:allocated quota|tier)|credits|余额|欠费|充值")
# Providers use these words both for exhausted credit and for a rate limit.
_QUOTA = re.compile(r"(?i)quota|billing")
_RATE_LIMIT = re.compile(r"(?i)rate.?limit|token-limit|throttling|per.?(?:min|sec)|\b[rt]pm\b|限流|每分钟|频率")
_REQUEST_FAULT = re.compile(
    r"(?i)context.(?:length|window)|too (?:long|large|many tokens)|input length|messages?\[|messages\.\d|image"
    r"|content.?(?:filter|policy|exists risk)|data.?inspection|temperature|top_p|max_tokens|schema"
)
_FAILED_FINISH_REASONS = ("error", "network_error")
_ERROR_MARKER = re.compile(rb'"(?:network_)?error"')


def is_rate_limit(text: str) -> bool:
    text = text[:MAX_SEARCHED_CHARACTERS]
    return bool(_RATE_LIMIT.search(text)) and not _NO_CREDIT.search(text)


def is_out_of_credit(text: str) -> bool:
    text = text[:MAX_SEARCHED_CHARACTERS]
    return bool(_NO_CREDIT.search(text) or (_QUOTA.search(text) and not _RATE_LIMIT.search(text)))


def is_request_fault(status: int, text: str) -> bool:
    """Whether the error concerns the content of one request, and so does not predict that others will fail."""
    mentions_content = _REQUEST_FAULT.search(text[:MAX_SEARCHED_CHARACTERS]) and not is_out_of_credit(text)
    return status == 413 or (status in (400, 422) and bool(mentions_content))


def find_embedded_error(data: bytes) -> dict[str, Any] | None:
    """Return the error inside a response with status 200: OpenRouter and GLM report late failures that way."""
    if not _ERROR_MARKER.search(data):
        return None
    for payload in iter_payloads(data):
        choices = payload.get("choices")
        choice = choices[0] if isinstance(choices, list) and choices and isinstance(choices[0], dict) else {}
        if error := payload.get("error") or choice.get("error"):
            return error if isinstance(error, dict) else {"message": error}
        if choice.get("finish_reason") in _FAILED_FINISH_REASONS:
            return {"message": f"finish_reason is {choice['finish_reason']}"}
    return None


def extract_reason(text: str, request: dict[str, Any]) -> str:
    """Return the provider's error code and message.

    Quotations of `request` are removed, because logs and alerts must not contain request text.
    """
    body = parse_output(text)
    if body is None:
        code = None
        is_html = text.lstrip().startswith("<")
        message = "" if is_html else text
    else:
        error = body["error"] if isinstance(body.get("error"), dict) else body
        code = error.get("code") or error.get("type")
        message = str(error.get("message") or error.get("error") or error.get("detail") or "")
    message = " ".join(message.split())[:MAX_REASON_CHARACTERS]
    conversation = json.dumps([entry.get("content") for entry in request["messages"]], ensure_ascii=False)
    parts = [code[:MAX_REASON_CHARACTERS] if isinstance(code, str) else "", _remove_quotations(message, conversation)]
    return ": ".join(filter(None, parts))


def _remove_quotations(message: str, conversation: str) -> str:
    characters = list(message)
    for start in range(len(message)):
        window = message[start:].encode(errors="replace")[:MIN_QUOTATION_BYTES].decode(errors="ignore")
        # Cutting at a character boundary shortens the window by up to 2 bytes.
        if len(window.encode()) >= MIN_QUOTATION_BYTES - 2 and window in conversation:
            characters[start : start + len(window)] = "\0" * len(window)
    return re.sub("\0+", "…", "".join(characters))
