"""Where the tuned layers say that a further request begins. That takes one pass, however many pieces there are."""

from itertools import pairwise

from ..models.arrays import Floats
from .language.pieces import Piece
from .language.text import EDGE_MARKS
from .request import Request

NEAR = 2  # tokens: so close together, two guesses are about one joint
UNMARKED = -1.5  # the log odds from which a place with no mark or connective is weighed as a joint


def tagged_pieces(request: Request, weights: Floats) -> tuple[list[Piece], list[float]]:
    """The request's pieces, cut wherever else a request may begin, and the log odds that each begins one."""
    encoding, pieces = request.whole.encoding, request.pieces
    assert encoding is not None
    odds = encoding.tuned @ weights[:-1] + weights[-1]
    starts = {}
    for piece in pieces:
        near = slice(max(0, encoding.token_of[piece.start] - NEAR), encoding.token_of[piece.start] + NEAR + 1)
        starts[piece.start] = float(odds[near].max())
    for piece in pieces:
        odds[max(0, encoding.token_of[piece.start] - NEAR) : encoding.token_of[piece.start] + NEAR + 1] = UNMARKED
    odds[0] = odds[-1] = UNMARKED
    while odds[token := int(odds.argmax())] > UNMARKED:
        starts[encoding.offsets[token][0]] = float(odds[token])
        odds[max(0, token - NEAR) : token + NEAR + 1] = UNMARKED
    pieces = [part for piece in pieces for part in _cut(request.text.clean, piece, sorted(starts))]
    return pieces, [starts[piece.start] for piece in pieces]


def _cut(text: str, piece: Piece, starts: list[int]) -> list[Piece]:
    inside = [start for start in starts if piece.start < start < piece.end and text[start] not in EDGE_MARKS]
    return [
        Piece(start, start + len(text[start:end].rstrip(EDGE_MARKS)), "nothing" if start > piece.start else piece.joint)
        for start, end in pairwise([piece.start, *inside, piece.end])
    ]
