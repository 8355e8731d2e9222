"""Everything that fitting produces, and that deciding needs."""

from dataclasses import dataclass

from ..models.arrays import Floats
from .arguments.plan import ToolPlan
from .arguments.reader import ArgumentReader
from .catalog.model import Catalog
from .classifier import Classifier
from .clauses import Splitter
from .goals import GoalReader
from .rules import RuleMatch


@dataclass
class Fitted:
    catalog: Catalog
    plans: dict[str, ToolPlan]
    examples: dict[str, RuleMatch]  # by Text.key
    classifier: Classifier
    splitter: Splitter
    reader: ArgumentReader
    goals: GoalReader | None  # None with no playbooks
    samples: list[tuple[str, str]]  # each text that the heads were fitted on, with its class
    written: list[int]  # those of them that the site wrote
    risks: Floats  # each held-out example's chance of a wrong call
    spent: float  # the share of the tolerated error that those may use up
    most_risk: float  # in one call, as a multiple of the tolerated error
