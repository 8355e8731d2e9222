"""A call in the making."""

from dataclasses import dataclass

from .arguments.found import Found
from .arguments.plan import ToolPlan
from .decision import Candidate, Tier
from .language.text import Text


@dataclass
class Step:
    plan: ToolPlan
    text: Text
    found: Found
    candidates: list[Candidate]  # its own tool first
    tier: Tier
    reason: str
    is_closed: bool = False  # of an earlier turn: it has run, or been put aside

    @property
    def tool_confidence(self) -> float:
        return self.candidates[0].confidence

    @property
    def confidence(self) -> float:
        return self.tool_confidence * self.found.confidence

    @property
    def missing(self) -> list[str]:
        parameters = self.plan.tool.parameters.values()
        wanted = [each.name for each in parameters if each.required or each.name in self.found.needed]
        return [name for name in wanted if name not in self.found.values and name not in self.plan.tool.default_args]

    def differs_from(self, other: "Step") -> bool:
        values = other.found.values
        return self.plan is not other.plan or any(
            values.get(name, own) != own for name, own in self.found.values.items()
        )

    def is_amount(self, name: str) -> bool:
        """A number, or the unit that follows one. Neither carries over to another call."""
        parameters, spans = self.plan.tool.parameters, self.found.spans
        numbers = [span for other, span in spans.items() if other in parameters and parameters[other].kind == "number"]
        follows = name in spans and any(0 <= spans[name][0] - end <= 1 for _, end in numbers)
        return parameters[name].kind == "number" or (follows and not parameters[name].required)
