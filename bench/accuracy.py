"""Scores recorded decisions: with their arguments, or on tool selection only, since baselines return no arguments."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from ..router.catalog.model import Catalog
from ..router.decision import Call, Candidate, Decision
from ..router.router import Router
from ..router.scoring import FIGURES, Case, Dialogue, ExpectedCall, Report, evaluate
from .baselines import BaselinePrediction

# With fewer requests, the accuracy of a tag is dominated by sampling noise.
MIN_REQUESTS_PER_TAG = 10
THRESHOLD_SAMPLE_COUNT = 50
_Z_SCORE = 1.96


@dataclass
class Proportion:
    """A percentage with its 95% Wilson interval. The field names are keys of the JSON report."""

    value: float
    low: float
    high: float
    of: int  # the sample size

    @classmethod
    def from_counts(cls, hit_count: int, total_count: int) -> "Proportion":
        center = hit_count + _Z_SCORE**2 / 2
        margin = _Z_SCORE * math.sqrt(hit_count * (total_count - hit_count) / total_count + _Z_SCORE**2 / 4)
        scale = 100 / (total_count + _Z_SCORE**2)
        return cls(
            value=100 * hit_count / total_count,
            low=max(0.0, (center - margin) * scale),
            high=(center + margin) * scale,
            of=total_count,
        )


@dataclass
class Scores:
    """The field names are keys of the JSON report."""

    shares: dict[str, Proportion]  # by metric; a metric that applies to no request is omitted
    stray_writes: int  # calls to a write tool that the request did not ask for

    def get_percentage(self, metric: str) -> float | None:
        return self.shares[metric].value if metric in self.shares else None


@dataclass
class OperatingPoint:
    """The field names are keys of the JSON report."""

    setting: float  # mtrouter's `tolerated_error`, or a baseline's confidence threshold
    solved: float
    wrong: float

    @classmethod
    def from_scores(cls, setting: float, scores: Scores) -> "OperatingPoint":
        return cls(setting, scores.get_percentage("solved") or 0.0, scores.get_percentage("wrong") or 0.0)


class _ReplayRouter:
    """Implements the part of `Router` that `evaluate` uses, and returns recorded decisions in order."""

    def __init__(self, catalog: Catalog, decisions: Sequence[Decision]) -> None:
        self.catalog = catalog
        self._decisions = iter(decisions)

    def route(self, _text: str, _session: str | None) -> Decision:
        return next(self._decisions)


@dataclass
class AccuracyScorer:
    catalog: Catalog
    cases: list[Case]

    def score_with_arguments(self, decisions: Sequence[Decision]) -> Scores:
        return self._score_pairs(list(zip(self.cases, decisions, strict=True)))

    def score_tool_selection(self, decisions: Sequence[Decision]) -> Scores:
        """Ignores arguments, so an `ask` decision counts as a call. Excludes cases that expect several calls."""
        pairs = [
            (_strip_case_arguments(case), _strip_decision_arguments(decision))
            for case, decision in zip(self.cases, decisions, strict=True)
            if _is_tool_selection_case(case)
        ]
        scores = self._score_pairs(pairs)
        scores.shares.pop("complexity", None)
        return scores

    def select_thresholds(self, predictions: Sequence[BaselinePrediction], max_wrong_percent: float) -> list[float]:
        """Samples a baseline's confidence values, in descending order.

        The result includes the lowest threshold whose wrong-call rate is at most `max_wrong_percent`.
        """

        def compute_wrong_percent(threshold: float) -> float:
            return self.score_tool_selection(build_decisions(predictions, threshold)).get_percentage("wrong") or 0.0

        confidences = {prediction.confidence for prediction in predictions if prediction.confidence}
        thresholds = sorted(confidences, reverse=True)
        acceptable = thresholds[: bisect_right(thresholds, max_wrong_percent, key=compute_wrong_percent)]
        stride = len(thresholds) // THRESHOLD_SAMPLE_COUNT + 1
        return sorted({*thresholds[::stride], *thresholds[-1:], *acceptable[-1:]}, reverse=True)

    def score_by_tag(self, decisions: Sequence[Decision], *, ignore_arguments: bool) -> dict[str, Proportion]:
        """Returns the exact-match rate of each tag's cases, including cases that expect no call."""
        accuracy_by_tag = {}
        for tag in sorted({tag for case in self.cases for tag in case.tags}):
            indices = [index for index, case in enumerate(self.cases) if tag in case.tags]
            scorer = AccuracyScorer(self.catalog, [self.cases[index] for index in indices])
            score_decisions = scorer.score_tool_selection if ignore_arguments else scorer.score_with_arguments
            scores = score_decisions([decisions[index] for index in indices])
            if (exact := scores.shares.get("exact")) and exact.of >= MIN_REQUESTS_PER_TAG:
                accuracy_by_tag[tag] = exact
        return accuracy_by_tag

    def _score_pairs(self, pairs: list[tuple[Case, Decision]]) -> Scores:
        router = cast(Router, _ReplayRouter(self.catalog, [decision for _, decision in pairs]))
        return _build_scores(evaluate(router, [Dialogue(turns=[case]) for case, _ in pairs]))


def build_decisions(predictions: Sequence[BaselinePrediction], threshold: float) -> list[Decision]:
    return [_build_decision(prediction, threshold) for prediction in predictions]


def _build_decision(prediction: BaselinePrediction, threshold: float) -> Decision:
    calls = [Call(prediction.tool)] if prediction.confidence > 0 and prediction.confidence >= threshold else []
    candidates = [Candidate(prediction.tool, prediction.confidence)]
    return Decision("call" if calls else "pass", "simple", "l2", prediction.confidence, calls, candidates, "")


def _build_scores(report: Report) -> Scores:
    proportions = {
        metric: Proportion.from_counts(report.hits[metric], report.totals[metric])
        for metric in FIGURES
        if report.totals[metric]
    }
    return Scores(proportions, report.stray_writes)


def _is_tool_selection_case(case: Case) -> bool:
    return case.action in ("plan", "pass") or len(case.calls) == 1


def _strip_case_arguments(case: Case) -> Case:
    calls = [ExpectedCall(tool=case.calls[0].tool)] if case.action in ("call", "ask") else []
    return case.model_copy(update={"action": "call" if calls else "pass", "calls": calls})


def _strip_decision_arguments(decision: Decision) -> Decision:
    # Repeated calls to one tool, as for "the prices of A and of B", count as one tool selection.
    calls = [Call(tool) for tool in dict.fromkeys(call.tool for call in decision.calls)]
    return replace(decision, action="call" if calls else "pass", calls=calls)
