"""When not to act: what is forbidden, taken back, supposed, quoted or merely reported does not run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .arguments.plan import ToolPlan
from .language.cues import WIDE, Cue, cues_against_writes, is_asking
from .language.pieces import Piece
from .language.text import Text
from .request import Request

# Words with this score are about a tool.
CLEAR_SCORE = 0.3


@dataclass
class Restraint:
    """What is left of a request once its cues are heeded."""

    text: Text | None  # None: nothing
    cue: Cue | None = None
    forbidden: set[str] = field(default_factory=set)
    reads_only: bool = False

    def allows(self, plan: ToolPlan) -> bool:
        return plan.tool.name not in self.forbidden and (plan.tool.effect == "read" or not self.reads_only)


def restrain(request: Request, plans: Mapping[str, ToolPlan]) -> Restraint:
    cues = [cue for cue in request.cues if cue.kind != "past"]
    usual = plans[request.whole.verdict.tool].usual_cues if cues else frozenset()
    cues = [cue for cue in cues if cue.kind not in usual]
    if wide := next((cue for cue in cues if cue.kind in WIDE), None):
        return Restraint(None, wide)
    text, left = request.text, Restraint(request.text)
    for cue in reversed(cues):
        left.cue = cue
        if cue.kind == "retraction":
            text = text.without(0, cue.end)
            break
        follows_request = cue.start > request.pieces[0].start
        topic = request.judge(cue.start, cue.at) if cue.at - cue.start > 2 else None
        after = cue.at + len(cue.words)
        sides = [request.judge(after, cue.end) if after < cue.end else None, topic]
        named = {side.tool for side in sides if side and side.score > CLEAR_SCORE}
        if not named and (follows_request or len(cue.words) + 1 >= cue.end - cue.start):
            return Restraint(None, cue)
        left.forbidden |= named
        # "Skip the comparison, just buy it" may write. "Buy it, but don't send the order" may not.
        left.reads_only |= follows_request or not named
        # In "the gear oil, don't buy it, see how much is left", the topic belongs to the request too.
        text = text.without(cue.at if topic and topic.score <= CLEAR_SCORE else cue.start, cue.end)
    has_request = any(not any(cue.start <= piece.start < cue.end for cue in cues) for piece in request.pieces)
    left.text = text if has_request and any(map(str.isalpha, text.clean)) else None
    return left


def withheld(request: Request, pieces: Sequence[Piece], plan: ToolPlan) -> Cue | None:
    """The cue that makes a clause about a tool no request to run it. One that only sets the scene is none."""
    cues = [cue for cue in request.cues if cue.kind == "past"]
    if plan.tool.effect == "write":
        cues += cues_against_writes(request.text.clean, request.pieces)
    elif cues and any(is_asking(request.text.clean[piece.start : piece.end + 1]) for piece in pieces):
        return None
    if not (cues := [cue for cue in cues if cue.kind not in plan.usual_cues]):
        return None
    telling = max(pieces, key=lambda piece: request.judge(piece.start, piece.end).scores[plan.index])
    return next((cue for cue in cues if cue.start <= telling.start < cue.end), None)
