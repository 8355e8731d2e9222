"""From a request to its steps, or to the reason why it has none: L1, restraint, clauses, L2, arguments."""

from copy import deepcopy
from dataclasses import dataclass, replace

from ..models.encoder import Encoder
from ..models.units import UNIT
from .arguments.found import Found
from .arguments.rewording import Reading, Reworder, TooIntricateError
from .classifier import Clause, Verdict
from .context import share_arguments
from .decision import Action, Candidate, Tier
from .fitted import Fitted
from .followups import REQUEST_SCORE, FollowUp, amended, split_at_slip
from .language.cues import WIDE, cues_against_writes
from .language.pieces import Piece, after_assent, comes_first
from .language.text import Text
from .lessons import Lesson, Lessons
from .lexicon import Lexicon
from .misgivings import weigh_misgivings
from .piecewise import Piecewise, suits
from .request import Request
from .restraint import restrain, withheld
from .rules import PatternSet, RuleMatch, Rules
from .steps import Step

# Longer than any command: a pasted log or letter, whose every part would have to be understood.
MAX_JUDGED_UNITS = 160  # Chinese characters, words, numbers and marks
MAX_JUDGED_PIECES = 16
_WHY_NOT = {
    "goals": "it is a goal whose steps are not given",
    "unrelated": "it is about something that no tool does",
    "remarks": "it is a remark, not a request",
    "none": "no tool fits it",
}


@dataclass
class Steps:
    steps: list[Step]
    confidence: float = 1.0  # that the request holds these and no others


@dataclass
class NoSteps:
    action: Action
    verdict: Verdict
    reason: str
    confidence: float = 1.0
    several: bool = False
    tier: Tier = "l2"
    is_unsure: bool = False
    is_aside: bool = False  # the conversation's subject stays what it was


class Parts:
    """What every request's cascade shares."""

    def __init__(self, fitted: Fitted, encoder: Encoder | None) -> None:
        self.fitted = fitted
        self.rules = Rules(fitted.catalog, fitted.reader.pools, fitted.examples)
        self.lessons = Lessons()
        self.lexicon = Lexicon(fitted.plans)
        self._encoder = encoder
        self._complexity = PatternSet(fitted.catalog.complexity_rules)

    def clause_of(self, text: Text) -> Clause:
        return Clause(text, self.fitted.classifier, self._encoder, self._complexity, self.lessons.sway(text.clean))


class Cascade:
    """Reads one request."""

    def __init__(self, parts: Parts) -> None:
        self._fitted, self._rules, self._clause_of = parts.fitted, parts.rules, parts.clause_of
        self._lessons, self._lexicon = parts.lessons, parts.lexicon
        self._reworder = Reworder(parts.fitted.reader, parts.clause_of)
        self._follow_up = FollowUp(self._reworder, parts.fitted.reader.pools, parts.clause_of)

    def read(self, text: Text, earlier: list[Step]) -> Steps | NoSteps:
        request = Request(text, self._clause_of)
        if self._lessons.exact and (lesson := self._lessons.exact.get(text.key)):
            return self._as_taught(lesson, request.whole, earlier)
        if (
            max(len(UNIT.findall(text.clean)), len(text.clean) // 6) > MAX_JUDGED_UNITS
            or len(request.pieces) > MAX_JUDGED_PIECES
        ):
            return NoSteps("pass", request.whole.quick, "it is too long to be judged as a command")
        if earlier and (start := after_assent(text.clean)):
            request = Request(text.part(start, len(text.clean)), self._clause_of)
        try:
            return self._read(request, earlier)
        except TooIntricateError:
            return NoSteps("pass", request.whole.quick, "it can be read in too many ways", several=True)

    def _read(self, request: Request, earlier: list[Step]) -> Steps | NoSteps:
        text, whole = request.text, request.whole
        if earlier and not request.cues and (steps := self._follow_up.read(earlier, whole)):
            return Steps(steps)
        match = self._rules.example(text)
        if not match and not (request.pieces and any(map(str.isalpha, text.clean))):
            return NoSteps("pass", whole.quick, "it has no words")
        if match and match.tool not in self._fitted.plans:
            kind = match.tool.lstrip("§")
            return NoSteps(
                "plan" if kind == "goals" else "pass",
                whole.quick,
                _WHY_NOT[kind],
                tier="l1",
                is_aside=kind == "remarks",
            )
        if match := match or self._by_pattern(request, text):
            outcome: Steps | NoSteps = Steps(self._by_rule(match, whole))
        else:
            outcome = self._amended(text) or self._restrained(request)
        if isinstance(outcome, Steps):
            share_arguments(outcome.steps, earlier, text.clean)
        return outcome

    def _as_taught(self, lesson: Lesson, clause: Clause, earlier: list[Step]) -> Steps | NoSteps:
        reason = "a person has corrected this request"
        if not lesson.calls:
            return NoSteps("plan" if lesson.action == "plan" else "pass", clause.quick, reason, tier="l1")
        steps = []
        for tool, arguments in lesson.calls:
            plan = self._fitted.plans[tool]
            found = self._reworder.read(plan, clause.text).found if arguments is None else Found(deepcopy(arguments))
            found.values = {name: value for name, value in found.values.items() if name in plan.tool.parameters}
            steps.append(Step(plan, clause.text, found, [Candidate(tool, 1.0)], "l1", reason))
        if any(step.missing for step in steps):
            share_arguments(steps, earlier, clause.text.clean)
        return Steps(steps)

    def _amended(self, text: Text) -> Steps | NoSteps | None:
        """Read "buy 5 tons, sorry, 8 tons" as it was meant. None if there is no such slip."""
        halves = split_at_slip(text)
        if not halves:
            return None
        said, meant = (Request(half, self._clause_of) for half in halves)
        first = self._restrained(said) if said.pieces and meant.pieces else None
        if not isinstance(first, Steps) or not first.steps[-1].plan.tool.parameters:
            return None
        # "Import a.csv, sorry, import b.csv" says the whole request again.
        is_value = not meant.cues and meant.whole.quick.score < REQUEST_SCORE
        if is_value and (step := amended(first.steps[-1], meant.text, self._reworder)):
            return Steps([*first.steps[:-1], step], first.confidence)
        second = self._restrained(meant)
        if isinstance(second, Steps) and len(first.steps) == 1:
            second.steps[0].found.values = {
                **(first.steps[0].found.values if first.steps[0].plan is second.steps[0].plan else {}),
                **second.steps[0].found.values,
            }
            share_arguments(second.steps, first.steps, meant.text.clean)
            return second
        return NoSteps("pass", said.whole.verdict, "it changes its mind, and the change is unclear")

    def _restrained(self, request: Request) -> Steps | NoSteps:
        left = restrain(request, self._fitted.plans)
        if left.cue is None:
            return self._by_clauses(request)
        verdict = request.whole.verdict
        # "If stock is low, order more" needs a plan with a decision in it.
        conditional = left.cue.kind == "hypothetical" and len(request.pieces) > 1 and verdict.kind == "tool"
        if verdict.kind == "goals" or conditional:
            return NoSteps("plan", verdict, f"it is {left.cue}" if conditional else _WHY_NOT["goals"])
        rest = left.text and Request(left.text, self._clause_of)
        if not rest or not rest.pieces:
            return NoSteps("pass", verdict, f"it is {left.cue}", is_aside=left.cue.kind not in WIDE)
        outcome = self._by_clauses(rest)
        if isinstance(outcome, NoSteps) or not all(left.allows(step.plan) for step in outcome.steps):
            return NoSteps("pass", verdict, f"part of it is {left.cue}", is_aside=left.cue.kind not in WIDE)
        return outcome

    def _by_clauses(self, request: Request) -> Steps | NoSteps:
        if suits(request, self._lexicon) and (piecewise := self._piecewise(request)):
            return piecewise
        split = self._fitted.splitter.clauses_of(request)
        pieces, ranges, confidence = split.pieces, split.clauses, split.confidence
        clauses: list[tuple[list[Piece], list[Step]]] = []
        for covered in ranges:
            own = pieces[covered.start : covered.stop]
            outcome = self._by_clause(request, own)
            if isinstance(outcome, NoSteps):
                # "I ordered some yesterday, how much is left?" asks for one thing. Steps in a sequence are no asides.
                in_sequence = any(piece.joint == "sequence" for piece in pieces[covered.start : covered.stop + 1])
                is_aside = outcome.verdict.kind in ("tool", "remarks") and not in_sequence
                if is_aside and (clauses or covered is not ranges[-1]):
                    confidence *= outcome.confidence
                    continue
                return replace(outcome, several=len(ranges) > 1)
            # People say one thing twice ("is there any left? how much?") more often than they want it done twice.
            if clauses and len(outcome) == 1 and not outcome[0].differs_from(clauses[-1][1][-1]):
                before, steps = clauses.pop()
                own = pieces[pieces.index(before[0]) : covered.stop]
                joined = self._by_clause(request, own)
                outcome = steps if isinstance(joined, NoSteps) else joined
            clauses.append((own, outcome))
        for index in range(1, len(clauses)):
            if comes_first(request.text.clean, clauses[index - 1][0], clauses[index][0]):
                clauses[index - 1], clauses[index] = clauses[index], clauses[index - 1]
                break
        return Steps([step for _, steps in clauses for step in steps], confidence)

    def _piecewise(self, request: Request) -> Steps | None:
        def read(clause: Clause, pieces: list[Piece]) -> list[Step]:
            outcome = self._by_clause(request, pieces, clause)
            return [] if isinstance(outcome, NoSteps) else outcome

        reader = Piecewise(request, self._lexicon, self._clause_of, read)
        steps = reader.steps()
        return Steps(steps, reader.confidence) if steps else None

    def _by_clause(self, request: Request, pieces: list[Piece], clause: Clause | None = None) -> list[Step] | NoSteps:
        clause = clause or request.clause(pieces[0].start, pieces[-1].end)
        if clause is not request.whole:
            match = self._rules.example(clause.text) or self._by_pattern(request, clause.text)
            if match and match.tool in self._fitted.plans:
                return self._by_rule(match, clause)
        verdict = clause.verdict
        by_wording = self._lexicon.candidates(clause)
        plan = self._fitted.plans[by_wording[0].tool if by_wording else verdict.tool]
        if verdict.kind != "tool" and not (by_wording and by_wording[0].confidence > verdict.others["none"]):
            action: Action = "plan" if verdict.kind == "goals" else "pass"
            return NoSteps(
                action,
                verdict,
                _WHY_NOT[verdict.kind],
                verdict.others[verdict.kind],
                is_unsure=verdict.kind in ("unrelated", "none") and not clause.sway,
                is_aside=verdict.kind in ("remarks", "none"),
            )
        if cue := withheld(request, pieces, plan):
            return NoSteps("pass", verdict, f"it is {cue}")
        reason = f"it reads most like this tool's {'examples' if plan.has_examples else 'description'}"
        if clause.sway and clause.sway.columns[0] == plan.index:
            reason = "it is worded like a request that a person has corrected"
        readings = self._reworder.read_each(plan, clause)
        # One item of a list, written out, is plainer than the list.
        verdicts = [each.reworded.verdict if each.reworded else verdict for each in readings]
        ranked = [by_wording or (own if own.tool == verdict.tool else verdict).candidates() for own in verdicts]
        steps = [
            Step(plan, each.text, each.found, own, "l2", reason) for each, own in zip(readings, ranked, strict=True)
        ]
        around = f"{request.text.clean[: pieces[0].start]},{request.text.clean[pieces[-1].end :]}"
        for step in steps:
            weigh_misgivings(step, around)
        return steps

    def _by_pattern(self, request: Request, text: Text) -> RuleMatch | None:
        """A pattern's open group would swallow a cue."""
        match = None if request.cues else self._rules.match(text)
        writes = match and self._fitted.plans[match.tool].tool.effect == "write"
        return None if writes and cues_against_writes(request.text.clean, request.pieces) else match

    def _by_rule(self, match: RuleMatch, clause: Clause) -> list[Step]:
        plan = self._fitted.plans[match.tool]
        if match.arguments is None:
            readings = self._reworder.read_each(plan, clause)
        else:
            readings = [Reading(clause.text, Found(deepcopy(match.arguments)))]
        return [
            Step(plan, each.text, each.found, [Candidate(match.tool, 1.0)], "l1", match.reason) for each in readings
        ]
