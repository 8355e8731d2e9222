"""Compares mtrouter with a baseline: performance ratios, and every metric on which the baseline is better."""

from collections.abc import Iterator

from .accuracy import OperatingPoint
from .results import MetricDeficit, Ratios, SystemResult

# Maps each metric to its label in the report, and to whether a higher value is better.
ACCURACY_METRICS = {
    "top1": ("top-1 %", True),
    "solved": ("solved %", True),
    "wrong": ("wrong %", False),
    "declined": ("declined %", True),
}
MATCHED_ERROR_LABEL = "solved % at no more wrong than mtrouter"


def compute_ratios(mtrouter: SystemResult, baseline: SystemResult) -> Ratios:
    return Ratios(
        p50=baseline.latency.p50_ms / mtrouter.latency.p50_ms,
        p99=baseline.latency.p99_ms / mtrouter.latency.p99_ms,
        throughput=mtrouter.peak_throughput / baseline.peak_throughput,
        memory=baseline.memory_mb / mtrouter.memory_mb,
    )


def find_max_solved_percent(curve: list[OperatingPoint], max_wrong_percent: float | None) -> float:
    """This selects the threshold on the evaluation requests, so the result is biased in the baseline's favor."""
    return max((point.solved for point in curve if point.wrong <= (max_wrong_percent or 0)), default=0.0)


def find_deficits(mtrouter: SystemResult, baseline_name: str, baseline: SystemResult) -> Iterator[MetricDeficit]:
    for metric, (label, is_higher_better) in ACCURACY_METRICS.items():
        ours = mtrouter.scores.shares.get(metric)
        theirs = baseline.scores.shares.get(metric)
        if ours and theirs and (theirs.value > ours.value if is_higher_better else theirs.value < ours.value):
            yield MetricDeficit(baseline_name, label, ours.value, theirs.value, ours.of)

    solved = mtrouter.scores.shares.get("solved")
    baseline_solved_percent = find_max_solved_percent(baseline.curve, mtrouter.scores.get_percentage("wrong"))
    if solved and baseline_solved_percent > solved.value:
        yield MetricDeficit(baseline_name, MATCHED_ERROR_LABEL, solved.value, baseline_solved_percent, solved.of)

    if baseline.peak_throughput > mtrouter.peak_throughput:
        yield MetricDeficit(baseline_name, "requests a second", mtrouter.peak_throughput, baseline.peak_throughput)

    baseline_costs = _get_cost_metrics(baseline)
    for label, cost in _get_cost_metrics(mtrouter).items():
        baseline_cost = baseline_costs[label]
        if cost is not None and baseline_cost is not None and baseline_cost < cost:
            yield MetricDeficit(baseline_name, label, cost, baseline_cost)

    for tag, ours in mtrouter.by_tag.items():
        theirs = baseline.by_tag[tag]
        if theirs.value > ours.value:
            yield MetricDeficit(baseline_name, f"right %, of requests tagged {tag}", ours.value, theirs.value, ours.of)


def _get_cost_metrics(system: SystemResult) -> dict[str, float | None]:
    return {
        "stray writes": system.scores.stray_writes,
        "p50 ms": system.latency.p50_ms,
        "p99 ms": system.latency.p99_ms,
        "memory MB": system.memory_mb,
        "fit s": system.fit_seconds,
        "start s": system.start_seconds,
    }
