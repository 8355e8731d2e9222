"""Assemble the assistant message of a chat completion, from a complete response body or from SSE events."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from ...router.decision import Call
from ..tools.protocol import parse_output, sanitize_json
from .sse import iter_payloads

MAX_RESPONSE_BYTES = 32 * 2**20
TextKind = Literal["reasoning", "content", "refusal"]


@dataclass
class ToolCall:
    id: str = ""
    name: str = ""
    arguments: str = ""


class CompletionAccumulator:
    """Reads the first choice. Parts that do not follow OpenAI's format are ignored."""

    def __init__(self) -> None:
        self.tool_calls: list[ToolCall] = []
        self.finish_reason: str | None = None
        self.usage: dict[str, Any] = {}
        self.model: str | None = None
        self.error: str | None = None
        self._content: list[str] = []
        self._calls_by_index: dict[object, ToolCall] = {}
        self._byte_count = 0

    @property
    def content(self) -> str:
        return "".join(self._content)

    def feed(self, data: bytes) -> list[tuple[TextKind, str]]:
        """Add a complete response body or complete SSE events. Return the text deltas that they contain, in order."""
        self._byte_count += len(data)
        if self._byte_count > MAX_RESPONSE_BYTES:
            self.error = f"the upstream response is larger than {MAX_RESPONSE_BYTES // 2**20} MB"
            return []
        deltas: list[tuple[TextKind, str]] = []
        for payload in iter_payloads(data):
            with suppress(LookupError, TypeError, AttributeError, ValueError):
                self._add_payload(sanitize_json(payload), deltas)
        return deltas

    def get_calls(self) -> list[Call]:
        """Return the tool calls, or an empty list if any call has invalid arguments or the response failed."""
        calls = [
            Call(call.name, arguments)
            for call in self.tool_calls
            if (arguments := parse_output(call.arguments)) is not None
        ]
        return calls if len(calls) == len(self.tool_calls) and not self.error else []

    def _add_payload(self, payload: dict[str, Any], deltas: list[tuple[TextKind, str]]) -> None:
        if error := payload.get("error"):
            self.error = str(error.get("message", error) if isinstance(error, dict) else error)
        if isinstance(payload.get("usage"), dict):
            self.usage = payload["usage"]
        if isinstance(payload.get("model"), str):
            self.model = payload["model"]
        choice = payload["choices"][0]
        if choice.get("index"):
            return
        self.finish_reason = choice.get("finish_reason") or self.finish_reason
        message = choice.get("delta") or choice["message"]
        content = message.get("content")
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        texts: dict[TextKind, object] = {
            "reasoning": message.get("reasoning_content") or message.get("reasoning"),
            "content": content,
            "refusal": message.get("refusal"),
        }
        deltas += [(kind, text) for kind, text in texts.items() if text and isinstance(text, str)]
        if isinstance(content, str):
            self._content.append(content)
        for fragment in message.get("tool_calls") or ():
            self._add_call_fragment(fragment, is_complete_call=not choice.get("delta"))

    def _add_call_fragment(self, fragment: dict[str, Any], *, is_complete_call: bool) -> None:
        """Some providers omit `index`, and some give every call index 0, so `index` alone cannot separate calls."""
        function = fragment.get("function") or {}
        call_id = str(fragment.get("id") or "")
        name = str(function.get("name") or "")
        arguments = function.get("arguments")
        arguments = json.dumps(arguments, ensure_ascii=False) if isinstance(arguments, dict) else str(arguments or "")
        call = self._calls_by_index.get(fragment.get("index"))
        if call is None or is_complete_call or (name and _is_new_call(call, call_id, name, arguments)):
            call = self._calls_by_index[fragment.get("index")] = ToolCall()
            self.tool_calls.append(call)
        call.id = call.id or call_id
        if name != call.name:
            call.name += name
        call.arguments += arguments


def _is_new_call(current: ToolCall, call_id: str, name: str, arguments: str) -> bool:
    if call_id and current.id and call_id != current.id:
        return True
    is_complete = current.arguments.rstrip().endswith("}") and parse_output(current.arguments) is not None
    # A provider may repeat the name in a last fragment that has no arguments.
    return is_complete and bool(name != current.name or arguments.strip() or not call_id)
