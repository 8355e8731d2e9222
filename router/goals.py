"""Which playbook suits a goal, and what the goal is about."""

from dataclasses import dataclass, field
from typing import Any

from ..models.arrays import Floats
from ..models.head import Examples, Likeness
from .arguments.plan import ToolPlan
from .arguments.reader import ArgumentReader
from .classifier import Clause, ScaledHead

GOALS = "§goals"
# Less sure than this, a plan might well be about the wrong thing.
SURE_OF_ARGUMENTS = 0.25


@dataclass
class Goal:
    playbook: str | None = None
    confidence: float = 0.0  # that the playbook has every step that the goal needs
    arguments: dict[str, Any] = field(default_factory=dict)


@dataclass
class GoalReader:
    plan: ToolPlan  # of a tool that takes every argument that a playbook asks for
    playbooks: list[str]
    examples: Examples
    scaled: ScaledHead
    covers: Floats  # [playbooks, playbooks]: how much of what the second must do, the first does

    def read(self, clause: Clause, reader: ArgumentReader) -> Goal:
        scores = self.scaled.head.scores(Likeness(self.examples, clause.terms, clause.encoding))
        chances = self.scaled.scale.probabilities(scores)[: len(self.playbooks)]
        covered = self.covers @ chances
        best = int((covered + 0.1 * chances).argmax())
        found = reader.read(self.plan, clause)
        confidence = float(covered[best]) if found.confidence >= SURE_OF_ARGUMENTS else 0.0
        return Goal(self.playbooks[best], round(confidence, 4), found.values)
