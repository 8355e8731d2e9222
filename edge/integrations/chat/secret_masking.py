"""Mask the secrets in chat messages. A client's history holds them as the user typed them."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from ...core.redaction import MASK
from ...core.secret_locators import SecretLocator
from ...tools.protocol import parse_output
from ...tools.redaction import find_secret_names, find_stated_secrets
from .completions import CALL_PREFIX
from .openclaw import strip_wrappers
from .request import Message, get_function_name, get_message_text, get_tool_calls, map_text

# A shorter secret is masked only as a whole word, since it also occurs inside unrelated words and numbers.
MIN_SUBSTRING_CHARACTERS = 6
# How much of a request's end can match a locator that has `is_whole_request`.
MAX_BARE_SECRET_CHARACTERS = 1000


def find_secrets(
    messages: Iterable[Message], locators: Collection[SecretLocator], secret_names: Mapping[str, Collection[str]]
) -> set[str]:
    """`secret_names` maps a tool to the names of its secret parameters."""
    secrets: set[str] = set()
    texts = []
    request_endings = []
    for message in messages:
        texts.append(get_message_text(message, separator=""))
        if message.get("role") == "user":
            texts.append(text := get_message_text(message))
            secrets.update(find_stated_secrets(text))
            request_endings.append(strip_wrappers(text)[-MAX_BARE_SECRET_CHARACTERS:])
        for call in get_tool_calls(message):
            arguments = _parse_arguments(call)
            names = secret_names.get(get_function_name(call))
            if (
                names is None
            ):  # a client's tool, whose arguments the upstream model already knows unless the call is local
                names = find_secret_names(arguments) if CALL_PREFIX in str(call.get("id")) else ()
            values = (arguments.get(name) for name in names)
            secrets.update(str(value) for value in values if isinstance(value, str | int))
    conversation = "\0".join(dict.fromkeys(texts))
    for locator in locators:
        for text in request_endings if locator.is_whole_request else [conversation]:
            secrets.update(locator.find_secrets(text))
    return secrets - {"", MASK}


def mask_messages(messages: list[Message], secrets: Collection[str]) -> list[Message]:
    """Mask every occurrence in text and in tool call arguments. Ids, names and images are not changed."""
    if not secrets:
        return messages
    # A tool's result and a call's arguments are JSON, in which a secret may be escaped.
    escaped = {json.dumps(secret, ensure_ascii=is_ascii)[1:-1] for secret in secrets for is_ascii in (True, False)}
    pattern = re.compile(
        "|".join(
            re.escape(secret)
            if len(secret) >= MIN_SUBSTRING_CHARACTERS or not secret.isascii()
            else rf"(?<![A-Za-z0-9]){re.escape(secret)}(?![A-Za-z0-9])"
            for secret in sorted({*secrets, *escaped}, key=len, reverse=True)
        )
    )
    masked_messages = []
    for message in messages:
        message = map_text(message, lambda text: pattern.sub(MASK, text))
        if isinstance(calls := message.get("tool_calls"), list):
            message = message | {"tool_calls": [_mask_call(call, pattern) for call in calls]}
        masked_messages.append(message)
    return masked_messages


def _parse_arguments(call: Message) -> dict[str, Any]:
    arguments = call["function"].get("arguments")
    return arguments if isinstance(arguments, dict) else parse_output(str(arguments)) or {}


def _mask_call(call: Any, pattern: re.Pattern[str]) -> Any:
    if not get_function_name(call):
        return call
    arguments = _parse_arguments(call)
    if (masked_arguments := _mask_value(arguments, pattern)) != arguments:
        text = json.dumps(masked_arguments, ensure_ascii=False)
    elif not arguments and isinstance(text := call["function"].get("arguments"), str):
        text = pattern.sub(MASK, text)  # not valid JSON
    else:
        return call
    return call | {"function": call["function"] | {"arguments": text}}


def _mask_value(value: Any, pattern: re.Pattern[str]) -> Any:
    """A number, such as a PIN, becomes the string MASK, so the arguments remain valid JSON."""
    if isinstance(value, dict):
        return {key: _mask_value(item, pattern) for key, item in value.items()}
    if isinstance(value, list):
        return [_mask_value(item, pattern) for item in value]
    if isinstance(value, str):
        return pattern.sub(MASK, value)
    return MASK if isinstance(value, int) and pattern.fullmatch(str(value)) else value
