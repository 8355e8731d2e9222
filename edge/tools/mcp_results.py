"""Convert an MCP `CallToolResult` to a step's result."""

import json
from typing import Any

from .protocol import (
    MAX_EXCERPT_CHARACTERS,
    MAX_OUTPUT_BYTES,
    Result,
    build_output_limit_error,
    parse_output,
    sanitize_json,
)


def convert_result(response: Any) -> Result:
    """`structuredContent` decides the shape, since the number of text blocks varies with the length of a list."""
    text = "\n".join(map(_get_block_text, response.content))
    structured_json = json.dumps(response.structured_content or {}, ensure_ascii=False)
    if max(len(text), len(structured_json)) > MAX_OUTPUT_BYTES:
        raise build_output_limit_error()
    if response.is_error:
        return {"error": sanitize_json(text[:MAX_EXCERPT_CHARACTERS]) or "the tool failed"}
    structured = parse_output(structured_json) or {}
    text_object = parse_output(text) if text.lstrip().startswith("{") else None
    # The text repeats the structured content, or the tool returned its object as a string.
    if text_object and structured in ({}, text_object, {"result": text}, {"result": text_object}):
        return text_object
    return {**structured, "tool_output": sanitize_json(text)}


def _get_block_text(block: Any) -> str:
    if block.type == "text":
        return str(block.text)
    if block.type == "resource":
        text = getattr(block.resource, "text", None)
        return f"[{block.resource.mime_type or 'binary'}: {block.resource.uri}]" if text is None else str(text)
    if block.type == "resource_link":
        return f"{block.title or block.name}: {block.uri}"
    return f"[{block.type}]"
