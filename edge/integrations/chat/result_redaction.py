"""Replace local answers and tool results in a client's history with placeholders."""

import asyncio
from collections.abc import Container, Iterable

from ...storage.redactions import Redactions, get_cloud_answer_key, get_request_key, hash_message
from ...storage.turn_repository import Turn
from ...tools.redaction import mask_request_text
from .completions import CALL_PREFIX
from .openclaw import is_context_only
from .request import Message, get_function_name, get_message_text, get_request_text, get_tool_calls, map_text

RESULT_PLACEHOLDER = "[This tool ran on the local box, where its result stays.]"
QUOTATION_PLACEHOLDER = "[local result withheld]"
# A shorter line of a local answer is too likely to occur in unrelated text.
MIN_QUOTED_CHARACTERS = 8
MAX_QUOTED_LINES = 100  # of one answer


class ResultRedactor:
    def __init__(self, redactions: Redactions) -> None:
        self._redactions = redactions

    async def redact_messages(
        self, messages: list[Message], caller: str, local_tools: Container[str], recent_turns: Iterable[Turn]
    ) -> list[Message]:
        """`messages` must have their secrets masked, as the stored requests do."""
        messages = _redact_tool_results(await self._redact_answers(messages, caller), local_tools)
        lines = {
            line.strip()
            for turn in recent_turns
            if any(step.result for step in turn.calls) or turn.approval
            for line in turn.answer.splitlines()[:MAX_QUOTED_LINES]
            if len(line.strip()) >= MIN_QUOTED_CHARACTERS
        }
        return await asyncio.to_thread(_redact_quotations, messages, lines) if lines else messages

    async def _redact_answers(self, messages: list[Message], caller: str) -> list[Message]:
        """A client may edit an answer, so it is also identified by the request before it, unless upstream wrote it."""
        keys_by_index: dict[int, tuple[str, str, str]] = {}
        request: Message = {}
        for index, message in enumerate(messages):
            if message.get("role") == "user" and not is_context_only(get_message_text(message)):
                request = message
            elif message.get("role") == "assistant" and (answer := get_message_text(message)).strip():
                request_key = get_request_key(caller, mask_request_text(get_request_text(request), ()))
                keys_by_index[index] = hash_message(answer), get_cloud_answer_key(answer), request_key
        lines = await self._redactions.load_lines([key for keys in keys_by_index.values() for key in keys])
        redacted = list(messages)
        for index, (answer_key, cloud_key, request_key) in keys_by_index.items():
            if placeholder := lines.get(answer_key) or (cloud_key not in lines and lines.get(request_key)):
                redacted[index] = messages[index] | {"content": placeholder}
        return redacted


def _redact_tool_results(messages: list[Message], local_tools: Container[str]) -> list[Message]:
    redacted: list[Message] = []
    names_by_id: dict[str, str] = {}
    latest_names: list[str] = []
    for message in messages:
        if calls := get_tool_calls(message):
            names_by_id |= {str(call.get("id")): get_function_name(call) for call in calls}
            latest_names = [get_function_name(call) for call in calls]
        elif message.get("role") in ("tool", "function"):
            call_id = str(message.get("tool_call_id"))
            name = names_by_id.get(call_id) or message.get("name")
            # The client may have rewritten the id, or dropped the call from its history.
            candidates = [name] if isinstance(name, str) else latest_names
            if any(tool in local_tools for tool in candidates) or (not name and CALL_PREFIX in call_id):
                message = message | {"content": RESULT_PLACEHOLDER}
        redacted.append(message)
    return redacted


def _redact_quotations(messages: list[Message], lines: Iterable[str]) -> list[Message]:
    """For answers that a client has moved: into a summary, a memory, a quoted reply or a flattened transcript."""
    longest_first = sorted(lines, key=len, reverse=True)

    def redact_text(text: str) -> str:
        for line in longest_first:
            text = text.replace(line, QUOTATION_PLACEHOLDER)
        return text

    return [map_text(message, redact_text) for message in messages]
