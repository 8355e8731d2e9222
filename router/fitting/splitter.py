"""Teach the splitter from the catalogue: joints inside one example do not split, joints between two do."""

import random
from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from ...models.calibration_fit import fit_logistic
from ..arguments.plan import ToolPlan
from ..catalog.samples import Sample
from ..classifier import Clause, Verdict
from ..clauses import PRIOR, Splitter, joint_features, with_unmarked_joints
from ..language.pieces import find_pieces
from ..language.text import EDGE_MARKS, Text, clean, is_chinese
from .classifier import ClassifierFit
from .variations import stock_words

SINGLE = 600
WITH_SCENE = 120
JOINED = 350
# How much of real traffic each of the last two is taken to be.
SCENE_SHARE = 0.06
COMPOUND_SHARE = 0.22
PRIOR_STRENGTH = 0.15


def fit_splitter(
    fit: ClassifierFit, plans: Mapping[str, ToolPlan], samples: list[Sample], clause_of: Callable[[Text], Clause]
) -> Splitter:
    rng = random.Random(0)
    rows = [row for row, sample in enumerate(samples) if sample.template.written or sample.template.implied]
    texts = {row: samples[row].text.clean.strip(EDGE_MARKS) for row in rows}
    lessons = _Lessons(fit, clause_of)
    pieces = {row: len(find_pieces(text)) for row, text in texts.items()}
    for same, count in (
        ([r for r in rows if pieces[r] == 1], SINGLE // 3),
        ([r for r in rows if 1 < pieces[r] < 6], SINGLE),
    ):
        for row in rng.sample(same, min(len(same), count)):
            lessons.add(texts[row], [row], None, max(1.0, len(same) / count))

    requests = [row for row in rows if samples[row].template.tool in plans]
    # Within a compound request, people are brief.
    requests = sorted(requests, key=lambda row: (pieces[row], len(samples[row].text.key.encode())))[
        : len(requests) * 3 // 4
    ]
    by_language = {chinese: [row for row in requests if is_chinese(texts[row]) == chinese] for chinese in (True, False)}
    requests = [row for same in by_language.values() if len(same) > 1 for row in same]
    for first in rng.choices(requests, k=JOINED) if requests else ():
        chinese = is_chinese(texts[first])
        second = rng.choice(by_language[chinese])
        if second != first:
            text = texts[first] + rng.choice(stock_words("joiners", chinese)) + texts[second]
            lessons.add(text, [first, second], len(texts[first]), COMPOUND_SHARE * len(rows) / JOINED)
    for row in rng.choices(requests, k=WITH_SCENE) if requests else ():
        both = rng.sample([texts[row], rng.choice(stock_words("scenes", is_chinese(texts[row])))], 2)
        lessons.add(", ".join(both), [row], None, SCENE_SHARE * len(rows) / WITH_SCENE)
    weights = fit_logistic(lessons.features, lessons.outcomes, list(PRIOR.values()), PRIOR_STRENGTH, lessons.weights)
    return Splitter(weights, {name for name, plan in plans.items() if plan.tool.parameters})


class _Lessons:
    def __init__(self, fit: ClassifierFit, clause_of: Callable[[Text], Clause]) -> None:
        self._fit = fit
        self._clause_of = clause_of
        self.features: list[list[float]] = []
        self.outcomes: list[bool] = []
        self.weights: list[float] = []

    def add(self, typed: str, rows: list[int], second_starts: int | None, weight: float) -> None:
        """The text is judged as if the examples at `rows`, which it is made of, were unknown."""
        text, head, classifier = clean(typed), self._fit.quick, self._fit.classifier

        @cache
        def judge(start: int, end: int) -> Verdict:
            clause = self._clause_of(text.part(start, end))
            scores = head.scores_without(clause.likeness.under(head.kernel), np.array(rows))
            return Verdict(classifier, scores, classifier.quick.scale, clause.terms)

        pieces, first = with_unmarked_joints(text.clean, find_pieces(text.clean), judge), 0
        for joint in range(1, len(pieces)):
            slack = pieces[joint].joint == "nothing"
            splits = (
                second_starts is not None
                and pieces[joint - 1].end - slack <= second_starts <= pieces[joint].start + slack
            )
            if features := joint_features(pieces, first, joint, judge):
                self.features.append(features)
                self.outcomes.append(splits)
                self.weights.append(weight)
            first = joint if splits else first
