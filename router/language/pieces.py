"""Cut cleaned text at every mark or connective where one request might end and another begin."""

import re
from dataclasses import dataclass

from .data import any_of, language_data
from .text import EDGE_MARKS, whole_words

# Strongest first: a run of several connectives is of its strongest kind.
JOINT_KINDS = ("sequence", "stop", "conjunction", "pause", "nothing")
_DATA = language_data("connectives")
_JOINT = re.compile(whole_words("|".join(f"(?P<{kind}>{'|'.join(_DATA[kind])})" for kind in JOINT_KINDS[:-1])))
_OPENING = any_of(_DATA["opening"])
_ASSENT = any_of([f"(?:(?:{'|'.join(_DATA['assent'])})[,。.!]+ ?)+(?=\\w)"])
_LATER, _EARLIER = (any_of(_DATA["order"][which]) for which in ("later", "earlier"))
_QUOTED = re.compile(r'"[^"\n]{1,200}"|《[^》\n]{1,200}》')
CONJUNCTION = any_of(_DATA["conjunction"])
REFERENCE = any_of(_DATA["reference"])
NEW_SUBJECT, EVERYTHING = any_of(_DATA["new_subject"]), any_of(_DATA["everything"])


@dataclass(frozen=True)
class Piece:
    start: int
    end: int
    joint: str  # what comes before it: one of JOINT_KINDS, or "" for the first piece


def find_pieces(text: str) -> list[Piece]:
    unquoted = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)
    pieces: list[Piece] = []
    start = 0
    kinds: list[str] = []
    for match in [*_JOINT.finditer(unquoted), None]:
        end = match.start() if match else len(text)
        words = text[start:end]
        if stripped := words.strip(EDGE_MARKS):
            start += words.index(stripped)
            joint = min(kinds, key=JOINT_KINDS.index) if pieces else ""
            pieces.append(Piece(start, start + len(stripped), joint))
            kinds = []
        if match:
            start = match.end()
            kinds.append(str(match.lastgroup))
    return pieces


def comes_first(text: str, left: list[Piece], right: list[Piece]) -> bool:
    """Whether the right clause is to run before the left, as in "before you order, compare prices"."""
    lead_in = text[left[-1].end : right[0].end]
    return bool(_LATER.search(text[left[0].start : right[0].start]) or _EARLIER.match(lead_in.lstrip(EDGE_MARKS)))


def after_opening(text: str, start: int, end: int) -> int:
    """Where a request starts once its "first" or 先 is left out."""
    opening = _OPENING.match(text, start, end - 2)
    return opening.end() + text.startswith(" ", opening.end()) if opening else start


def after_assent(text: str) -> int:
    """Where a request starts once its "OK," or 行， is left out."""
    return assent.end() if (assent := _ASSENT.match(text)) else 0
