"""Format a tool result as text for the user."""

import json
from typing import Any

_MESSAGE_KEYS = ("tool_output", "message", "answer", "summary", "text", "output")
_METADATA_KEYS = ("success", "ok", "command", "code")


def extract_result_message(result: dict[str, Any]) -> str:
    """Return the human-readable message in `result`, or an empty string if it has none."""
    if result.get("tool_output") not in (None, ""):
        return format_value(result["tool_output"])
    message_key = next((key for key in _MESSAGE_KEYS if isinstance(result.get(key), str) and result[key]), None)
    if message_key is None:
        return ""
    other_fields = format_fields({key: value for key, value in result.items() if key != message_key})
    return "\n".join(filter(None, [result[message_key], other_fields]))


def format_fields(result: dict[str, Any]) -> str:
    return "\n".join(
        f"{key}: {format_value(value)}"
        for key, value in result.items()
        if value not in (None, "", "ok") and key not in _METADATA_KEYS and not key.startswith("_")
    )


def format_value(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
