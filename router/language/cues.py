"""Cues that a clause is not a request to act: a prohibition, a retraction, a supposition, a report, a quotation."""

from dataclasses import dataclass

from .data import any_of, language_data
from .pieces import Piece

_DATA = language_data("cues")
_ASKING = any_of(_DATA["asking"])
_AGAINST_WRITES = {kind: any_of(patterns) for kind, patterns in _DATA["against_writes"].items()}
# These reach across commas; the others stay within their piece.
WIDE = ("quotation", "hypothetical")
NARROW = ("retraction", "prohibition", "past")
_PATTERNS = {kind: any_of(_DATA[kind]) for kind in (*WIDE, *NARROW)}
DESCRIPTIONS = {
    "prohibition": "a prohibition",
    "retraction": "taken back",
    "hypothetical": "a condition or a supposition",
    "past": "a report of the past",
    "quotation": "quoted",
    "reversal": "a wish to stop or undo, which this tool cannot do",
    "question": "a question about the action",
    "deferral": "meant for later",
    "deed": "a report of the past",
}


@dataclass(frozen=True)
class Cue:
    """`start` and `end` bound the stretch that the cue governs."""

    kind: str
    words: str
    at: int
    start: int
    end: int

    def __str__(self) -> str:
        return f"{DESCRIPTIONS[self.kind]} (“{self.words}”)"


def find_cues(text: str, pieces: list[Piece]) -> list[Cue]:
    found = [
        Cue(kind, match[0], match.start(), 0, len(text)) for kind in WIDE if (match := _PATTERNS[kind].search(text))
    ]
    for start, end in _phrases(pieces):
        for kind in NARROW:
            match = _PATTERNS[kind].search(text[start:end])
            if match and (kind != "past" or not is_asking(text[start : end + 1])):
                found.append(Cue(kind, match[0], start + match.start(), start, end))
                break
    return found


def cues_against_writes(text: str, pieces: list[Piece]) -> list[Cue]:
    return [
        Cue(kind, match[0], start + match.start(), start, end)
        for start, end in _phrases(pieces)
        for kind, pattern in _AGAINST_WRITES.items()
        if (match := pattern.search(text[start:end]))
    ]


def is_asking(text: str) -> bool:
    return _ASKING.search(text) is not None


def _phrases(pieces: list[Piece]) -> list[tuple[int, int]]:
    """A cue reaches over "and": "don't order bolts and nuts" forbids both."""
    phrases: list[tuple[int, int]] = []
    for piece in pieces:
        phrases.append((phrases.pop()[0] if piece.joint == "conjunction" else piece.start, piece.end))
    return phrases
