"""Resolves a name that a user typed to one record, or to a list of candidate records."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...models.units import UNIT
from ...router.language.text import HAN, clean, is_chinese

MAX_OPTIONS = 5
MIN_SIMILARITY_SCORE = 45  # rapidfuzz ratio, from 0 to 100
MIN_WORD_LENGTH_FOR_TYPO = 6
_ALIAS_SEPARATOR = re.compile(r"[;；|、/\n]|[,，](?! )")


def normalize_names(*names: str, aliases: str = "") -> list[str]:
    """Return the distinct, non-empty normalized forms of `names` and of the delimited list `aliases`."""
    normalized_names = (clean(name).key for name in (*names, *_ALIAS_SEPARATOR.split(aliases)))
    return list(dict.fromkeys(filter(None, normalized_names)))


@dataclass
class NameMatch:
    key: str | None = None
    is_exact: bool = False
    options: list[str] = field(default_factory=list)  # the keys of the candidate records
    is_ambiguous: bool = False


class NameIndex:
    def __init__(self, records: Iterable[tuple[str, Iterable[str]]], *, head_final: bool = False) -> None:
        """`records` contains a (key, normalized names) pair for each record."""
        self._head_final = head_final
        self._first_key_by_name: dict[str, str] = {}
        self._other_keys_by_name: dict[str, list[str]] = {}  # only for the few names that several records share
        self.longest: dict[str, int] = {}  # the maximum name length for each first token
        for key, names in records:
            for name in names:
                if self._first_key_by_name.setdefault(name, key) != key:
                    self._other_keys_by_name.setdefault(name, []).append(key)
                if (first_token := UNIT.match(name)) and len(name) > self.longest.get(first_token[0], 0):
                    self.longest[first_token[0]] = len(name)
        self._names = list(self._first_key_by_name)

    def __contains__(self, name: object) -> bool:
        return name in self._first_key_by_name

    def find_exact_keys(self, name: str) -> list[str]:
        """Return the keys of the records that have the normalized `name`."""
        if name not in self._first_key_by_name:
            return []
        return [self._first_key_by_name[name], *self._other_keys_by_name.get(name, ())]

    def match(self, text: str) -> NameMatch:
        """Try an exact match, then an abbreviation, then a misspelling. If all fail, offer similar names."""
        query = clean(text).key
        if keys := self.find_exact_keys(query):
            return _build_match(keys, is_exact=True)
        containing_names = sorted((name for name in self._names if query in name), key=len) if len(query) > 1 else []
        if keys := self._collect_keys(name for name in containing_names if self._is_abbreviation(query, name)):
            return _build_match(keys)
        from rapidfuzz import fuzz, process

        results = process.extract(query, self._names, scorer=fuzz.ratio, limit=20, score_cutoff=MIN_SIMILARITY_SCORE)
        similar_names = [name for name, _, _ in results]
        if keys := self._collect_keys(name for name in similar_names if _is_misspelling(query, name)):
            return _build_match(keys)
        return NameMatch(options=self._collect_keys([*containing_names[:MAX_OPTIONS], *similar_names])[:MAX_OPTIONS])

    def _collect_keys(self, names: Iterable[str]) -> list[str]:
        keys: dict[str, None] = {}
        for name in names:
            keys |= dict.fromkeys(self.find_exact_keys(name))
            if len(keys) > MAX_OPTIONS:
                break
        return list(keys)

    def _is_abbreviation(self, query: str, name: str) -> bool:
        """Whether the substring `query` can stand for `name`.

        It must not split a word or a number: 620 does not match 6205. With `head_final`, it must also include the
        final noun of a Chinese name: 硫酸 matches 浓硫酸, but not 硫酸钾.
        """
        prefix, _, suffix = name.partition(query)
        if _is_same_word(prefix[-1:], query[0]) or _is_same_word(query[-1], suffix[:1]):
            return False
        return not (self._head_final and is_chinese(query[-1]) and HAN.match(suffix))


def _build_match(keys: list[str], *, is_exact: bool = False) -> NameMatch:
    return NameMatch(keys[0], is_exact) if len(keys) == 1 else NameMatch(options=keys[:MAX_OPTIONS], is_ambiguous=True)


def _is_same_word(left: str, right: str) -> bool:
    """Whether two adjacent characters belong to one ASCII word or number."""
    pair = left + right
    return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())


def _is_misspelling(query: str, name: str) -> bool:
    """A Chinese typo is a homophone, and an English typo is one edit in a word. Numbers must be identical."""
    from anyascii import anyascii
    from rapidfuzz.distance import OSA

    if re.findall(r"\d+", query) != re.findall(r"\d+", name):
        return False
    if is_chinese(query) or is_chinese(name):
        return anyascii(query) == anyascii(name)
    query_words, name_words = query.split(), name.split()
    if "".join(query_words) == "".join(name_words):
        return True
    return len(query_words) == len(name_words) and all(
        actual == expected or (len(expected) >= MIN_WORD_LENGTH_FOR_TYPO and OSA.distance(actual, expected) == 1)
        for actual, expected in zip(query_words, name_words, strict=True)
    )
