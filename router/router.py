"""The router: it weighs what the cascade has read, and acts only when the chance of error is tolerable."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from copy import copy, deepcopy

from ..models.calibration import tolerable_risk
from ..models.encoder import Encoder
from .arguments.found import Found
from .cascade import Cascade, NoSteps, Parts, Steps
from .catalog.plans import PlanStep
from .catalog.schema import ArgumentChecker
from .classifier import MAX_CANDIDATES
from .context import Context, Sessions, closed, context_of, steps_of
from .decision import Action, Call, Candidate, Decision
from .errors import RequestError
from .fitted import Fitted
from .goals import Goal
from .language.text import clean
from .lessons import Lessons
from .steps import Step
from .teaching import Teaching

DEFAULT_TOLERATED_ERROR = 0.05
MAX_CHARACTERS = 20_000
MAX_RISK = 0.6
# The part of that risk which a call may take, by its tool's effect; and of being the wrong tool, for a write.
RISK_SHARE = {"read": 1.0, None: 0.9, "write": 0.7}
STRAY_WRITE_SHARE = 0.4
# A question does no harm, and shows what has been understood.
QUESTION_SHARE = 1.6


class Router:
    """Decides what to do with a request, and does nothing. Safe to share between threads."""

    def __init__(
        self, fitted: Fitted, encoder: Encoder | None, tolerated_error: float = DEFAULT_TOLERATED_ERROR
    ) -> None:
        self.catalog = fitted.catalog
        self.encoder, self.pools = encoder, fitted.reader.pools
        self._parts = Parts(fitted, encoder)
        self._checkers = {name: ArgumentChecker(tool.schema) for name, tool in fitted.catalog.tools.items()}
        self._sessions = Sessions()
        at_most = tolerated_error * fitted.most_risk
        self._risk = min(tolerable_risk(fitted.risks, fitted.spent * tolerated_error), at_most, MAX_RISK)

    @property
    def teaching(self) -> Teaching:
        return Teaching(self._parts)

    @property
    def examples(self) -> list[tuple[str, str]]:
        """Those that the site wrote, each with its class."""
        fitted = self._parts.fitted
        return [fitted.samples[row] for row in fitted.written]

    def with_lessons(self, lessons: Lessons) -> "Router":
        """Another router on the same fit."""
        taught = copy(self)
        taught._parts = copy(self._parts)
        taught._parts.lessons = lessons
        return taught

    def warm_up(self) -> None:
        """Load the layers that this catalogue needs, so that no request waits for them."""
        self._parts.clause_of(clean("warm up")).deep()

    def route(self, text: str, session: str | None = None) -> Decision:
        """Requests with the same `session` are one conversation: earlier decisions are context for later ones."""
        decision, context = self.decide(text, self._sessions.recall(session))
        self._sessions.remember(session, context)
        return decision

    def decide(self, text: str, context: Context) -> tuple[Decision, Context]:
        """For callers that keep the conversation themselves: each decision returns the context for the next."""
        started = time.perf_counter()
        if len(text) > MAX_CHARACTERS:
            raise RequestError(f"text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}")
        if not text.strip():
            raise RequestError("text is empty")
        earlier = steps_of(context, self._parts.fitted.plans)
        with self.encoder.in_use() if self.encoder else nullcontext():
            outcome = Cascade(self._parts).read(clean(text), earlier)
        decision = self._weigh(outcome) if isinstance(outcome, Steps) else _declined(outcome)
        decision.elapsed_ms = round((time.perf_counter() - started) * 1000, 3)
        if isinstance(outcome, NoSteps):
            return decision, closed(context_of(earlier)) if outcome.is_aside else []
        return decision, context_of(outcome.steps, shown=True) if decision.calls else closed(context_of(outcome.steps))

    def goal(self, text: str) -> Goal:
        """For a request that was decided to be a `plan`."""
        fitted = self._parts.fitted
        return fitted.goals.read(self._parts.clause_of(clean(text)), fitted.reader) if fitted.goals else Goal()

    def context_after(self, calls: Iterable[PlanStep]) -> Context:
        """What a plan is about, for the next request to refer to."""
        steps = []
        for call in calls:
            found = Found({name: value for name, value in call.arguments.items() if isinstance(value, str)})
            plan, sure = self._parts.fitted.plans[call.tool], [Candidate(call.tool, 1.0)]
            steps += [Step(plan, clean(" ".join(found.values.values())), found, sure, "l2", "")] * bool(found.values)
        return closed(context_of(steps[::-1]))

    def nearest_calls(self, text: str, count: int) -> Iterator[Call]:
        """The tools that are most like a text, best first, each with the arguments that it is sure of."""
        fitted, clause = self._parts.fitted, self._parts.clause_of(clean(text))
        for candidate in clause.deep().candidates(count):
            plan = fitted.plans[candidate.tool]
            found = fitted.reader.read(plan, clause)
            step = Step(
                plan, clause.text, found if 1 - found.confidence <= MAX_RISK else Found(), [candidate], "l2", ""
            )
            yield Call(candidate.tool, step.found.values, step.missing)

    def _weigh(self, outcome: Steps) -> Decision:
        steps = outcome.steps
        calls = [
            Call(step.plan.tool.name, deepcopy(step.plan.tool.default_args | step.found.values), step.missing)
            for step in steps
        ]
        confidence = outcome.confidence * math.prod(step.confidence for step in steps)
        missing = [name for call in calls for name in call.missing]
        share = QUESTION_SHARE if missing else min(RISK_SHARE[step.plan.tool.effect] for step in steps)
        risk = min(self._risk * share, MAX_RISK)
        problems = (self._checkers[call.tool].problem(call.arguments, complete=not call.missing) for call in calls)
        tools = ", then ".join(call.tool for call in calls)
        action: Action = "pass"
        writes = math.prod(step.tool_confidence for step in steps if step.plan.tool.effect == "write" and not missing)
        if 1 - confidence > risk or 1 - writes > STRAY_WRITE_SHARE * self._risk:
            reason = f"perhaps {tools}, but not sure enough ({confidence:.0%}) of {_weakest(outcome)}"
        elif problem := next(filter(None, problems), None):
            reason = f"{tools} does not accept this ({problem})"
        elif missing:
            action, reason = "ask", f"{tools} needs {' and '.join(dict.fromkeys(missing))}"
        else:
            action, reason = (
                "call",
                f"{tools}: {steps[0].reason if len(steps) == 1 else f'it holds {len(steps)} requests'}",
            )
        return Decision(
            action=action,
            complexity="complex" if len(steps) > 1 else "simple",
            tier="l1" if all(step.tier == "l1" for step in steps) else "l2",
            confidence=round(confidence, 4),
            calls=[] if action == "pass" else calls,
            candidates=_candidates(steps),
            reason=reason,
            is_unsure=action == "pass",
        )


def _declined(outcome: NoSteps) -> Decision:
    return Decision(
        action=outcome.action,
        complexity="complex" if outcome.action == "plan" or outcome.several else "simple",
        tier=outcome.tier,
        confidence=round(outcome.confidence, 4),
        calls=[],
        candidates=outcome.verdict.candidates(),
        reason=outcome.reason,
        is_unsure=outcome.is_unsure,
    )


def _candidates(steps: list[Step]) -> list[Candidate]:
    ranked = sorted((each for step in steps for each in step.candidates), key=lambda each: -each.confidence)
    best: dict[str, Candidate] = {}
    for candidate in ranked:
        best.setdefault(candidate.tool, candidate)
    return list(best.values())[:MAX_CANDIDATES]


def _weakest(outcome: Steps) -> str:
    doubts = [(outcome.confidence, "how many requests it holds")]
    doubts += [(step.tool_confidence, "the tool") for step in outcome.steps]
    doubts += [(step.found.confidence, step.found.doubt) for step in outcome.steps]
    return min(doubts)[1]
