"""Read a request for tools that have no examples, part by part.

Made-up examples are all short and whole, so the splitter cannot learn from them what a heading, a scene or a clause
without a subject looks like. The tools' wording shows it instead.
"""

from collections.abc import Callable
from dataclasses import dataclass

from .arguments.senses import sense_of
from .classifier import Clause
from .ellipsis import carry_over, checked_or_undone, topic_of, written_out
from .language.pieces import Piece, comes_first
from .language.talk import CHECK, COMPLAINT, CONDITION, ORDER, STATEMENT
from .language.text import Text, clean, is_chinese
from .lexicon import Lexicon
from .request import Request
from .restraint import CLEAR_SCORE
from .roles import STRANGE, Part, is_scene, part_of, parts_of
from .steps import Step

# The steps that a clause asks for, if any. The pieces are where it stands in the request.
ClauseReader = Callable[[Clause, list[Piece]], list[Step]]

# The chance that a part may be left out: a scene by its form, words that no tool fits, and the same as an order.
SCENE = 0.97
ASIDE = 0.85
UNSERVED = 0.1
CONDITIONAL = 0.45
MAY_BE_A_VALUE = 0.6
UNMARKED_JOINT = 0.9
LIKELY = 0.6
SLACK = 0.5


def suits(request: Request, lexicon: Lexicon) -> bool:
    """Whether the request seems to be for tools without examples, and for those alone."""
    whole = request.whole.quick
    if not lexicon.plans[whole.tool].senses or whole.kind not in ("tool", "none"):
        return False
    verdicts = (request.judge(piece.start, piece.end) for piece in request.pieces)
    return all(lexicon.plans[each.tool].senses or each.score < CLEAR_SCORE for each in verdicts)


@dataclass
class _Read:
    part: Part
    steps: list[Step]


class Piecewise:
    def __init__(
        self, request: Request, lexicon: Lexicon, clause_of: Callable[[Text], Clause], read: ClauseReader
    ) -> None:
        self._request, self._lexicon, self._clause_of, self._read = request, lexicon, clause_of, read
        self._done: list[_Read] = []
        self._topic: list[str] = []
        self._is_checking = False  # under a heading such as "check these:"
        self.confidence = 1.0

    def steps(self) -> list[Step]:
        """Empty if it is one clause, or if no part asks for anything."""
        parts = parts_of(self._request, self._lexicon)
        if len(parts) == 1:
            return self._steps_of(parts[0])
        for index, part in enumerate(parts):
            # Before "and also", even a complaint is a request.
            following = parts[index + 1].joint if index + 1 < len(parts) else ""
            is_asked = following == "sequence" and part.subjects and not part.is_heading
            if is_scene(part, self._lexicon) and not is_asked:
                self._leave_out(part, SCENE)
            elif not self._adds_to_last(part):
                steps = self._shared_verb(parts, index) or self._leaning(part) or self._after_complaint(parts, index)
                self._take(part, steps or self._steps_of(part), following)
        for index in range(1, len(self._done)):
            left, right = self._done[index - 1 : index + 1]
            if comes_first(self._request.text.clean, left.part.pieces, right.part.pieces):
                self._done[index - 1 : index + 1] = right, left
                break
        return [step for each in self._done for step in each.steps]

    def _steps_of(self, part: Part, instead: Text | None = None) -> list[Step]:
        start, end = part.pieces[0].start, part.pieces[-1].end
        return self._read(self._clause_of(instead) if instead else self._request.clause(start, end), part.pieces)

    def _take(self, part: Part, steps: list[Step], following: str) -> None:
        text = part.text.clean
        is_order = part.joint == "sequence" or following == "conjunction" or ORDER.search(text) is not None
        if not steps or (not is_order and self._is_vague(part, steps[0])):
            return self._leave_out(part, UNSERVED if is_order or part.joint == "conjunction" else ASIDE)
        self._topic = topic_of(steps[-1], self._lexicon)
        self.confidence *= UNMARKED_JOINT if part.joint == "nothing" else 1
        last = self._done[-1].steps[-1] if self._done else None
        if last and part.joint == "conjunction" and last.plan is steps[0].plan:
            carry_over(steps[0], last)
        # People say one thing twice more often than they want it done twice.
        if last and part.joint != "sequence" and len(steps) == 1:
            if not steps[0].differs_from(last):
                last.found.values |= steps[0].found.values
                return None
            if part.joint == "pause" and _only_repeats(part, steps[0], last):
                return None
        return self._done.append(_Read(part, steps))

    def _is_vague(self, part: Part, step: Step) -> bool:
        if part.subjects or part.has_values:
            return False
        is_told = STATEMENT.search(part.text.clean) is not None
        return self._lexicon.strangeness(part.text.clean) >= STRANGE or (is_told and step.confidence < ASIDE)

    def _leave_out(self, part: Part, chance: float) -> None:
        self.confidence *= min(chance, CONDITIONAL) if CONDITION.search(part.text.clean) else chance
        self._topic = part.names or self._topic
        self._is_checking |= part.is_heading and CHECK.search(part.text.clean) is not None
        if self._done and chance == ASIDE:
            last = self._done[-1].steps[-1]
            if any(each.kind == "string" for each in last.plan.unfilled(last.found.values)):
                self.confidence *= MAY_BE_A_VALUE

    def _adds_to_last(self, part: Part) -> bool:
        """In "start the centrifuge, and run it for five minutes", the second part only gives an argument."""
        if not self._done or part.joint in ("sequence", "nothing") or not part.has_values:
            return False
        before = self._done[-1]
        last = before.steps[-1]
        if len(before.steps) > 1 or (not last.missing and not set(part.names) <= set(self._topic)):
            return False
        joined = part_of([*before.part.pieces, *part.pieces], self._request, self._lexicon)
        steps = self._steps_of(joined)
        if len(steps) != 1 or steps[0].found.values.keys() <= last.found.values.keys():
            return False
        was_vague = last.confidence < ASIDE and steps[0].confidence > last.confidence
        if (steps[0].differs_from(last) or steps[0].confidence < LIKELY) and not was_vague:
            return False
        self._done[-1] = _Read(joined, steps)
        return True

    def _shared_verb(self, parts: list[Part], index: int) -> list[Step]:
        """ "Turn off wifi and bluetooth": a thing on its own takes the place of its neighbour's."""
        part = parts[index]
        if not part.is_thing:
            return []
        earlier = (n - 1 for n in range(index, 0, -1) if _listed(parts[n : index + 1]))
        later = (n for n in range(index + 1, len(parts)) if _listed(parts[index + 1 : n + 1]))
        thing = part.text.as_typed(part.subjects[0][0], part.subjects[-1][1])
        for donor in (parts[n] for n in (*earlier, *later)):
            if donor.subjects and not donor.is_thing:
                text, start, end = donor.text, donor.subjects[0][0], donor.subjects[-1][1]
                gap = "" if is_chinese(text.clean) else " "
                return self._steps_of(part, clean(gap.join([text.as_typed(0, start), thing, text.as_typed(end)])))
        if self._is_checking:
            return self._steps_of(
                part, clean(f"查看{thing}" if is_chinese(self._request.text.clean) else f"check {thing}")
            )
        return []

    def _after_complaint(self, parts: list[Part], index: int) -> list[Step]:
        """In "the screen is too bright, set it to 30", only the complaint says what is to be set."""
        before, part = parts[index - 1], parts[index]
        if not index or part.subjects or not part.has_values or not COMPLAINT.search(before.text.clean):
            return []
        return self._steps_of(part_of([*before.pieces, *part.pieces], self._request, self._lexicon))

    def _leaning(self, part: Part) -> list[Step]:
        """A part that names no subject is about the last one, unless its words fit something else better."""
        last = self._done[-1].steps[-1] if self._done else None
        if part.subjects:
            return []
        if last and (step := checked_or_undone(part.text, last, self._lexicon)):
            return [step]
        text = part.text.clean
        if not self._topic:
            return []
        fit = self._lexicon.strangeness(text, self._topic)
        is_foreign = not any(self._lexicon.about(self._topic))
        if not is_foreign and fit > self._lexicon.strangeness(text) + SLACK:
            return []
        steps = self._steps_of(part, written_out(part.text, self._topic))
        if not is_foreign and not (steps and steps[0].confidence > LIKELY and (fit < STRANGE or part.has_values)):
            return []
        for step in steps if last else ():
            carry_over(step, self._done[-1].steps[-1])
        return steps


def _only_repeats(part: Part, step: Step, last: Step) -> bool:
    """In "number 4 in the playlist, play it", the second part is only the first one's verb."""
    sense = sense_of(last.plan.senses, last.found.values)
    other = sense_of(step.plan.senses, step.found.values)
    is_same = sense and other and step.plan is last.plan and sense.action == other.action
    return bool(is_same) and not part.subjects and not part.has_values


def _listed(parts: list[Part]) -> bool:
    return all(part.joint == "conjunction" for part in parts)
