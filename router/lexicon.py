"""The wording of all the tools that have no examples: what they are about, and which of them a clause's words fit."""

import math
from collections.abc import Collection, Iterator, Mapping

from ..models.units import Span
from .arguments.plan import ToolPlan
from .arguments.senses import Sense, strangeness, telling_words
from .classifier import Clause
from .decision import Candidate
from .language.glossary import wordings
from .language.talk import APPLIANCES, finder_of, spans_of

# Each unexplained character divides a tool's odds by e to this power. "No tool" counts as leaving this many.
PER_STRANGE = 0.9
NO_TOOL_STRANGENESS = 1.5
MAX_STRANGENESS = 4.0


class Lexicon:
    def __init__(self, plans: Mapping[str, ToolPlan]) -> None:
        self.plans = plans
        self._senses = [(plan, sense) for plan in plans.values() for sense in plan.senses]
        self._subjects = finder_of({name for _, sense in self._senses for name in sense.subjects} | APPLIANCES)
        described = [plan for plan in plans.values() if plan.senses]
        self.values = finder_of(
            {name for plan in described for each in plan.modifiers for name in plan.names.get(each.name, ())}
        )
        self.labels = finder_of(
            {name for plan in described for each in (*plan.ruled, *plan.modifiers) for name in wordings(each.name)}
        )

    def subjects_in(self, text: str) -> list[Span]:
        return spans_of(self._subjects, text)

    def about(self, names: Collection[str]) -> Iterator[tuple[ToolPlan, Sense]]:
        return ((plan, sense) for plan, sense in self._senses if any(name in sense.subjects for name in names))

    def strangeness(self, text: str, names: Collection[str] | None = None) -> float:
        """Under the sense that fits best, of all or of those about the names."""
        senses = self._senses if names is None else self.about(names)
        return strangeness(telling_words(text), (sense for _, sense in senses))

    def candidates(self, clause: Clause) -> list[Candidate] | None:
        """The classifier's candidates, weighed again by their wording. None if they are not all without examples."""
        verdict = clause.verdict
        listed = verdict.candidates()
        if clause.sway or verdict.kind not in ("tool", "none") or not self.plans[verdict.tool].senses:
            return None
        words = telling_words(clause.text.clean)
        plans = [self.plans[each.tool] for each in listed]
        left = [strangeness(words, plan.senses, plan.vocabulary) for plan in plans]
        # Words that no tool explains say nothing of which it is. They are weighed with the arguments.
        least = min(left)
        left = [
            min(each - least, MAX_STRANGENESS) if plan.senses else 0.0 for each, plan in zip(left, plans, strict=True)
        ]
        odds = [each.confidence * math.exp(-PER_STRANGE * strange) for each, strange in zip(listed, left, strict=True)]
        no_tool = max(0.0, 1 - sum(each.confidence for each in listed))
        total = sum(odds) + no_tool * math.exp(-PER_STRANGE * max(0.0, NO_TOOL_STRANGENESS - least) * bool(words))
        weighed = [Candidate(each.tool, round(own / total, 4)) for each, own in zip(listed, odds, strict=True)]
        return sorted(weighed, key=lambda each: -each.confidence)
