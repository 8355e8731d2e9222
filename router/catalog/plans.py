"""Plans as data, whether a catalogue or a cloud model wrote them."""

import re
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

MAX_STEPS = 64


class PlanStep(BaseModel, coerce_numbers_to_str=True):
    id: str = Field(pattern=r"^[\w-]{1,40}$")
    tool: str
    arguments: dict[str, Any] = {}
    after: list[str] = []

    @property
    def needs(self) -> list[str]:
        """Taking a step's result means waiting for it."""
        return sorted({*self.after, *sources(self.arguments)})


class PlaybookStep(PlanStep):
    model_config = ConfigDict(extra="forbid")
    otherwise: dict[str, Any] = {}  # for arguments that the goal does not give
    supporting: bool = False  # it is useful, and the goal could be met without it
    when: str | None = None  # a pattern that the goal must hold

    @property
    def needs(self) -> list[str]:
        return sorted({*super().needs, *sources(self.otherwise)})


class Playbook(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
    name: str
    description: str = ""
    steps: list[PlaybookStep] = Field(min_length=1, max_length=MAX_STEPS)
    if_short: list[list[PlaybookStep]] = Field([], max_length=2)  # for each time that the results miss the target
    examples: list[str] = Field(min_length=1)

    @property
    def every_step(self) -> list[PlaybookStep]:
        return [step for steps in (self.steps, *self.if_short) for step in steps]


class Measure(BaseModel):
    """Patterns for what a goal calls a quantity, and for the fields that say by how many per cent it improves."""

    model_config = ConfigDict(extra="forbid")
    words: str
    fields: str


def sources(value: Any) -> set[str]:
    """The steps whose results a value takes."""
    return {str(reference["$from"]) for reference in references(value)}


def wanted(value: Any) -> str | None:
    """For "{product}", the argument of the goal that it stands for."""
    return match[1] if isinstance(value, str) and (match := re.fullmatch(r"\{(\w+)\}", value)) else None


def references(value: Any) -> list[dict[str, Any]]:
    if isinstance(value, dict) and "$from" in value:
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [reference for part in parts for reference in references(part)]
