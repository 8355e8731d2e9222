"""What each piece of a request is there for, judged by its words: a request, a scene, a bare thing or a bare value."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from ..models.units import Span
from .arguments.senses import value_spans
from .clauses import with_unmarked_joints
from .language.literals import LITERAL
from .language.pieces import Piece
from .language.talk import AVERTING, COMPLAINT, GLUE, ORDER, REASON, STATEMENT, spans_of
from .language.text import Text, is_chinese
from .lexicon import Lexicon
from .request import Request

HEADED = "stop"  # the joint after a heading
# Pieces that leave this many characters unexplained are not plainly one request.
STRANGE = 1.5
_CUT = re.compile(
    r"(?P<colon>: ?)|(?<![秒钟时天分最然往向之以随稍延落])"
    r"(?:[完好]?[之以]?后|[完好]了?)(?=告诉|确认|查|看[看下一]|检查|把)|(?<=先..)再"
)
_CODE = re.compile(r"[a-z0-9][a-z0-9_.@#+-]*")


@dataclass
class Part:
    pieces: list[Piece]
    text: Text
    subjects: list[Span]
    has_values: bool
    is_bare: bool  # it has no verb
    is_heading: bool

    @property
    def joint(self) -> str:
        return self.pieces[0].joint

    @property
    def names(self) -> list[str]:
        return [self.text.clean[start:end] for start, end in self.subjects]

    @property
    def is_thing(self) -> bool:
        return self.is_bare and bool(self.subjects) and not self.has_values

    @property
    def is_value(self) -> bool:
        return self.is_bare and self.has_values and not self.subjects


def parts_of(request: Request, lexicon: Lexicon) -> list[Part]:
    """The pieces, cut at headings too, and with bare values joined to what they belong to."""
    text = request.text.clean
    pieces = [cut for piece in request.pieces for cut in _cut(piece, request, lexicon)]
    parts = [part_of([piece], request, lexicon) for piece in pieces]
    groups = [[pieces[0]]]
    for index, (left, right) in enumerate(pairwise(parts), 1):
        # In "5分钟后再关机", the time belongs to what follows.
        leads = "后" in text[right.pieces[0].end - 1 : right.pieces[0].end + 2] and index + 1 < len(parts)
        waits = left.is_value and len(groups[-1]) == 1
        trails = right.is_value and not leads and right.joint != "sequence"
        if waits or trails or (left.is_thing and not right.subjects and not left.is_heading):
            groups[-1] += right.pieces
        else:
            groups.append([*right.pieces])
    return parts if len(groups) == len(parts) else [part_of(group, request, lexicon) for group in groups]


def part_of(pieces: list[Piece], request: Request, lexicon: Lexicon) -> Part:
    own = request.clause(pieces[0].start, pieces[-1].end).text
    text = own.clean
    values = [span for span in value_spans(text) if text[slice(*span)] not in ("一", "a", "an", "one")]
    values += spans_of(lexicon.values, text)
    subjects = [span for span in lexicon.subjects_in(text) if not _within(span, values)]
    if is_chinese(request.text.clean):
        values += [span for span in spans_of(_CODE, text) if not _within(span, subjects)]
    explained = [*subjects, *values, *spans_of(lexicon.labels, text), *spans_of(GLUE, text)]
    is_bare = all(_within((at, at + 1), explained) for at, char in enumerate(text) if char.isalnum())
    is_heading = request.text.clean[pieces[-1].end :].lstrip().startswith(":")
    return Part(pieces, own, subjects, bool(values), is_bare, is_heading)


def is_scene(part: Part, lexicon: Lexicon) -> bool:
    """Whether its form alone shows that it asks for nothing, if another part does."""
    text = part.text.clean
    if part.is_heading:
        return not (part.has_values and part.subjects)
    if part.joint == "sequence":
        return False
    if REASON.search(text):
        return not (part.subjects and ORDER.search(text))
    if ORDER.search(text):
        return False
    if COMPLAINT.search(text):
        return not part.has_values
    return STATEMENT.search(text) is not None and lexicon.strangeness(text) >= STRANGE


def _cut(piece: Piece, request: Request, lexicon: Lexicon) -> list[Piece]:
    text = request.text.clean
    literals = spans_of(LITERAL, text)
    for match in _CUT.finditer(text, piece.start + 2, piece.end - 1):
        labelled = any(end == match.start() for _, end in spans_of(lexicon.labels, text))
        if not _within(match.span(), literals) and not (match["colon"] and labelled):
            rest = Piece(match.end(), piece.end, HEADED if match["colon"] else "sequence")
            return [replace(piece, end=match.start()), *_cut(rest, request, lexicon)]
    if lexicon.strangeness(text[piece.start : piece.end]) < STRANGE:
        return [piece]
    sides = with_unmarked_joints(text, [piece], request.judge)
    parts = [part_of([side], request, lexicon) for side in sides]
    # 取消定时关机 is not 取消定时, then 关机.
    is_one_tool = len({request.judge(side.start, side.end).tool for side in sides}) == 1
    if is_one_tool and (AVERTING.search(parts[0].text.clean) or not all(part.subjects for part in parts)):
        return [piece]
    are_plain = all(not part.is_thing and lexicon.strangeness(part.text.clean) < 1 for part in parts)
    return sides if are_plain else [piece]


def _within(span: Span, others: list[Span]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in others)
