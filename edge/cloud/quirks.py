"""Adapt requests to a provider's restrictions, which it reveals only by rejecting a request."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from .errors import UpstreamStatusError

Request = dict[str, Any]


@dataclass(frozen=True)
class Quirk:
    """A workaround for one provider restriction. `adapt` returns an equal request if the quirk does not apply."""

    description: str
    error_pattern: str
    adapt: Callable[[Request], Request]
    changes_response: bool = False  # if set, the quirk is never applied to a request forwarded from a client


def _pad_reasoning(request: Request) -> Request:
    messages = [
        message | {"reasoning_content": ""}
        if message.get("role") == "assistant" and message.get("reasoning_content") is None
        else message
        for message in request["messages"]
    ]
    return request | {"messages": messages}


def _disable_thinking(request: Request) -> Request:
    return request if request.get("stream") else {"enable_thinking": False, **request}


def _remove_tools(request: Request) -> Request:
    return {key: value for key, value in request.items() if key != "tools"}


QUIRKS = (
    # DeepSeek in thinking mode requires the field, and an assistant message that was generated locally lacks it.
    Quirk("padding `reasoning_content`", "reasoning_content", _pad_reasoning),
    # DashScope, for some Qwen3 models.
    Quirk("sending `enable_thinking: false`", "enable_thinking", _disable_thinking),
    Quirk(
        "streaming",
        r"only supports? stream|enable the stream parameter|stream\W+must be (?:set to )?true",
        lambda request: request | {"stream": True},
        changes_response=True,
    ),
    # vLLM without a tool parser, llama.cpp without --jinja, and Ollama with a model that has no tool template.
    Quirk(
        "omitting `tools`",
        r"enable-auto-tool-choice|tool-call-parser|tools param requires|not support (?:tools|function call)",
        _remove_tools,
        changes_response=True,
    ),
)


class ProviderQuirks:
    """Remembers the quirks that have made a rejected request succeed, so that later requests are not rejected first."""

    def __init__(self) -> None:
        self._confirmed: set[Quirk] = set()

    def get_confirmed(self, request: Request, *, is_forwarded: bool) -> set[Quirk]:
        quirks = {quirk for quirk in self._confirmed if not (is_forwarded and quirk.changes_response)}
        # DeepSeek documents its rule for requests with tools. Other requests are padded only after a rejection.
        return quirks if request.get("tools") else {quirk for quirk in quirks if quirk.adapt is not _pad_reasoning}

    def confirm(self, quirks: Collection[Quirk], request: Request) -> None:
        self._confirmed.update(quirk for quirk in quirks if request.get("tools") or quirk.adapt is not _pad_reasoning)


def apply_quirks(request: Request, quirks: Collection[Quirk]) -> Request:
    for quirk in QUIRKS:
        if quirk in quirks:
            request = quirk.adapt(request)
    return request


def find_quirk(error: UpstreamStatusError, request: Request, *, is_forwarded: bool) -> Quirk | None:
    """Return a quirk that explains why `request` was rejected, and that would change it."""
    if error.status not in (400, 422, 500):
        return None
    for quirk in QUIRKS:
        is_allowed = not (is_forwarded and quirk.changes_response)
        if is_allowed and re.search(quirk.error_pattern, error.text, re.IGNORECASE) and quirk.adapt(request) != request:
            return quirk
    return None
