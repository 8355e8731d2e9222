"""Alias the function names that providers reject. A catalog and MCP allow dots and Chinese; OpenAI's API does not."""

import json
import re
from typing import Any

from ..core.hashing import compute_digest

_VALID_NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")
_NAME_FIELD = re.compile(rb'("name"\s*:\s*)"([\w-]{1,64})"')
_MAX_STEM_CHARACTERS = 55


class FunctionNameAliases:
    """The aliases of one request. An alias depends only on the name, so it is the same in every request."""

    def __init__(self) -> None:
        self._names_by_alias: dict[bytes, str] = {}

    def encode_request(self, request: dict[str, Any]) -> dict[str, Any]:
        encoded = dict(request)
        if isinstance(tools := request.get("tools"), list):
            encoded["tools"] = list(map(self._encode_function, tools))
        if "tool_choice" in request:
            encoded["tool_choice"] = self._encode_function(request["tool_choice"])
        encoded["messages"] = list(map(self._encode_message, request["messages"]))
        return encoded

    def decode_response(self, data: bytes) -> bytes:
        """Restore the original names in a complete response body or in complete SSE events."""

        def restore_name(match: re.Match[bytes]) -> bytes:
            name = self._names_by_alias.get(match[2])
            return match[0] if name is None else match[1] + json.dumps(name).encode()

        return _NAME_FIELD.sub(restore_name, data) if self._names_by_alias else data

    def _encode_message(self, message: dict[str, Any]) -> dict[str, Any]:
        if isinstance(calls := message.get("tool_calls"), list):
            return message | {"tool_calls": list(map(self._encode_function, calls))}
        return self._encode_name(message) if message.get("role") == "tool" else message

    def _encode_function(self, entry: Any) -> Any:
        function = entry.get("function") if isinstance(entry, dict) else None
        return entry | {"function": self._encode_name(function)} if isinstance(function, dict) else entry

    def _encode_name(self, entry: dict[str, Any]) -> dict[str, Any]:
        name = entry.get("name")
        if not isinstance(name, str) or not name or _VALID_NAME.fullmatch(name):
            return entry
        stem = re.sub(r"[^a-zA-Z0-9_-]+", "_", name).strip("_")[:_MAX_STEM_CHARACTERS] or "tool"
        alias = f"{stem}_{compute_digest(name)[:8]}"
        self._names_by_alias[alias.encode()] = name
        return entry | {"name": alias}
