"""Fit and calibrate the two heads."""

from dataclasses import dataclass, replace

import numpy as np

from ...models.arrays import Floats, Ints
from ...models.calibration import Scale
from ...models.calibration_fit import fit_scale
from ...models.encoder import Encoder
from ...models.head import Kernel
from ...models.head_fit import Example, HeadFit, index_examples
from ..arguments.plan import ToolPlan
from ..catalog.samples import Sample, Template
from ..classifier import NOT_TOOLS, Classifier, ScaledHead, size_of, terms_of
from ..rules import PatternSet

# The deep kernel, then the quick one, which runs no transformer layer. Many examples cover the wordings that
# people use, so the upper layers add nothing; with few, their sense of meaning has to bridge the gaps.
MANY_EXAMPLES = 30
FOR_MANY = Kernel(1.0, 1.5, {"words": 0.5, "middle": 1.2}), Kernel(1.0, 1.5, {"words": 1.0})
FOR_FEW = Kernel(1.5, 0.8, {"words": 0.4, "middle": 0.8, "final": 2.0}), Kernel(1.5, 1.5, {"words": 1.0})
# Tuned layers replace the others. Tools that came after the tuning still need those.
TUNED = {True: Kernel(1.0, 1.5, {"words": 0.6, "tuned": 2.0}), False: Kernel(1.5, 0.8, {"words": 0.4, "tuned": 2.5})}
# With few examples the deep head is far the better, so the quick one must be surer.
SURE_ENOUGH = {True: 0.92, False: 0.97}
NO_ENCODER = (Kernel(1.0, 1.0, {}),)

PRIOR = Scale(sharpness=13.0, none_score=0.22)
# The shares of requests that are taken to be for a tool that the catalogue lacks, and about something else altogether.
UNKNOWN_TOOL_SHARE = 0.04
BACKGROUND_SHARE = 0.15
# A general request that scores this well for some tool is that tool's business, and must not count against it.
CLAIMED_SCORE = 0.45
BACKGROUND = "§none"
# Added to the ridge of a learned example, so that its neighbours can outvote a wrong label.
DOUBT_OF_LEARNED = 0.3


@dataclass
class ClassifierFit:
    classifier: Classifier
    quick: HeadFit
    confidences: Floats  # held out, for each sample: of its best tool


def fit_classifier(
    plans: dict[str, ToolPlan], samples: list[Sample], complexity: PatternSet, encoder: Encoder | None
) -> ClassifierFit:
    classes = {name: index for index, name in enumerate([*plans, *(f"§{kind}" for kind in NOT_TOOLS)])}
    none = classes[BACKGROUND]
    labels = np.array([classes[sample.template.tool] for sample in samples])
    fresh = np.array([sample.template.calibrates for sample in samples])
    examples = [example_of(sample, complexity) for sample in samples]
    targets = _targets(plans, samples, labels, none)
    doubts = np.array([DOUBT_OF_LEARNED * sample.template.is_learned for sample in samples], np.float32)
    of_tools, usual_terms = fresh & (labels < len(plans)), float(np.median([len(each.bag) for each in examples]))
    sizes = np.array([size_of(each.bag, usual_terms) for each in examples])
    background = np.flatnonzero(labels == none)
    many = has_many_examples(plans, [sample.template for sample in samples])

    kernels: tuple[Kernel, ...] = (FOR_MANY if many else FOR_FEW) if encoder else NO_ENCODER
    sure_enough: float | None = SURE_ENOUGH[many]
    if encoder and (tuning := encoder.tuning):
        untuned = {} if tuning.knows(plans) else kernels[0].depths
        kernels = replace(TUNED[many], depths={**TUNED[many].depths, **untuned}), kernels[1]
        sure_enough = None
    index = index_examples(examples, encoder, list(kernels[0].depths))

    claimed: Ints | None = None
    heads = []
    for kernel in kernels:
        fit = HeadFit(index, [example.bag for example in examples], kernel, targets, doubts)
        if not many and all(plan.has_examples for plan in plans.values()):
            fit.favour_the_crowded(len(plans))
        scores = fit.held_out(np.arange(len(samples)))[:, :none]
        if claimed is None:
            claimed = background[scores[background, : len(plans)].max(axis=1) > CLAIMED_SCORE]
        # Made-up examples are too alike to calibrate on. A tool that is left out plays one that the catalogue lacks.
        strangers = fit.held_out(labels)[of_tools, :none]
        unclaimed = np.setdiff1d(background, claimed)
        others = scores[unclaimed]
        # For these, any answer but a tool is right.
        strangers[:, len(plans) :] = others[:, len(plans) :] = -1
        own_sizes = np.concatenate([sizes[fresh], sizes[of_tools], sizes[unclaimed]])
        scale = _calibrate(scores[fresh], labels[fresh], strangers, others, own_sizes)
        fit.forget(claimed)
        heads.append(
            (ScaledHead(fit.head(), scale), scale.probabilities(scores, sizes[:, None])[:, : len(plans)].max(axis=1))
        )
    options = {name: [group.columns for group in plan.groups] for name, plan in plans.items() if plan.groups}
    classifier = Classifier(
        list(plans), index, heads[-1][0], heads[0][0] if encoder else None, sure_enough, options, usual_terms
    )
    return ClassifierFit(classifier, fit, heads[0][1])


def has_many_examples(plans: dict[str, ToolPlan], templates: list[Template]) -> bool:
    return sum(each.written and each.tool in plans for each in templates) >= MANY_EXAMPLES * len(plans)


def example_of(sample: Sample, complexity: PatternSet) -> Example:
    text = wording = sample.text.clean
    for start, end in sorted(sample.names, reverse=True):
        wording = f"{wording[:start]}囗{wording[end:]}"
    bag = terms_of(text, complexity)
    return Example(text, sample.names, bag, terms_of(wording, complexity) if sample.names else bag)


def _targets(plans: dict[str, ToolPlan], samples: list[Sample], labels: Ints, classes: int) -> Floats:
    """Background requests only pull every score down. With a column of their own, they would claim all that is new."""
    columns = classes
    for plan in plans.values():
        for group in plan.groups:
            group.first_column = columns
            columns += len(group.options)
    targets = np.zeros((len(samples), columns), np.float32)
    targets[np.flatnonzero(labels < classes), labels[labels < classes]] = 1
    for row, sample in enumerate(samples):
        if sample.template.tool in plans and sample.template.implied is not None:
            for group in plans[sample.template.tool].groups:
                if (option := group.index_of(sample.values)) is not None:
                    targets[row, group.first_column + option] = 1
    return targets


def _calibrate(scores: Floats, labels: Ints, strangers: Floats, background: Floats, sizes: Floats) -> Scale:
    shares = [1.0, UNKNOWN_TOOL_SHARE, min(1.0, BACKGROUND_SHARE * len(scores) / max(1, len(background)))]
    weights = np.repeat(shares, [len(scores), len(strangers), len(background)])
    answers = np.concatenate([labels, np.full(len(strangers) + len(background), scores.shape[1])])
    return fit_scale(np.concatenate([scores, strangers, background]), answers, weights, PRIOR, sizes)
