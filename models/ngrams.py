"""Tf-idf similarity of a text to every example, on words, word pairs and pieces of words."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np

from .arrays import Floats, Ints
from .usage import Usage

Bag = dict[int, float]

WORD = re.compile(r"[a-z]+|\d+|[^\W\d_]|[?%]")
PAIR_WEIGHT = 0.7
PIECE_WEIGHT = 0.6
PIECE_LENGTH = 4


def bag_of(text: str, marks: Iterable[str] = ()) -> Bag:
    """The text's n-grams, hashed, with their weights. `marks` are extra terms, such as rules that matched."""
    words = ["0" if word.isdigit() else word for word in WORD.findall(text)]
    bag = dict.fromkeys([_hashed(f"{left} {right}") for left, right in pairwise(["^", *words, "$"])], PAIR_WEIGHT)
    for word in words:
        bag.update(_word_terms(word))
    bag.update((_hashed(f"§{mark}"), 1.0) for mark in marks)
    return bag


def _hashed(term: str) -> int:
    return crc32(term.encode())


@lru_cache(maxsize=8192)
def _word_terms(word: str) -> Bag:
    edged = f"<{word[:40]}>"
    pieces = (edged[start : start + PIECE_LENGTH] for start in range(len(edged) - PIECE_LENGTH + 1))
    return {**{_hashed(f"#{piece}"): PIECE_WEIGHT for piece in pieces}, _hashed(word): 1.0}


class NgramIndex:
    def __init__(self, bags: Sequence[Bag], usage: Usage[int]) -> None:
        self._size = len(bags)
        counts = usage.uses
        self._terms = np.array(sorted(counts), dtype=np.int64)
        frequencies = np.array([counts[term] for term in self._terms.tolist()])
        shares = np.array([usage.wording_share(term) for term in self._terms.tolist()])
        self._idf = (np.log((1 + self._size) / (1 + frequencies)) + 1) * shares
        self._unseen_idf = (math.log(1 + self._size) + 1) * usage.unseen_share
        self._starts = np.concatenate([[0], np.cumsum(frequencies)])
        vectors = [self._vector(bag) for bag in bags]
        order = np.argsort(np.concatenate([terms for terms, _ in vectors]), kind="stable")
        self._rows = np.repeat(np.arange(self._size, dtype=np.int32), [len(terms) for terms, _ in vectors])[order]
        self._weights = np.concatenate([weights for _, weights in vectors])[order].astype(np.float32)

    def similarities(self, bag: Bag) -> Floats:
        terms, weights = self._vector(bag)
        starts = self._starts[terms]
        lengths = self._starts[terms + 1] - starts
        postings = np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
        products = self._weights[postings] * np.repeat(weights, lengths)
        return np.bincount(self._rows[postings], products, self._size).astype(np.float32)

    def holders(self, gram: str) -> Ints:
        """The examples that hold a word, or two with a space between."""
        term = int(np.searchsorted(self._terms, hashed := _hashed(gram)))
        is_seen = term < len(self._terms) and self._terms[term] == hashed
        return self._rows[self._starts[term] : self._starts[term + 1]] if is_seen else self._rows[:0]

    def _vector(self, bag: Bag) -> tuple[Ints, Floats]:
        """Unseen terms count towards the length, so a text of unknown words is like nothing."""
        hashes = np.fromiter(bag, np.int64, len(bag))
        terms = np.minimum(np.searchsorted(self._terms, hashes), len(self._terms) - 1)
        seen = self._terms[terms] == hashes
        weights = np.fromiter(bag.values(), np.float64, len(bag)) * np.where(seen, self._idf[terms], self._unseen_idf)
        return terms[seen], weights[seen] / math.sqrt(weights @ weights)
