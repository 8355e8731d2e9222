"""Fit the span scorer to the labelled examples, and calibrate it on phrasings that it has not seen."""

import math
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, fields, replace

import numpy as np

from ...models.calibration import logistic
from ...models.calibration_fit import fit_logistic
from ...models.encoder import Encoder, Encoding
from ...models.lexicon import Grams, Lexicon, grams_of
from ...models.spans import MAX_SPAN_UNITS, Network
from ...models.spans_fit import Lesson, SpanTrainer
from ..arguments.learned import PRIOR, LearnedSpans, calibration_features, masks_of, units_of
from ..arguments.plan import ToolPlan
from ..catalog.pools import Pools
from ..catalog.samples import Filler, Sample, Template
from ..language.numerals import find_numerals
from ..language.text import clean
from .variations import Variations, crossed, scenes_in

LESSONS = 7000
MAX_FILLINGS = 12
TERSE = 9  # units and pairs of units
SWAP = 0.7
FEW_PHRASINGS, CROSSED = 30, 0.3
HIDDEN_VALUES = 0.65
EPOCHS = 4
LEAST_STEPS = 3000  # in lessons seen
FOLDS = 6
ENOUGH_HELD_OUT = 300
PRIOR_STRENGTH = 1.0


@dataclass
class SpanFit:
    learned: LearnedSpans
    confidences: dict[str, list[float]]  # of held-out examples, by tool


def fit_spans(
    plans: dict[str, ToolPlan], templates: list[Template], filler: Filler, pools: Pools, encoder: Encoder | None
) -> SpanFit | None:
    labelled = [
        each for each in templates if each.implied is not None and each.tool in plans and plans[each.tool].spans
    ]
    if not labelled:
        return None
    filler.random.shuffle(labelled)
    del labelled[2 * LESSONS :]
    depth = "tuned" if encoder and encoder.tuning else "middle"
    # The first folds get those that can calibrate.
    labelled.sort(key=lambda template: template.is_trained_on)
    fold_of = [index * FOLDS // len(labelled) if len(labelled) > FOLDS else index for index in range(len(labelled))]
    names = dict.fromkeys(parameter.name for plan in plans.values() for parameter in plan.spans)
    slots = {name: index for index, name in enumerate(names)}
    folds = min(FOLDS, math.ceil(ENOUGH_HELD_OUT * FOLDS / len(labelled)), len(labelled))
    folds = min(
        folds,
        max((fold for fold, each in zip(fold_of, labelled, strict=True) if not each.is_trained_on), default=0) + 1,
    )
    fillings = min(MAX_FILLINGS, max(1, LESSONS // (folds * sum(bool(each.slots) for each in labelled))))
    # Terse phrasings are few among the examples, common in use, and give the least to go on.
    counts = [fillings * (2 if len(_wording(each)) <= TERSE else 1) if each.slots else 1 for each in labelled]
    # The first filling of each example is as it was written.
    samples = [filler.fill(template) for template in labelled]
    owners = list(range(len(labelled)))
    variations = Variations(scenes_in(labelled), filler.random)
    by_tool = defaultdict(list)
    for template in labelled:
        by_tool[template.tool].append(template)
    for owner, template in enumerate(labelled):
        for _ in range(counts[owner] - 1):
            crosses = len(kin := by_tool[template.tool]) < FEW_PHRASINGS and filler.random.random() < CROSSED
            phrasing = crossed(template, filler.random.choice(kin), filler.random) if crosses else template
            samples.append(filler.fill(variations.vary(phrasing), SWAP))
            owners.append(owner)

    wordings = {id(template): _wording(template) for template in templates}
    values = {clean(value).clean for pool in filler.values.values() for value in pool}
    lexicon = Lexicon(
        Counter(gram for grams in wordings.values() for gram in grams),
        Counter(gram for value in values for gram in grams_of([value])),
    )

    def lesson_of(index: int, encoding: Encoding | None) -> Lesson:
        sample = samples[index]
        own_names = grams_of(sample.text.clean[start:end] for start, end in sample.names)
        others = replace(lexicon, own_wording=wordings[id(labelled[owners[index]])], own_names=own_names)
        return _lesson(plans[sample.template.tool], sample, slots, pools, others, encoding, depth)

    texts = [sample.text.clean for sample in samples]
    encoded = encoder.encode_many(texts, [depth]) if encoder else ((index, None) for index in range(len(texts)))
    by_index = {index: lesson_of(index, encoding) for index, encoding in encoded}
    lessons = [by_index[index] for index in range(len(samples))]
    trainer = SpanTrainer(lessons, len(plans), len(slots))

    networks, features, outcomes, tools, weights = [], [], [], [], []
    for fold in range(folds):
        held_out = [index for index, own in enumerate(fold_of) if own == fold]
        # A held-out example's own values stay unseen too, as a new request's would be.
        unseen = {slot.typed for index in held_out for slot in labelled[index].slots} - {None}
        taught = [
            index
            for index, owner in enumerate(owners)
            if fold_of[owner] != fold
            and (index < len(labelled) or not unseen & set(map(str, samples[index].values.values())))
        ] or held_out
        networks.append(trainer.train(trainer.untrained, taught, max(EPOCHS, LEAST_STEPS // len(taught))))
        scorer = trainer.scorer(networks[-1])
        for index in (
            index for index, owner in enumerate(owners) if fold_of[owner] == fold and not labelled[owner].is_trained_on
        ):
            lesson = lessons[index]
            reading = scorer.read(lesson.units, lesson.tool, lesson.slots, lesson.masks)
            features.append(calibration_features(reading, lesson.units))
            outcomes.append([span and lesson.units.covering(span) for span in reading.spans] == lesson.answers)
            tools.append(samples[index].template.tool)
            weights.append(1 / counts[owners[index]])
    calibration = fit_logistic(features, outcomes, PRIOR, PRIOR_STRENGTH, weights)
    confidences: dict[str, list[float]] = {}
    for tool, row in zip(tools, features, strict=True):
        confidences.setdefault(tool, []).append(logistic(float(calibration @ row)))
    mean = Network(*(np.mean([getattr(each, part.name) for each in networks], axis=0) for part in fields(Network)))
    final = trainer.train(mean, range(len(lessons)), max(1, LEAST_STEPS // len(lessons)), rate=0.5)
    return SpanFit(LearnedSpans(trainer.scorer(final), lexicon, slots, calibration, depth), confidences)


def _wording(template: Template) -> Grams:
    return grams_of(clean(part).clean for part in template.parts if isinstance(part, str))


class _Hidden:
    """A fixed share of all values, chosen afresh for each text."""

    def __init__(self, text: str) -> None:
        self._salt = zlib.crc32(text.encode())

    def __contains__(self, value: object) -> bool:
        return zlib.crc32(str(value).encode(), self._salt) % 100 < 100 * HIDDEN_VALUES


def _lesson(
    plan: ToolPlan,
    sample: Sample,
    slots: dict[str, int],
    pools: Pools,
    lexicon: Lexicon,
    encoding: Encoding | None,
    depth: str,
) -> Lesson:
    numerals = find_numerals(sample.text.clean)
    units = units_of(sample.text, numerals, pools, lexicon, encoding, depth, _Hidden(sample.text.clean))
    if units.vectors is not None:
        units.vectors = units.vectors.astype(np.float16)
    spans = [sample.spans.get(parameter.name) for parameter in plan.spans]
    answers = [units.covering(span) if span else None for span in spans]
    answers = [answer if answer and answer[1] - answer[0] < MAX_SPAN_UNITS else None for answer in answers]
    masks = masks_of(plan.spans, units, numerals)
    for mask, answer in zip(masks, answers, strict=True):
        if mask is not None and answer:
            mask[answer] = 0
    return Lesson(units, plan.index, [slots[parameter.name] for parameter in plan.spans], answers, masks)
