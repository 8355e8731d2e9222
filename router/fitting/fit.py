"""From a catalogue to everything that deciding needs."""

import random
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ...models.arrays import Floats
from ...models.encoder import Encoder
from ..arguments.coverage import vocabulary_of
from ..arguments.plan import ToolPlan, plan_tool
from ..arguments.reader import ArgumentReader
from ..catalog.model import Catalog
from ..catalog.samples import Filler, Sample, Template
from ..classifier import Clause
from ..fitted import Fitted
from ..goals import GOALS
from ..language.cues import cues_against_writes, find_cues
from ..language.data import language_data
from ..language.pieces import find_pieces
from ..language.text import clean
from ..rules import PatternSet, RuleMatch
from .classifier import BACKGROUND, fit_classifier, has_many_examples
from .goals import fit_goals, goal_tool
from .material import Material
from .spans import fit_spans
from .splitter import fit_splitter

# Fitting a kernel takes the cube of this in time, and its square in memory.
MAX_EXAMPLES = 12_000
# Held-out examples are easier than real requests, the more so when they are few.
SPENT = {True: 0.95, False: 0.8}
# No call is made on a coin toss, however much error the rate would leave room for. This is the most risk in one call,
# as a multiple of the rate: with examples to calibrate on, with none, and with the few that a small tuning holds out.
CALIBRATED, UNCALIBRATED, BARELY_CALIBRATED = 9.0, 6.0, 3.0

USUAL_FOR_TOOL = 0.04
USUAL_FOR_NAMES = 0.015
USUAL_FOR_WRITE = 0.2
USUAL_AGAINST_WRITE = 0.1
USUAL_FOR_CATALOG = 0.01


def fit(catalog: Catalog, encoder: Encoder | None) -> Fitted:
    material = Material(catalog)
    pools, plans, templates = material.pools, material.plans, material.written
    filler = Filler(catalog, templates)
    tuning = encoder.tuning if encoder else None
    if tuning:
        for template in templates:
            template.is_trained_on = tuning.has_seen(template.key)
        filler.for_unseen = Filler(catalog, templates, allows=lambda name: not tuning.has_seen(name))
    background = [Template(BACKGROUND, [text], written=False) for text in language_data("background")["requests"]]
    every_sample = [filler.first_filling(template) for template in (*templates, *material.made_up, *background)]
    _note_wording(plans, every_sample)
    _note_joined_names(plans, filler.values)
    samples = _at_most(MAX_EXAMPLES, every_sample)

    complexity = PatternSet(catalog.complexity_rules)
    goal_plan = plan_tool(goal_tool(catalog), len(plans), material.by_class[GOALS])
    goal_plan.ruled = []
    with_spans = plans | {GOALS: goal_plan} if catalog.playbooks else plans

    with ThreadPoolExecutor(1) as beside:
        fitting_spans = beside.submit(fit_spans, with_spans, templates, filler, pools, encoder)
        heads = fit_classifier(plans, samples, complexity, encoder)
        splitter = fit_splitter(heads, plans, samples, lambda text: Clause(text, heads.classifier, encoder, complexity))
        if tuning and tuning.joints.size and tuning.knows(plans):
            splitter.tagger = tuning.joints
        others = [sample for sample in samples if sample.template.tool in (GOALS, BACKGROUND)]
        goals = fit_goals(catalog, goal_plan, others, complexity, encoder) if catalog.playbooks else None
        spans = fitting_spans.result()
    many = has_many_examples(plans, templates)
    return Fitted(
        catalog=catalog,
        plans=plans,
        examples=_exact_examples(plans, every_sample),
        classifier=heads.classifier,
        splitter=splitter,
        reader=ArgumentReader(pools, spans.learned if spans else None),
        goals=goals,
        samples=[(sample.text.clean, _class_of(sample)) for sample in samples],
        written=[row for row, sample in enumerate(samples) if sample.template.written],
        risks=_risks(samples, heads.confidences, spans.confidences if spans else {}),
        spent=SPENT[many],
        most_risk=UNCALIBRATED if not templates else BARELY_CALIBRATED if tuning and not many else CALIBRATED,
    )


def _class_of(sample: Sample) -> str:
    name = sample.template.tool
    return "goals" if name == GOALS else "unrelated" if name.startswith("§") else name


def _at_most(limit: int, samples: list[Sample]) -> list[Sample]:
    """Thin the largest classes first."""
    if len(samples) <= limit:
        return samples
    shuffled = random.Random(0).sample(samples, len(samples))
    seen: Counter[str] = Counter()
    ranks = []
    for sample in sorted(shuffled, key=lambda sample: not sample.template.written):
        seen[sample.template.tool] += 1
        ranks.append((seen[sample.template.tool], sample))
    return [sample for _, sample in sorted(ranks, key=lambda ranked: ranked[0])[:limit]]


def _exact_examples(plans: dict[str, ToolPlan], samples: list[Sample]) -> dict[str, RuleMatch]:
    """A text that two classes both give as an example is left to the classifier."""
    matches: dict[str, RuleMatch] = {}
    disputed = set()
    for sample in samples:
        template = sample.template
        if template.written and all(slot.typed for slot in template.slots):
            match = RuleMatch(
                template.tool, None if template.implied is None else sample.values, "it equals an example"
            )
            if matches.setdefault(sample.text.key, match).tool != match.tool:
                disputed.add(sample.text.key)
            matches[sample.text.key] = match
    return {key: match for key, match in matches.items() if key not in disputed}


def _note_wording(plans: dict[str, ToolPlan], samples: list[Sample]) -> None:
    """Give each plan the words and the cues that are usual for its tool."""
    by_tool = defaultdict(list)
    for sample in samples:
        by_tool[sample.template.tool].append(sample)
    overall: Counter[str] = Counter()
    total = 0
    for name, plan in plans.items():
        written = [sample.text.clean for sample in by_tool[name] if sample.template.written]
        cues = Counter(kind for text in written for kind in {cue.kind for cue in find_cues(text, find_pieces(text))})
        usual = (USUAL_FOR_WRITE if plan.tool.effect == "write" else USUAL_FOR_TOOL) * len(written)
        plan.usual_cues = frozenset(kind for kind, count in cues.items() if count >= usual)
        if plan.tool.effect == "write":
            plan.usual_cues |= _usual_for_write([sample.text.clean for sample in by_tool[name]])
        overall, total = overall + cues, total + len(written)
        for group in plan.groups:
            by_option = defaultdict(list)
            for sample in by_tool[name]:
                by_option[None if sample.template.implied is None else group.index_of(sample.values)].append(
                    sample.text.clean
                )
            group.vocabularies = [vocabulary_of(by_option[index]) for index in range(len(group.options))]
        if plan.ruled or plan.mentioned or not plan.has_examples:
            # A word of one or two examples may be a value that they do not label.
            uses = Counter(word for text in written for word in vocabulary_of([text]))
            own = [sample.text.clean for sample in by_tool[name] if not sample.template.written]
            own += [clean(parameter.description).clean for parameter in plan.tool.parameters.values()]
            plan.vocabulary = vocabulary_of(own) | {
                word for word, count in uses.items() if count > max(2, len(written) / 10)
            }
    # At a help desk, "I was charged twice" and "what if I lose it" are how people ask.
    usual_here = {kind for kind in ("past", "hypothetical") if overall[kind] >= max(3, USUAL_FOR_CATALOG * total)}
    for plan in plans.values():
        if plan.tool.effect != "write":
            plan.usual_cues |= usual_here


def _usual_for_write(texts: list[str]) -> set[str]:
    """For a tool that cancels orders, "cancel" is the request."""
    cues = Counter(
        kind for text in texts for kind in {cue.kind for cue in cues_against_writes(text, find_pieces(text))}
    )
    return {kind for kind, count in cues.items() if count >= USUAL_AGAINST_WRITE * len(texts)}


def _note_joined_names(plans: dict[str, ToolPlan], values: dict[str, list[str]]) -> None:
    joined = set()
    for pool, names in values.items():
        sample = names[:: len(names) // 500 + 1]
        if sum(" and " in name or " & " in name for name in sample) > USUAL_FOR_NAMES * len(sample):
            joined.add(pool)
    for plan in plans.values():
        plan.joined_names = frozenset(name for name, each in plan.tool.parameters.items() if each.pool in joined)


def _risks(samples: list[Sample], tool_confidences: Floats, span_confidences: dict[str, list[float]]) -> Floats:
    rng = random.Random(0)
    return np.array(
        [
            1 - confidence * rng.choice(span_confidences.get(sample.template.tool, [1.0]))
            for sample, confidence in zip(samples, tool_confidences.tolist(), strict=True)
            if sample.template.calibrates
        ]
    )
