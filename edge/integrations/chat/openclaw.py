"""Extract the user's text from OpenClaw's message wrappers. Only exact wrapper formats are removed."""

import re

import re2

# Longer messages are documents, not requests.
MAX_WRAPPED_CHARACTERS = 400_000
_CONTEXT_START = "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>"
_CONTEXT_MARKER = "⟦openclaw:ctx⟧"
_JSON_FENCE = r"```json.*?```"
_TIMESTAMP = r"\[(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]{0,24}\]"
# RE2, so that no text can make the search slow. A block that is never closed matches the rest of the text.
_WRAPPERS = re2.compile(
    "(?s)"
    + "|".join(
        [
            rf"(?:OpenClaw runtime context.*?)?{_CONTEXT_START}.*?(?:<<<END_OPENCLAW_INTERNAL_CONTEXT>>>|\z)",
            r"(?i:<relevant-memories>.*?(?:</relevant-memories>|\z))",
            r"(?i:<ingest-reply-assist(?:\s[^>]*)?>.*?(?:</ingest-reply-assist>|\z))",
            r"(?:Context:\s*)?<active_memory_plugin>.*?(?:</active_memory_plugin>|\z)",
            rf"(?m:^)Context: {_CONTEXT_MARKER}.*",
            rf"(?m:^)[^\n]{{0,200}}{_CONTEXT_MARKER}[ \t]*(?:\s*{_JSON_FENCE}|\n.*?(?:\n\n|\z)|\z)",
            rf"(?:Sender|Conversation info) \(untrusted metadata\):\s*{_JSON_FENCE}",
            r"\n\s*Some workspace bootstrap files were truncated before injection\..*",
        ]
    )
)
_LEADING_TIMESTAMP = re.compile(rf"\s*{_TIMESTAMP}")
_QUEUE_HEADER = "[Queued messages while agent was busy]"
# In a queued or relayed message, a session id is any token with a digit and a lowercase letter.
_SESSION_PREFIX = re.compile(r"(?:^|\s)(?:session )?(?=[\w-]{0,63}\d)(?=[\w-]{0,63}[a-z])[\w-]{6,64}: ", re.ASCII)
# Elsewhere it must look random, because "po20931: ship it" starts with an order number.
_BARE_SESSION_PREFIX = re.compile(
    r"(session [\w-]{6,64}|o[uc]_[0-9a-z]{6,64}"
    r"|(?=[0-9a-z-]{8,64}:)(?=[0-9a-z-]*\d[a-z])(?=[0-9a-z-]*[a-z]\d)[0-9a-z-]+): ",
    re.ASCII,
)
# Feishu: a message id, the speaker, the quoted message of a reply, and mentions.
_FEISHU_PREFIX = re2.compile(
    r'(?s)\[message_id: [^\]\n]{1,128}\]\s*(?:[^:\n]{1,80}: )?(?:\[Replying to: "(.*)"\]\s*)?'
    r"(?:<at [^>]*>[^<]*</at>\s*)*"
)
_FEISHU_NOTICE = re.compile(r"\n\[System: [^\n]*\]$", re.MULTILINE)
_QUEUE_ITEM = re.compile(r"^(?:---\n)?Queued #\d+.*\n", re.MULTILINE)
_RELAYED = re.compile(
    r"(?:System|User|Assistant): ?\[[^\]\n]{1,60}\] ?\w{1,40} (?:message|said|says)(?: from session ([\w-]{1,64}))?: ?"
)
_SYSTEM_MESSAGE_MARKERS = (
    "HEARTBEAT",
    "Conversation summary",
    "A new session was started",
    "[OpenClaw heartbeat poll]",
)
MAX_WRAPPER_COUNT = 64
# OpenClaw shows the user any other reply to a heartbeat.
HEARTBEAT_REPLY = "HEARTBEAT_OK"


def strip_wrappers(text: str) -> str:
    if len(text) > MAX_WRAPPED_CHARACTERS:
        return text
    text = _strip_timestamp(_WRAPPERS.sub("\n", text, MAX_WRAPPER_COUNT))
    is_queued = text.startswith(_QUEUE_HEADER)
    if is_queued:
        text = _strip_timestamp(_QUEUE_ITEM.split(text.removeprefix(_QUEUE_HEADER))[-1])
    if text.startswith("[message_id: ") and (prefix := _FEISHU_PREFIX.match(text)):
        return _FEISHU_NOTICE.sub("", text[prefix.end() :]).strip()
    if relayed := _RELAYED.match(text):
        message = text[relayed.end() :]
        text = _remove_echo(message, relayed[1]) if relayed[1] else _SESSION_PREFIX.split(message)[-1]
    elif is_queued:
        text = _SESSION_PREFIX.split(text)[-1]
    elif prefix := _BARE_SESSION_PREFIX.match(text):
        text = _remove_echo(text[prefix.end() :], prefix[1])
    return _strip_timestamp(text)


def get_quoted_message(text: str) -> str:
    """Return the message that a Feishu reply quotes, or an empty string."""
    prefix = _FEISHU_PREFIX.search(text) if "[Replying to: " in text and len(text) <= MAX_WRAPPED_CHARACTERS else None
    return (prefix and prefix[1]) or ""


def _strip_timestamp(text: str) -> str:
    timestamp = _LEADING_TIMESTAMP.match(text)
    return text[timestamp.end() if timestamp else 0 :].strip()


def _remove_echo(message: str, session_id: str) -> str:
    """A relay repeats the message after the session id. If the parts differ, all of them are the message."""
    parts = {part.strip() for part in message.split(f"{session_id}: ")} - {""}
    return parts.pop() if len(parts) == 1 else message


def is_context_only(text: str) -> bool:
    return (_CONTEXT_START in text or _CONTEXT_MARKER in text) and not strip_wrappers(text)


def is_heartbeat(request: str) -> bool:
    return "HEARTBEAT" in request or "[OpenClaw heartbeat poll]" in request


def is_system_message(request: str) -> bool:
    return any(marker in request for marker in _SYSTEM_MESSAGE_MARKERS)
