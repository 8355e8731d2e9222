"""What the router answers."""

from dataclasses import dataclass, field
from typing import Any, Literal

Action = Literal["call", "ask", "plan", "pass"]
Tier = Literal["l1", "l2"]


@dataclass
class Call:
    """A tool and its arguments. `missing` names the required ones that the request does not give."""

    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)


@dataclass
class Candidate:
    tool: str
    confidence: float


@dataclass
class Decision:
    """`call`: run the calls in order. `ask`: an argument is missing. `plan`: a goal. `pass`: not for these tools."""

    action: Action
    complexity: Literal["simple", "complex"]
    tier: Tier
    confidence: float
    calls: list[Call]
    candidates: list[Candidate]
    reason: str
    elapsed_ms: float = 0.0
    is_unsure: bool = False  # a `pass` for want of confidence, and not because it must not run
