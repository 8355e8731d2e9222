"""Recognize a secret when a client sends its message again as history, without storing the secret."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .hashing import compute_digest

CONTEXT_CHARACTERS = 12
MIN_CONTEXT_CHARACTERS = 4
# 16 bits: enough to reject other text in the same context, and too few to identify the secret.
CHECKSUM_HEX_DIGITS = 4


@dataclass(frozen=True)
class SecretLocator:
    """`pattern` matches the words around the secret, and captures as many characters as the secret has.

    With `is_whole_request`, the request consisted almost entirely of the secret, so `pattern` is anchored at the end.
    """

    pattern: str
    checksum: str
    is_whole_request: bool

    def find_secrets(self, text: str) -> list[str]:
        return [value for value in re.findall(self.pattern, text) if _compute_checksum(value) == self.checksum]


def build_locators(text: str, secrets: Iterable[object]) -> list[SecretLocator]:
    """Return a locator for the first occurrence of each secret in `text`. No locator holds part of any secret."""
    values = [value for value in dict.fromkeys(map(str, secrets)) if value.strip() and value in text]
    is_secret = [False] * len(text) if values else []
    for value in values:
        for match in re.finditer(re.escape(value), text):
            is_secret[match.start() : match.end()] = [True] * len(value)
    locators = []
    for value in values:
        start = text.index(value)
        before, before_count = _build_context(text, is_secret, range(start - 1, -1, -1))
        after, after_count = _build_context(text, is_secret, range(start + len(value), len(text)))
        character = "[!-~]" if re.fullmatch("[!-~]+", value) else "."
        pattern = f"{''.join(reversed(before))}({character}{{{len(value)}}}){''.join(after)}"
        if is_whole_request := before_count + after_count < MIN_CONTEXT_CHARACTERS:
            pattern = rf"(?<![A-Za-z0-9]){pattern}\s*\Z"
        locators.append(SecretLocator(f"(?s){pattern}", _compute_checksum(value), is_whole_request))
    return locators


def _build_context(text: str, is_secret: list[bool], indexes: range) -> tuple[list[str], int]:
    """Return one pattern for each character at `indexes`, up to the context's size, and how many are literals."""
    patterns: list[str] = []
    literal_count = 0
    for index in indexes:
        if literal_count == CONTEXT_CHARACTERS:
            break
        if is_secret[index]:
            patterns.append(".")
        elif not text[index].isspace():
            patterns.append(re.escape(text[index]))
            literal_count += 1
        elif patterns[-1:] != [r"\s*"]:  # a client may change the spacing
            patterns.append(r"\s*")
    return patterns, literal_count


def _compute_checksum(secret: str) -> str:
    return compute_digest(secret)[:CHECKSUM_HEX_DIGITS]
