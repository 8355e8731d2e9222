"""From a catalogue, and the further examples that only training reads, to a tuning of the encoder."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from ...kernels.network import Network
from ...models.drills import Recipe
from ...models.encoder import Encoder
from ...models.tuning import Tuning, mark_of
from ..catalog.model import Catalog
from ..catalog.samples import Filler, Template
from .classifier import has_many_examples
from .drills import Drills
from .material import Material

# Training never sees these, so that the heads can be calibrated on them.
HELD_OUT_SHARE = 0.1
MOST_HELD_OUT = 0.3  # of the examples that the heads are fitted on
HELD_OUT_NAMES = 0.25
# Many examples can teach the lower layers all that matters. A few need what the upper ones know.
FOR_MANY = Recipe(layers=0, steps=4200, batch=32, rate=3e-4, dropout=0.1, blanked=0.05, span_weight=0.5)
FOR_FEW = Recipe(layers=0, steps=1000, batch=32, rate=7e-5, dropout=0.1, blanked=0.1, span_weight=0.1)
MOST_PASSES = 50
LONGER_NAMES = 0.5  # more than in a fit, for the layers could learn the pools by heart
# Unless the layers split this share of held-out drills rightly, the usual splitter stays.
GOOD_SPLITTING = 0.92
EXAM = 400
log = logging.getLogger("mtrouter")


@dataclass
class Course:
    served: Catalog
    whole: Catalog  # with the files under `training:`
    compounds: Sequence[str] = ()
    scenes: Sequence[str] = ()


def tune(course: Course, encoder: Encoder, network: Network, device: str, seconds: float) -> Tuning:
    from ...models.tuning_fit import Trainer  # torch is an extra

    served, whole = Material(course.served), Material(course.whole)
    held_out = _held_out(served.written, len(whole.written))
    templates = [each for each in (*whole.written, *whole.made_up) if each.key not in held_out]
    names = sorted({name for pool in course.served.pools.values() for name in pool})
    unseen = set(random.Random(0).sample(names, round(HELD_OUT_NAMES * len(names))))
    filler = Filler(course.whole, templates, allows=lambda name: name not in unseen)
    filler.longer_names = LONGER_NAMES
    drills = Drills(whole.plans, templates, filler, course.compounds, course.scenes)

    many = has_many_examples(whole.plans, whole.written)
    recipe = FOR_MANY if many else FOR_FEW
    steps = min(recipe.steps, MOST_PASSES * len(templates) // recipe.batch + 1)
    recipe = replace(recipe, layers=network.shape.middle if many else network.shape.layers, steps=steps)
    trainer = Trainer(encoder, network, recipe, len(drills.classes), len(drills.tags), device)
    trainer.train(drills.plain(), iter(drills), seconds)
    exam = [each for each in served.written if each.key in held_out]
    questions = list(islice(Drills(whole.plans, exam, filler, (), course.scenes), EXAM)) if exam else []
    log.info("It splits %.0f%% of new requests rightly.", 100 * (share := trainer.share_split_rightly(questions)))
    joints = trainer.joints if share >= GOOD_SPLITTING else np.zeros(0)
    seen = [*(each.key for each in templates), *(name for pool in filler.values.values() for name in pool)]
    return Tuning(network.fingerprint, frozenset(map(mark_of, seen)), list(whole.plans), joints, trainer.changes)


def _held_out(served: list[Template], total: int) -> set[str]:
    """Evenly from each class, for they are listed class by class."""
    count = int(min(HELD_OUT_SHARE * total, MOST_HELD_OUT * len(served)))
    return {served[(index + 1) * len(served) // count - 1].key for index in range(count)}
