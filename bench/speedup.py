"""Computes the end-to-end speedup over sending every request to the cloud. Only correct local responses save time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..edge.domain.run import RunView
from ..router.catalog.model import Catalog
from ..router.scoring import Case, is_exact

OutcomeStatus = Literal["correct", "incorrect", "forwarded", "failed"]


@dataclass
class Outcome:
    case: Case
    status: OutcomeStatus
    local_ms: float

    @classmethod
    def from_run(cls, case: Case, run: RunView, local_ms: float) -> "Outcome":
        if run.decision is None or run.status in ("unhandled", "failed"):
            return cls(case, "failed" if run.status == "failed" else "forwarded", local_ms)
        return cls(case, "correct" if is_exact(case, run.decision) else "incorrect", local_ms)


@dataclass
class Speedup:
    """The field names are keys of the JSON report."""

    requests: int
    right: int  # handled locally, and the decision matches the label
    mistaken: int  # handled locally, and the decision differs from the label
    to_cloud: int
    failed: int  # the subset of `to_cloud` whose tool failed locally
    mean_ms: float
    speedup: float
    if_mistakes_were_free: float  # the speedup if `mistaken` requests incur no cloud latency
    right_alone: float | None  # the speedup over `right` requests only, as speedups are often reported

    @classmethod
    def from_outcomes(cls, outcomes: Sequence[Outcome], cloud_ms: float) -> "Speedup":
        request_count = len(outcomes)
        correct_latencies_ms = [outcome.local_ms for outcome in outcomes if outcome.status == "correct"]
        correct_count = len(correct_latencies_ms)
        cloud_count = sum(outcome.status in ("forwarded", "failed") for outcome in outcomes)
        local_ms = sum(outcome.local_ms for outcome in outcomes)
        total_ms = local_ms + (request_count - correct_count) * cloud_ms
        return cls(
            requests=request_count,
            right=correct_count,
            mistaken=request_count - correct_count - cloud_count,
            to_cloud=cloud_count,
            failed=sum(outcome.status == "failed" for outcome in outcomes),
            mean_ms=total_ms / request_count,
            speedup=request_count * cloud_ms / total_ms,
            if_mistakes_were_free=request_count * cloud_ms / (local_ms + cloud_count * cloud_ms),
            right_alone=correct_count * cloud_ms / sum(correct_latencies_ms) if correct_count else None,
        )


def compute_speedup_by_staff(outcomes: Sequence[Outcome], catalog: Catalog, cloud_ms: float) -> dict[str, Speedup]:
    """Groups by the expected tool, so that a misrouted request counts against the staff member in its label."""
    groups: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        case = outcome.case
        if case.action == "plan":
            name = "(goals)"
        elif case.action == "pass" or not case.calls:
            name = "(for no tool)"
        else:
            name = catalog.tools[case.calls[0].tool].staff_id or case.calls[0].tool
        groups[name].append(outcome)
    names_by_size = sorted(groups, key=lambda name: -len(groups[name]))
    return {name: Speedup.from_outcomes(groups[name], cloud_ms) for name in names_by_size}
