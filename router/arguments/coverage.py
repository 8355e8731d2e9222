"""Which of a clause's words a tool's own wording explains. With no examples, this is the best sign of a misreading."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ...models.units import Span
from ..language.data import language_data

Vocabulary = frozenset[str]

_FILLERS = frozenset(language_data("glossary")["fillers"])
_WORD = re.compile(r"\.?[a-z0-9][a-z0-9_:@#.+-]*(?<![.:-])|[^\W\d_]")


def vocabulary_of(texts: Iterable[str]) -> Vocabulary:
    """English words, Chinese characters, and pairs of them."""
    joined = "\n".join(texts)
    words = re.findall(r"[a-z]+(?![\d-]*\d)|[\u4e00-\u9fff]", joined)
    return frozenset([*words, *re.findall(r"(?=([\u4e00-\u9fff]{2}))", joined)])


@dataclass
class Word:
    start: int
    end: int
    text: str
    forms: tuple[str, ...]  # it is known if any of these is

    @property
    def size(self) -> int:
        return 2 if self.text.isascii() else 1

    def known(self, vocabulary: Vocabulary) -> float:
        """A character that is known only in other words counts for half."""
        return 1.0 if not vocabulary.isdisjoint(self.forms) else 0.5 if self.text in vocabulary else 0.0


def content_words(text: str, taken: Iterable[Span]) -> list[Word]:
    """The words that are not fillers, and not inside a span that is already taken."""
    spans, words = list(taken), []
    for match in _WORD.finditer(text):
        start, end = match.span()
        if match[0].isascii():
            forms = (match[0], *(match[0].removesuffix(ending) for ending in ("s", "ed", "ing")))
        else:
            forms = (text[max(0, start - 1) : end] if start else "", text[start : end + 1] if end < len(text) else "")
        is_taken = any(start < right and end > left for left, right in spans)
        if not is_taken and match[0] not in _FILLERS and _FILLERS.isdisjoint(forms):
            words.append(Word(start, end, match[0], forms))
    return words


def share_known(words: list[Word], vocabulary: Vocabulary) -> float:
    total = sum(word.size for word in words)
    return sum(word.size * word.known(vocabulary) for word in words) / total if total else 1.0


def unknown_runs(text: str, words: list[Word], vocabulary: Vocabulary) -> list[Span]:
    runs: list[Span] = []
    for word in words:
        if word.known(vocabulary) < 1:
            joined = runs and not text[runs[-1][1] : word.start].strip()
            runs.append((runs.pop()[0] if joined else word.start, word.end))
    return runs
