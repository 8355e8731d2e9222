"""A catalogue once it is loaded and checked."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from ..documents import Place
from .plans import Measure, Playbook

Effect = Literal["read", "write"]
Kind = Literal["string", "number", "choice", "other"]

PLACEHOLDER = re.compile(r"\{([^\W\d][\w-]*)\}")


@dataclass(frozen=True)
class Parameter:
    """What the router needs from one property of a tool's schema. A boolean is a choice of two."""

    name: str
    kind: Kind
    required: bool
    description: str
    schema: dict[str, Any]  # of one value: for an array, of its items
    choices: tuple[Any, ...]
    is_array: bool
    pool: str  # the name of the pool that its values come from, if the catalogue has one


@dataclass(frozen=True)
class Example:
    """`arguments` is None for a bare text, which may hold placeholders instead."""

    text: str
    arguments: dict[str, Any] | None = None
    is_learned: bool = False  # its label may be wrong, and its text holds no placeholder


@dataclass
class Tool:
    name: str
    description: str
    schema: dict[str, Any]
    parameters: dict[str, Parameter]
    examples: list[Example]
    keywords: list[str]
    patterns: list[str]
    capabilities: list[str]
    effect: Effect | None
    staff_id: str | None
    default_args: dict[str, Any]


@dataclass(frozen=True)
class Handling:
    """How the box is to run a tool. Deciding never looks at it."""

    run: object
    confirm: bool | None
    idempotent: bool
    alternatives: list[str]
    place: Place


@dataclass(frozen=True)
class TuningFile:
    path: Path = field(repr=False, compare=False)  # a fit is cached by content, wherever it lies
    checksum: int


@dataclass
class Catalog:
    tools: dict[str, Tool] = field(default_factory=dict)
    pools: dict[str, list[str]] = field(default_factory=dict)
    # Examples of what is no call: "goals" need a plan, "unrelated" requests fit no tool, "remarks" ask for nothing.
    not_calls: dict[str, list[str]] = field(default_factory=dict)
    complexity_rules: list[str] = field(default_factory=list)
    playbooks: dict[str, Playbook] = field(default_factory=dict)
    measures: dict[str, Measure] = field(default_factory=dict)
    tuning: TuningFile | None = None
    handling: dict[str, Handling] = field(default_factory=dict)

    def for_deciding(self) -> "Catalog":
        """Without what only running needs. That may hold secrets, and changing it needs no new fit."""
        return replace(self, handling={})
