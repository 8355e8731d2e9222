"""A text as the span scorer reads it: in units, each a Chinese character, a word, a run of digits or a mark."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .arrays import Floats
from .encoder import Encoding

UNIT = re.compile(r"[a-z]+|\d+|\S")
_WITHIN_CODE = re.compile(r"(?<=[a-z])\d|(?<=[a-z0-9])[-_][a-z0-9]|(?<=[a-z0-9][-_])[a-z0-9]|(?<=\d)\.\d|(?<=\d\.)\d")
_BREAK = re.compile(r"[。;!?]|,(?!\d)|\.$")
FEATURES_PER_UNIT = 11  # eight of its own, and up to three marks
CUT_PENALTY = 6.0
TAUGHT = "40"  # the level of a word that several phrasings hold, and no name
COMMON_WORDING = "5"  # the lexicon's level for 16 phrasings or more
Span = tuple[int, int]
Mark = tuple[int, int, str]  # a span that something else has recognised, and as what


def word_of(unit: str) -> str:
    return "0" if unit.isdigit() else unit


@dataclass
class Units:
    """A text's units, between one unit for its beginning and one for its end."""

    spans: list[Span]
    features: list[list[str]]
    vectors: Floats | None
    strange: list[bool]  # not known as wording
    glued: list[bool]  # in one token with the unit before
    bound: list[bool]  # in one code or common word with the unit before, like the parts of DA-1108 and 库存
    breaks: list[Span]  # the marks that end a clause

    def allowing(self, spans: Iterable[Span]) -> Floats:
        """A mask that leaves only these spans, given in characters."""
        mask = np.full((len(self.spans),) * 2, -np.inf, np.float32)
        for span in spans:
            if units := self.covering(span):
                mask[units] = 0
        return mask

    def whole_words(self) -> Floats | None:
        """A mask against spans that cut a code or a common word in two, or run over the end of a clause."""
        if not (any(self.bound) or self.breaks):
            return None
        cuts = np.where([*self.bound, False], np.float32(-CUT_PENALTY), np.float32(0))
        mask: Floats = cuts[:-1, None] + cuts[None, 1:]
        return mask + self.avoiding(self.breaks) / 4 if self.breaks else mask

    def avoiding(self, spans: Sequence[Span]) -> Floats:
        """A mask against spans that take in any of these."""
        inside = np.array([any(a <= start < end <= b for a, b in spans) for start, end in self.spans], np.float32)
        so_far = np.cumsum(inside)
        mask: Floats = -2 * CUT_PENALTY * (so_far[None, :] - (so_far - inside)[:, None] > 0).astype(np.float32)
        return mask

    def covering(self, span: Span) -> Span | None:
        """The first and last unit of a span of characters."""
        inside = [index for index, (start, end) in enumerate(self.spans) if start < span[1] and end > span[0]]
        return (inside[0], inside[-1]) if inside else None


def read_units(
    text: str,
    capitals: Sequence[bool],
    marks: Iterable[Mark],
    level: Callable[[str], str],
    encoding: Encoding | None,
    depth: str,
    taught: Sequence[Span] = (),
) -> Units:
    spans = [(0, 0), *(match.span() for match in UNIT.finditer(text)), (len(text), len(text))]
    words = ["^", *(word_of(text[start:end]) for start, end in spans[1:-1]), "$"]
    token_of = encoding.token_of if encoding else [0] * (len(text) + 1)
    levels = [level(word) for word in words]
    pair_levels = [level(f"{left} {right}") for left, right in pairwise(words)]
    for index in [n for n, (start, end) in enumerate(spans) if any(a <= start < end <= b for a, b in taught)]:
        levels[index] = pair_levels[index - 1] = pair_levels[index] = TAUGHT
    features = [["^"], *([] for _ in spans[2:]), ["$"]]
    for index, (start, end) in enumerate(spans[1:-1], 1):
        word = words[index]
        kind = "0" if word == "0" else "." if not word.isalpha() else "a" if word.isascii() else "z"
        spacing = f"{start > spans[index - 1][1]:d}{end < spans[index + 1][0]:d}"
        in_token = f"{token_of[start - 1] == token_of[start]:d}{token_of[end - 1] == token_of[end]:d}"
        case = f"{capitals[start]:d}{capitals[end - 1]:d}{index == 1:d}"
        features[index] = [
            # Only wording is learned by heart. A name that was would be found inside longer names.
            word if levels[index][0] != "0" else "",
            f"{words[index - 1]} {word}<" if pair_levels[index - 1][0] != "0" else "",
            f">{word} {words[index + 1]}" if pair_levels[index][0] != "0" else "",
            f"|{kind}{spacing}{in_token}",
            f"~{kind}{case}{min(end - start, 5)}",
            f"={kind}{levels[index]}",
            f"=<{kind}{pair_levels[index - 1]}",
            f"=>{kind}{pair_levels[index]}",
        ]
    starts, ends = ({span[side]: index for index, span in enumerate(spans[1:-1], 1)} for side in (0, 1))
    for start, end, name in marks:
        if start in starts and end in ends:
            for index in range(starts[start], ends[end] + 1):
                features[index].append(f"@{name}{index == starts[start]:d}{index == ends[end]:d}")
    vectors = None
    if encoding:
        firsts = [0, *(token_of[start] for start, _ in spans[1:-1]), -1]
        lasts = [0, *(token_of[end - 1] for _, end in spans[1:-1]), -1]
        tokens = getattr(encoding, depth)
        vectors = (tokens[firsts] + tokens[lasts]) / 2
    strange = [False] * len(spans)
    for index, word in enumerate(words[1:-1], 1):
        as_word = word.isascii() and levels[index][0] != "0"
        strange[index] = word.isalpha() and not as_word and pair_levels[index - 1][0] == pair_levels[index][0] == "0"
    glued = [0 < start < len(text) and 0 < token_of[start - 1] == token_of[start] for start, _ in spans]
    bound = [
        _WITHIN_CODE.match(text, start) is not None or (is_glued and pair[0] >= COMMON_WORDING)
        for (start, _), is_glued, pair in zip(spans, glued, ["0", *pair_levels], strict=True)
    ]
    return Units(spans, features, vectors, strange, glued, bound, [match.span() for match in _BREAK.finditer(text)])
