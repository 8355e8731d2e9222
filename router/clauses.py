"""Split a request into the requests that it holds. A comma may join two, or only set the scene for one."""

import math
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

from ..models.arrays import Floats
from ..models.calibration import logistic
from ..models.units import UNIT
from .classifier import Verdict
from .joints import tagged_pieces
from .language.pieces import JOINT_KINDS, Piece
from .request import Request

# The quick verdict on the text between two positions.
Judge = Callable[[int, int], Verdict]

# Each feature's weight before a catalogue's own examples adjust it.
PRIOR = {
    "sequence": 0.0,
    "stop": -3.0,
    "conjunction": -2.0,
    "pause": -3.0,
    "nothing": -5.5,
    "left score": 3.0,
    "right score": 3.0,
    "weaker score": 3.0,
    "weaker confidence": 1.5,
    "weaker of the whole sides": 1.0,
    "joined score": -3.0,
    "joined score of the lesser": 3.0,
    "joined goal score": -3.0,
    "best score as no call": -1.5,
    "shortness": -1.0,
}
# Two sides for one tool are read apart if both are this sure. They are joined again unless their arguments differ.
SURE_SIDE = 0.6
# A piece in which a second tool scores this well may be two requests with nothing between them.
RIVAL_SCORE = 0.24
MAX_CUTS = 15
NO_RIVAL = 0.12
PLAIN = 0.97
# A joint in doubt is put to the deep head, which is sure of one tool five times as often if there is one request.
IN_DOUBT, READS_AS_ONE = 2.5, 1.6
# The tuned layers decide alone at these log odds. Otherwise the two sides are judged too, and both opinions count.
SURE_TAG = 4.0
TAG_WEIGHT, OWN_WEIGHT, BIAS = 0.7, 0.8, 1.0


def with_unmarked_joints(text: str, pieces: Sequence[Piece], judge: Judge) -> list[Piece]:
    found = []
    for piece in pieces:
        verdict = judge(piece.start, piece.end)
        has_rival = verdict.rival_score > max(RIVAL_SCORE, verdict.score / 2) and verdict.kind == "tool"
        cut = _best_cut(text, piece, judge) if has_rival else None
        if cut is None:
            found.append(piece)
        else:
            found += [Piece(piece.start, len(text[:cut].rstrip()), piece.joint), Piece(cut, piece.end, "nothing")]
    return found


def _best_cut(text: str, piece: Piece, judge: Judge) -> int | None:
    cuts = [unit.start() for unit in UNIT.finditer(text, piece.start, piece.end) if unit[0].isalpha()][2:-1]
    cuts = [cut for cut in cuts if not text[cut - 1 : cut + 1].isascii() or text[cut - 1] == " "]

    def weaker_side(cut: int) -> float:
        left, right = judge(piece.start, cut), judge(cut, piece.end)
        return min(left.score, right.score) if left.column != right.column else 0.0

    if not 0 < len(cuts) <= MAX_CUTS:
        return None
    # Every third place first, then the neighbours of the best.
    rough = max(range(min(1, len(cuts) - 1), len(cuts), 3), key=lambda index: weaker_side(cuts[index]))
    if weaker_side(cuts[rough]) < RIVAL_SCORE:
        return None
    best = max(cuts[max(0, rough - 1) : rough + 2], key=weaker_side)
    return best if weaker_side(best) > judge(piece.start, piece.end).score else None


def joint_features(pieces: Sequence[Piece], first: int, joint: int, judge: Judge) -> list[float] | None:
    """Evidence that piece `joint` starts a new request, if the last began at `first`. None if both ask the same."""
    last = next((n - 1 for n in range(joint + 1, len(pieces)) if pieces[n].joint == "sequence"), len(pieces) - 1)
    left = judge(pieces[first].start, pieces[joint - 1].end)
    right, rest = judge(pieces[joint].start, pieces[joint].end), judge(pieces[joint].start, pieces[last].end)
    if pieces[joint].joint == "sequence":
        right = max(right, rest, key=lambda verdict: verdict.score)
    if left.column == right.column:
        return None
    joined = judge(pieces[first].start, pieces[joint].end)
    shorter = min(pieces[joint - 1].end - pieces[first].start, pieces[joint].end - pieces[joint].start)
    return [
        *(float(pieces[joint].joint == kind) for kind in JOINT_KINDS),
        min(left.score, 0.7),
        min(right.score, 0.7),
        min(left.score, right.score),
        min(left.confidence, right.confidence),
        min(left.score, rest.score),
        joined.score,
        float(min(joined.scores[left.column], joined.scores[right.column])),
        float(judge(pieces[0].start, pieces[-1].end).other_scores[0]),
        float(max(left.other_scores.max(), right.other_scores.max())),
        max(0.0, math.log(4 / shorter)),
    ]


@dataclass
class Split:
    pieces: list[Piece]
    clauses: list[range]  # of pieces
    confidence: float  # that every joint was judged rightly


@dataclass
class Splitter:
    weights: Floats
    with_arguments: Container[str]  # the tools that two clauses might call differently
    tagger: Floats | None = None  # over the tuned layers, if they have learned to find joints

    def clauses_of(self, request: Request) -> Split:
        pieces, tagged = request.pieces, None
        if self.tagger is not None:
            pieces, tagged = tagged_pieces(request, self.tagger)
        elif self._is_single(pieces, request.whole.quick):
            return Split(pieces, [range(len(pieces))], 1.0)
        else:
            pieces = with_unmarked_joints(request.text.clean, pieces, request.judge)
        clauses, first, confidence = [], 0, 1.0
        for joint in range(1, len(pieces)):
            if tagged and abs(tagged[joint]) > SURE_TAG:
                odds = tagged[joint]
            elif features := joint_features(pieces, first, joint, request.judge):
                odds = float(self.weights @ features)
                if tagged:
                    odds = TAG_WEIGHT * tagged[joint] + OWN_WEIGHT * odds + BIAS
                elif abs(odds) < IN_DOUBT and pieces[joint].joint != "sequence" and self._reads_as_one(request):
                    odds -= READS_AS_ONE
            else:
                odds = math.inf if self._are_two_calls(pieces, first, joint, request.judge) else -math.inf
            confidence *= logistic(abs(odds))
            if odds > 0:
                clauses.append(range(first, joint))
                first = joint
        return Split(pieces, [*clauses, range(first, len(pieces))], confidence)

    def _is_single(self, pieces: Sequence[Piece], whole: Verdict) -> bool:
        """Whether the whole text is so plainly one thing that its pieces need not be judged."""
        if any(piece.joint == "sequence" for piece in pieces):
            return False
        plain_call = whole.rival_score < NO_RIVAL and whole.confidence > PLAIN and whole.tool not in self.with_arguments
        return plain_call or max(whole.others["goals"], whole.others["unrelated"]) > PLAIN

    def _reads_as_one(self, request: Request) -> bool:
        whole = request.whole.verdict
        stands_out = whole.confidence > 0.9 and whole.rival_score < 0.35 * whole.score
        return stands_out and whole.tool not in self.with_arguments

    def _are_two_calls(self, pieces: Sequence[Piece], first: int, joint: int, judge: Judge) -> bool:
        """For two sides that ask for the same tool."""
        left, right = judge(pieces[first].start, pieces[joint - 1].end), judge(pieces[joint].start, pieces[joint].end)
        sure = pieces[joint].joint == "sequence" or min(left.confidence, right.confidence) > SURE_SIDE
        return sure and left.tool in self.with_arguments
