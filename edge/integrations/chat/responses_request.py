"""Translate a request of OpenAI's Responses API into the equivalent chat completion request."""

import json
from typing import Any

from ....router.errors import RequestError
from .request import Message

# These need state or work on OpenAI's side.
_UNSUPPORTED_FIELDS = ("background", "conversation", "prompt")
# With the same name and meaning in both APIs. The last three are providers' switches for thinking.
_SHARED_FIELDS = ("temperature", "top_p", "user", "enable_thinking", "thinking", "chat_template_kwargs")
_TYPE_NAMES: dict[type, str] = {str: "a string", list: "an array", dict: "an object"}
_ROLES = {"user": "user", "assistant": "assistant", "system": "system", "developer": "system"}
# A custom tool takes free text, which a chat model passes as the one argument of a function.
_CUSTOM_TOOL_SCHEMA = {"type": "object", "properties": {"input": {"type": "string"}}, "required": ["input"]}


class ResponsesRequest:
    """Raises RequestError for a body that is malformed, or that has no chat equivalent."""

    def __init__(self, body: dict[str, Any]) -> None:
        for name in _UNSUPPORTED_FIELDS:
            if body.get(name):
                raise RequestError(f"`{name}` is not supported. Send the history as `input` or `previous_response_id`.")
        self.body = body
        self.stream = body.get("stream") is True
        self.store = body.get("store") is not False
        self.previous_id: str | None = _get_field(body, "previous_response_id", str)
        self.instructions: str | None = _get_field(body, "instructions", str)
        self.messages = _convert_input(body.get("input"))
        self.custom_tools: set[str] = set()
        self.namespaces: dict[str, str] = {}  # by tool name
        self._tools = self._convert_tools(_get_field(body, "tools", list) or [], None)

    def build_chat_body(self, history: list[Message]) -> dict[str, Any]:
        """`history` holds the messages of the responses that this request continues."""
        body = self.body
        system = [{"role": "system", "content": self.instructions}] if self.instructions else []
        fields = {name: body.get(name) for name in _SHARED_FIELDS} | {
            "messages": [*system, *history, *self.messages],
            "max_tokens": body.get("max_output_tokens"),
            "reasoning_effort": (_get_field(body, "reasoning", dict) or {}).get("effort"),
            "response_format": _convert_format(_get_field(_get_field(body, "text", dict) or {}, "format", dict)),
        }
        tools, tool_choice = self._convert_tool_choice(body.get("tool_choice"))
        fields["tool_choice"] = tool_choice if tools or tool_choice != "auto" else None
        if tools:
            fields |= {"tools": tools, "parallel_tool_calls": body.get("parallel_tool_calls")}
        if self.stream:
            fields |= {"stream": True, "stream_options": {"include_usage": True}}
        return {name: value for name, value in fields.items() if value is not None}

    def _convert_tools(self, tools: list[Any], namespace: str | None) -> list[Message]:
        """Hosted tools, such as `web_search`, exist only at OpenAI and are omitted."""
        converted = []
        for tool in tools:
            if not isinstance(tool, dict):
                raise RequestError("each of `tools` must be an object")
            if tool.get("type") == "namespace" and namespace is None:
                converted += self._convert_tools(_get_field(tool, "tools", list) or [], _require_text(tool, "name"))
            elif tool.get("type") in ("function", "custom"):
                function = {"name": _require_text(tool, "name")} | {
                    key: tool[key] for key in ("description", "parameters", "strict") if tool.get(key) is not None
                }
                if tool["type"] == "custom":
                    self.custom_tools.add(tool["name"])
                    function["parameters"] = _CUSTOM_TOOL_SCHEMA
                if namespace:
                    self.namespaces[tool["name"]] = namespace
                converted.append({"type": "function", "function": function})
        return converted

    def _convert_tool_choice(self, choice: Any) -> tuple[list[Message], Any]:
        """Return the tools to offer, and the chat API's `tool_choice`."""
        if not isinstance(choice, dict):
            return self._tools, choice
        if choice.get("type") in ("function", "custom"):
            return self._tools, {"type": "function", "function": {"name": _require_text(choice, "name")}}
        if choice.get("type") == "allowed_tools":
            allowed = [tool.get("name") for tool in _get_field(choice, "tools", list) or () if isinstance(tool, dict)]
            return [tool for tool in self._tools if tool["function"]["name"] in allowed], choice.get("mode")
        raise RequestError(f"`tool_choice` of type {choice.get('type')!r:.60} is not supported")


def _get_field(entry: dict[str, Any], name: str, expected_type: type) -> Any:
    if (value := entry.get(name)) is not None and not isinstance(value, expected_type):
        raise RequestError(f"`{name}` must be {_TYPE_NAMES[expected_type]}")
    return value


def _require_text(entry: dict[str, Any], name: str) -> str:
    if not isinstance(value := entry.get(name), str):
        raise RequestError(f"an item of type {entry.get('type')!r:.60} needs the string `{name}`")
    return value


def _convert_format(text_format: dict[str, Any] | None) -> dict[str, Any] | None:
    if not text_format or text_format.get("type") == "text":
        return None
    if text_format.get("type") != "json_schema":
        return text_format
    return {"type": "json_schema", "json_schema": {key: value for key, value in text_format.items() if key != "type"}}


def _convert_input(items: object) -> list[Message]:
    if isinstance(items, str):
        return [{"role": "user", "content": items}]
    if not (isinstance(items, list) and items and all(isinstance(item, dict) for item in items)):
        raise RequestError("`input` must be a string, or an array with at least one object")
    messages: list[Message] = []
    reasoning = ""
    for item in items:
        item_type = item.get("type") or "message"
        if item_type == "reasoning":
            parts = _get_field(item, "content", list) or ()
            reasoning = "".join(str(part.get("text", "")) for part in parts if isinstance(part, dict))
            continue
        if item_type == "message":
            if (role := _ROLES.get(str(item.get("role")))) is None:
                raise RequestError(f"`role` is {item.get('role')!r:.60}. Use one of: {', '.join(_ROLES)}.")
            messages.append({"role": role, "content": _convert_content(item.get("content"), role)})
        elif item_type in ("function_call", "custom_tool_call"):
            # The text and the calls of one turn are separate items, but one chat message.
            if not messages or messages[-1]["role"] != "assistant":
                messages.append({"role": "assistant", "content": ""})
            messages[-1].setdefault("tool_calls", []).append(_convert_call(item))
        elif item_type in ("function_call_output", "custom_tool_call_output"):
            content = _convert_content(item.get("output"), "tool")
            messages.append({"role": "tool", "tool_call_id": _require_text(item, "call_id"), "content": content})
        else:
            raise RequestError(f"`input` items of type {item_type!r:.60} are not supported")
        if reasoning and messages[-1]["role"] == "assistant":
            messages[-1]["reasoning_content"] = reasoning
        reasoning = ""
    return messages


def _convert_call(item: dict[str, Any]) -> Message:
    if item["type"] == "custom_tool_call":
        arguments = json.dumps({"input": _require_text(item, "input")}, ensure_ascii=False)
    else:
        arguments = _require_text(item, "arguments")
    function = {"name": _require_text(item, "name"), "arguments": arguments}
    return {"id": _require_text(item, "call_id"), "type": "function", "function": function}


def _convert_content(content: object, role: str) -> str | list[Message]:
    if isinstance(content, str):
        return content
    if not (isinstance(content, list) and all(isinstance(part, dict) for part in content)):
        raise RequestError("`content` and `output` must be a string or an array of objects")
    parts = [_convert_part(part) for part in content]
    if role == "user":
        return parts
    # Many providers accept parts only from the user.
    return "\n".join(part.get("text", f"[{part['type']}]") for part in parts)


def _convert_part(part: dict[str, Any]) -> Message:
    part_type = part.get("type")
    if part_type in ("input_text", "output_text", "text", "refusal"):
        return {"type": "text", "text": _require_text(part, "refusal" if part_type == "refusal" else "text")}
    if part_type == "input_image":
        detail = {"detail": part["detail"]} if part.get("detail") in ("low", "high") else {}
        return {"type": "image_url", "image_url": {"url": _require_text(part, "image_url"), **detail}}
    if part_type == "input_file" and not part.get("file_url"):
        return {"type": "file", "file": {key: part[key] for key in ("file_id", "file_data", "filename") if key in part}}
    raise RequestError(f"content of type {part_type!r:.60} is not supported in this form")
