"""For the span scorer: how many phrasings, and how many names, hold each unit and each pair of units."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from .units import UNIT, word_of

Grams = frozenset[str]


def grams_of(texts: Iterable[str]) -> Grams:
    grams: set[str] = set()
    for text in texts:
        words = [word_of(unit) for unit in UNIT.findall(text)]
        grams.update(words, map(" ".join, pairwise(words)))
    return frozenset(grams)


@dataclass
class Lexicon:
    wording: Counter[str]
    names: Counter[str]
    # A training text does not count its own phrasing and names, which a new request would not have.
    own_wording: Grams = frozenset()
    own_names: Grams = frozenset()

    def level(self, gram: str) -> str:
        wording = self.wording.get(gram, 0) - (gram in self.own_wording)
        names = self.names.get(gram, 0) - (gram in self.own_names)
        return _level(wording, names)


@lru_cache(maxsize=4096)
def _level(wording: int, names: int) -> str:
    return f"{min(max(wording, 0).bit_length(), 6)}{min(max(names, 0).bit_length(), 4)}"
