"""Parse a chat completion request. The body is not modified, because it may be forwarded."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ....router.errors import RequestError
from ....router.router import MAX_CHARACTERS
from ...core.hashing import compute_digest
from ...storage.redactions import hash_message
from ...tools.protocol import sanitize_json
from .openclaw import get_quoted_message, is_context_only, is_system_message, strip_wrappers

Message = dict[str, Any]
MAX_MESSAGES = 20_000
MAX_SESSION_CHARACTERS = 256
SESSION_HEADERS = ("x-openclaw-session-key", "x-openclaw-session-id")
_RUN_ID = re.compile(r"\b[0-9a-f]{32}\b", re.ASCII)
_SELF_DELIMITING = re.compile(r"[\s\u3000-\u9fff\uff00-\uffef]")
_SESSION_KEYS = [key for word in ("session", "conversation", "chat") for key in (f"{word}Id", f"{word}_id")]


def get_session_id(headers: Mapping[str, str], body: Mapping[str, Any]) -> str | None:
    sources = [source for source in (body, body.get("metadata"), body.get("extra_body")) if isinstance(source, Mapping)]
    values = [headers.get(name) for name in SESSION_HEADERS]
    values += [source.get(key) for source in sources for key in ("sessionKey", "session_key", *_SESSION_KEYS)]
    session = next(filter(None, (str(value).strip() for value in values if isinstance(value, str | int))), None)
    return compute_digest(session) if session and len(session) > MAX_SESSION_CHARACTERS else sanitize_json(session)


def get_message_text(message: Message, separator: str = " ") -> str:
    """Text parts are joined with `separator`, except next to whitespace or a Chinese character."""
    content = message.get("content")
    if isinstance(content, list):
        segments: list[str] = []
        for text in filter(None, (part["text"] for part in content if _is_text_part(part))):
            if segments and not _SELF_DELIMITING.search(segments[-1][-1] + text[0]):
                segments.append(separator)
            segments.append(text)
        content = "".join(segments)
    return sanitize_json(content) if isinstance(content, str) else ""


def get_request_text(message: Message) -> str:
    """Return a user message without OpenClaw's wrappers, which may be split over several text parts."""
    spaced = get_message_text(message)
    joined = get_message_text(message, separator="")
    if spaced == joined:
        return strip_wrappers(spaced)
    spaced = strip_wrappers(spaced)
    joined = strip_wrappers(joined)
    return spaced if spaced.replace(" ", "") == joined.replace(" ", "") else joined


def map_text(message: Message, transform: Callable[[str], str]) -> Message:
    """Return a copy of `message` with `transform` applied to its content, or to each text part."""
    content = message.get("content")
    if isinstance(content, list):
        parts = [part | {"text": transform(part["text"])} if _is_text_part(part) else part for part in content]
        return message | {"content": parts}
    return message | {"content": transform(content)} if isinstance(content, str) else message


def extend_thread(caller: str, thread: str | None, messages: Iterable[Message]) -> str:
    """Return the hash that identifies the conversation `thread` followed by `messages`. None starts a conversation."""
    thread = thread or compute_digest(caller)
    for message in messages:
        if message.get("role") != "system" and not _is_context_message(message):
            thread = compute_digest(thread, hash_message(get_message_text(message)))
    return thread


def _is_text_part(part: object) -> bool:
    return isinstance(part, dict) and isinstance(part.get("text"), str)


def get_tool_calls(message: Message) -> list[Message]:
    calls = message.get("tool_calls")
    return [call for call in calls if get_function_name(call)] if isinstance(calls, list) else []


def get_function_name(entry: object) -> str:
    """Return the function name of a tool definition or a tool call, or an empty string."""
    function = entry.get("function") if isinstance(entry, dict) else None
    name = function.get("name") if isinstance(function, dict) else None
    return name if isinstance(name, str) else ""


class ChatRequest:
    def __init__(self, body: dict[str, Any]) -> None:
        messages = body.get("messages")
        if not isinstance(messages, list) or not messages:
            raise RequestError("`messages` must be an array with at least one message")
        if len(messages) > MAX_MESSAGES:
            raise RequestError(f"`messages` has more than {MAX_MESSAGES:,} messages")
        if not all(isinstance(message, dict) for message in messages):
            raise RequestError("each of `messages` must be an object")
        self.body = body
        self.stream = body.get("stream") is True
        self.messages: list[Message] = messages
        # Trailing messages that contain only OpenClaw's runtime context are ignored.
        self.last_index = next(
            (index for index in range(len(messages) - 1, 0, -1) if not _is_context_message(messages[index])), 0
        )
        user_messages = (
            messages[index] for index in range(self.last_index, -1, -1) if messages[index].get("role") == "user"
        )
        self._user_message: Message = next(
            (message for message in user_messages if not _is_context_message(message)), {}
        )
        self.text = get_request_text(self._user_message)
        quoted_id = _RUN_ID.search(get_quoted_message(get_message_text(self._user_message)))
        self.quoted_run_id = quoted_id[0] if quoted_id else None
        self._resumed_thread: str | None = None
        self._resumed_count = 0
        tools = body.get("tools") if isinstance(body.get("tools"), list) else []
        self.tools: dict[str, Message] = {
            name: tool["function"] for tool in tools or () if (name := get_function_name(tool))
        }

    @property
    def allows_plain_answer(self) -> bool:
        """False if the client requires a response format or a tool choice, which only a model can satisfy."""
        response_format = self.body.get("response_format")
        is_plain_text = response_format is None or (
            isinstance(response_format, dict) and response_format.get("type") == "text"
        )
        return is_plain_text and all(self.body.get(key) in (None, "auto") for key in ("tool_choice", "function_call"))

    @property
    def is_user_request(self) -> bool:
        return (
            self.messages[self.last_index] is self._user_message
            and self.allows_plain_answer
            and not is_system_message(self.text)
        )

    @property
    def is_routable(self) -> bool:
        """A message with an image or a file is not routed, because its text is only part of the request."""
        content = self._user_message.get("content")
        parts = content if isinstance(content, list) else []
        is_text_only = all(isinstance(part, dict) and "text" in part for part in parts)
        return self.is_user_request and is_text_only and 0 < len(self.text) <= MAX_CHARACTERS

    def get_trailing_results(self) -> tuple[list[Message], list[Message]]:
        """Return the last tool calls and their tool messages, or empty lists if the request ends otherwise."""
        start_index = next(
            (index + 1 for index in range(self.last_index, -1, -1) if self.messages[index].get("role") != "tool"), 0
        )
        results = self.messages[start_index : self.last_index + 1]
        return (get_tool_calls(self.messages[start_index - 1]) if results and start_index else []), results

    def resume_thread(self, thread: str, message_count: int) -> None:
        """Identify the first `message_count` messages by `thread` instead of by their text, which has been masked."""
        self._resumed_thread = thread
        self._resumed_count = message_count

    def get_threads(self, caller: str) -> tuple[str | None, str]:
        """Return the hashes of the conversation up to the last answer, and up to the last request."""
        messages = self.messages[self._resumed_count : self.last_index + 1]
        answered_count = max(
            (index + 1 for index, entry in enumerate(messages) if entry.get("role") == "assistant"), default=0
        )
        previous_thread = self._resumed_thread
        if answered_count:
            previous_thread = extend_thread(caller, previous_thread, messages[:answered_count])
        follows_answer = self.last_index > 0 and self.messages[self.last_index - 1].get("role") != "user"
        return previous_thread if follows_answer else None, extend_thread(
            caller, previous_thread, messages[answered_count:]
        )


def _is_context_message(message: Message) -> bool:
    return message.get("role") == "user" and is_context_only(get_message_text(message, separator=""))
