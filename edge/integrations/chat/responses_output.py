"""Translate a chat completion, local or forwarded, into a response of OpenAI's Responses API and its events."""

import json
import time
from typing import Any

from ...cloud.accumulator import CompletionAccumulator, TextKind, ToolCall
from ...domain.run import generate_id
from ...tools.protocol import parse_output
from .completions import MODEL
from .request import Message
from .responses_request import ResponsesRequest

RESPONSE_ID_PREFIX = "resp_"
# For each kind of text: the type of its content part, and the field that holds the text.
_PART_FORMATS: dict[TextKind, tuple[str, str]] = {
    "reasoning": ("reasoning_text", "text"),
    "content": ("output_text", "text"),
    "refusal": ("refusal", "refusal"),
}
_INCOMPLETE_REASONS = {"length": "max_output_tokens", "content_filter": "content_filter", "sensitive": "content_filter"}
_ECHOED_FIELDS: dict[str, Any] = {
    "instructions": None,
    "max_output_tokens": None,
    "metadata": {},
    "parallel_tool_calls": True,
    "previous_response_id": None,
    "temperature": None,
    "text": {"format": {"type": "text"}},
    "tool_choice": "auto",
    "tools": [],
    "top_p": None,
}


class ResponseBuilder:
    """Call `start`, `feed` for each chunk of the completion, and `finish`. Each returns server-sent events.

    Text is passed on as it arrives. Tool calls are emitted by `finish`, because their fragments may interleave.
    """

    def __init__(self, request: ResponsesRequest) -> None:
        self._request = request
        self._accumulator = CompletionAccumulator()
        self._events: list[bytes] = []
        self._event_count = 0
        self._output: list[dict[str, Any]] = []
        self._open_kind: TextKind | None = None
        self._open_text: list[str] = []
        self._reasoning = ""
        echoed = {name: request.body.get(name) for name in _ECHOED_FIELDS if request.body.get(name) is not None}
        self.response: dict[str, Any] = {
            **_ECHOED_FIELDS,
            **echoed,
            "id": RESPONSE_ID_PREFIX + generate_id(),
            "object": "response",
            "created_at": int(time.time()),
            "model": MODEL,
            "status": "in_progress",
            "error": None,
            "incomplete_details": None,
            "output": self._output,
            "store": request.store,
            "usage": None,
        }

    def start(self) -> bytes:
        self._emit("response.created", response=self.response)
        self._emit("response.in_progress", response=self.response)
        return self._take_events()

    def feed(self, data: bytes) -> bytes:
        """`data` is a whole chat completion, or whole events of a streamed one."""
        for kind, text in self._accumulator.feed(data):
            if kind != self._open_kind:
                self._close_text_item()
                self._open_text_item(kind)
            self._open_text.append(text)
            self._emit_part_event(f"response.{_PART_FORMATS[kind][0]}.delta", delta=text, logprobs=[])
        return self._take_events()

    def finish(self) -> bytes:
        accumulator = self._accumulator
        response = self.response
        if not (self._output or accumulator.tool_calls):
            self._open_text_item("content")
        self._close_text_item()
        response |= {"model": accumulator.model or MODEL, "usage": _convert_usage(accumulator.usage)}
        if accumulator.error or accumulator.finish_reason in ("error", "network_error"):
            error = {"code": "server_error", "message": accumulator.error or "the upstream stream failed"}
            response |= {"status": "failed", "error": error}
            # OpenAI's clients raise on the nested `error`; its schema documents the flat fields.
            self._emit("error", **error, param=None, error=error)
        elif reason := _INCOMPLETE_REASONS.get(str(accumulator.finish_reason)):
            response |= {"status": "incomplete", "incomplete_details": {"reason": reason}}
        else:
            response["status"] = "completed"
            for call in accumulator.tool_calls:
                self._add_call_item(call)
        self._emit(f"response.{response['status']}", response=response)
        return self._take_events()

    def build_message(self) -> Message:
        """Return the finished response as a chat message, for the history of a later request."""
        message: Message = {"role": "assistant", "content": self._accumulator.content}
        if self._reasoning:
            message["reasoning_content"] = self._reasoning
        if self._accumulator.tool_calls and self.response["status"] == "completed":
            message["tool_calls"] = [
                {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
                for call in self._accumulator.tool_calls
            ]
        return message

    def _open_text_item(self, kind: TextKind) -> None:
        if kind == "reasoning":
            self._add_item({"id": f"rs_{generate_id()}", "type": "reasoning", "summary": [], "content": []})
        else:
            self._add_item({"id": f"msg_{generate_id()}", "type": "message", "role": "assistant", "content": []})
        self._open_kind = kind
        self._open_text = []
        self._emit_part_event("response.content_part.added", part=_build_part(kind, ""))

    def _close_text_item(self) -> None:
        if (kind := self._open_kind) is None:
            return
        text = "".join(self._open_text)
        part_type, text_field = _PART_FORMATS[kind]
        if kind == "reasoning":
            self._reasoning += text
        self._emit_part_event(f"response.{part_type}.done", **{text_field: text}, logprobs=[])
        self._emit_part_event("response.content_part.done", part=_build_part(kind, text))
        self._complete_item(content=[_build_part(kind, text)])
        self._open_kind = None

    def _add_call_item(self, call: ToolCall) -> None:
        call.id = call.id or f"call_{generate_id()}"
        call.arguments = call.arguments or "{}"
        item = {"call_id": call.id, "name": call.name}
        if namespace := self._request.namespaces.get(call.name):
            item["namespace"] = namespace
        if call.name in self._request.custom_tools:
            item |= {"id": f"ctc_{generate_id()}", "type": "custom_tool_call"}
            field = "input"
            value = str((parse_output(call.arguments) or {}).get("input", call.arguments))
        else:
            item |= {"id": f"fc_{generate_id()}", "type": "function_call"}
            field = "arguments"
            value = call.arguments
        self._add_item(item | {field: ""})
        position = {"item_id": item["id"], "output_index": len(self._output) - 1}
        self._emit(f"response.{item['type']}_{field}.delta", **position, delta=value)
        self._emit(f"response.{item['type']}_{field}.done", **position, name=call.name, **{field: value})
        self._complete_item(**{field: value})

    def _add_item(self, item: dict[str, Any]) -> None:
        self._output.append(item | {"status": "in_progress"})
        self._emit("response.output_item.added", output_index=len(self._output) - 1, item=self._output[-1])

    def _complete_item(self, **fields: Any) -> None:
        self._output[-1] |= {**fields, "status": "completed"}
        self._emit("response.output_item.done", output_index=len(self._output) - 1, item=self._output[-1])

    def _emit_part_event(self, event_type: str, **fields: Any) -> None:
        position = {"item_id": self._output[-1]["id"], "output_index": len(self._output) - 1, "content_index": 0}
        self._emit(event_type, **position, **fields)

    def _emit(self, event_type: str, **fields: Any) -> None:
        if self._request.stream:
            payload = json.dumps({"type": event_type, "sequence_number": self._event_count, **fields})
            self._events.append(f"event: {event_type}\ndata: {payload}\n\n".encode())
            self._event_count += 1

    def _take_events(self) -> bytes:
        events = b"".join(self._events)
        self._events.clear()
        return events


def _build_part(kind: TextKind, text: str) -> dict[str, Any]:
    part_type, text_field = _PART_FORMATS[kind]
    part: dict[str, Any] = {"type": part_type, text_field: text}
    return part | {"annotations": [], "logprobs": []} if kind == "content" else part


def _convert_usage(usage: dict[str, Any]) -> dict[str, Any]:
    def get_count(*path: str) -> int:
        value: Any = usage
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        return value if isinstance(value, int) else 0

    cached_tokens = get_count("prompt_tokens_details", "cached_tokens")
    return {
        "input_tokens": get_count("prompt_tokens"),
        "input_tokens_details": {"cached_tokens": cached_tokens, "cache_write_tokens": 0},
        "output_tokens": get_count("completion_tokens"),
        "output_tokens_details": {"reasoning_tokens": get_count("completion_tokens_details", "reasoning_tokens")},
        "total_tokens": get_count("prompt_tokens") + get_count("completion_tokens"),
    }
