"""Cleaning: one spelling for what people type in many ways, with the way back to what they typed."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import opencc

HAN = re.compile(r"[\u3400-\u9fff]")
EDGE_MARKS = " \n,.!?;:~、。…"
_SIMPLIFIED = opencc.OpenCC("t2s")
_SAME = {"’": "'", "‘": "'", "“": '"', "”": '"', "「": '"', "」": '"', "『": '"', "』": '"', "–": "-", "−": "-"}
_UNIT_SIGNS = "°℃℉№™®㎡"


@dataclass(frozen=True)
class Text:
    """`clean[i]` came from `typed[origins[i]]`."""

    typed: str
    clean: str
    origins: Sequence[int]

    def part(self, start: int, end: int) -> "Text":
        return Text(self.typed, self.clean[start:end], self.origins[start:end])

    def without(self, start: int, end: int) -> "Text":
        rest = Text(self.typed, self.clean[:start] + self.clean[end:], [*self.origins[:start], *self.origins[end:]])
        return rest.part(len(rest.clean) - len(rest.clean.lstrip(EDGE_MARKS)), len(rest.clean))

    def span_of(self, typed_start: int, typed_end: int) -> tuple[int, int]:
        return bisect_left(self.origins, typed_start), bisect_left(self.origins, typed_end)

    @property
    def capitals(self) -> list[bool]:
        return [self.typed[origin].isupper() for origin in self.origins]

    def as_typed(self, start: int = 0, end: int | None = None) -> str:
        origins = self.origins[start:end]
        if not origins:
            return ""
        typed = self.typed[origins[0] : origins[-1] + 1]
        return typed if typed.isprintable() else "".join(char for char in typed if _fold(char))

    @property
    def key(self) -> str:
        """Equal for texts that differ only in case, script, spacing or closing marks."""
        return _SPACE_BY_HAN.sub("", self.clean.strip(EDGE_MARKS))


_SPACE_BY_HAN = re.compile(r"(?<=[^ -~]) | (?=[^ -~])")


def clean(typed: str) -> Text:
    """Fold width, case and traditional characters. Drop emoji and invisible characters, and runs of spaces."""
    chars: list[str] = []
    origins: list[int] = []
    for index, char in enumerate(typed):
        for folded in _fold(char):
            if folded in " \n" and (not chars or chars[-1] in " \n"):
                if chars and folded == "\n":
                    chars[-1] = folded
                continue
            chars.append(folded)
            origins.append(index)
    text = "".join(chars).rstrip()
    return Text(typed, text, origins[: len(text)])


@lru_cache(maxsize=16384)
def _fold(char: str) -> str:
    if char.isspace():
        return "\n" if char in "\r\n\u2028\u2029" else " "
    category = unicodedata.category(char)
    if category[0] == "C" or category == "Me" or "\ufe00" <= char <= "\ufe0f":
        return ""
    if category in ("So", "Sk") and not char.isascii() and char not in _UNIT_SIGNS:
        return " "
    if "①" <= char <= "⑨":
        return f" {unicodedata.digit(char)})"
    folded = unicodedata.normalize("NFKC", _SAME.get(char, char)).lower()
    return str(_SIMPLIFIED.convert(folded)) if HAN.match(folded) else folded


def is_chinese(text: str) -> bool:
    return HAN.search(text) is not None


def whole_words(pattern: str) -> str:
    """A pattern that cannot start or end inside an English word. `\\b` will not do: it counts Chinese as letters."""
    return rf"(?:(?<![a-z])|(?![a-z]))(?:{pattern})(?:(?![a-z])|(?<![a-z]))"


def fold_pattern(pattern: str) -> str:
    """A site's pattern, respelt to match cleaned text: 。 stays, ， becomes a comma, 庫 becomes 库."""
    return "".join(char if char.isascii() else re.escape(_fold(char)) or char for char in pattern)
