"""Strings and numbers that the span scorer has learned from labelled examples."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass

from ...models.arrays import Floats
from ...models.calibration import log_odds, logistic
from ...models.encoder import Encoding
from ...models.lexicon import Lexicon
from ...models.spans import Reading, SpanScorer
from ...models.units import Span, Units, read_units
from ..catalog.model import Parameter
from ..catalog.pools import Pools
from ..classifier import Clause
from ..language.numerals import Numeral
from ..language.text import Text
from ..language.time import find_durations, find_periods
from .found import Found
from .numbers import in_unit_of
from .plan import ToolPlan

# The weights of calibration_features before held-out examples adjust them.
PRIOR = (0.3, 0.6, -0.1, -1.5, -1.5, -0.5, -4.0)


def units_of(
    text: Text,
    numerals: list[Numeral],
    pools: Pools,
    lexicon: Lexicon,
    encoding: Encoding | None,
    depth: str,
    hidden: Container[str] = (),
    taught: Sequence[Span] = (),
) -> Units:
    """Training hides some known values, because most names that people type are in no pool."""
    marks = [mark for mark in pools.mentions(text.clean) if text.clean[mark[0] : mark[1]] not in hidden]
    marks += [(numeral.start, numeral.end, "#") for numeral in numerals if not numeral.weak]
    marks += [(period.start, period.end, "#period") for period in find_periods(text.clean)]
    return read_units(text.clean, text.capitals, marks, lexicon.level, encoding, depth, taught)


def masks_of(parameters: list[Parameter], units: Units, numerals: list[Numeral]) -> list[Floats | None]:
    spans = [(numeral.start, numeral.end) for numeral in numerals]
    return [units.allowing(spans) if parameter.kind == "number" else units.whole_words() for parameter in parameters]


def calibration_features(reading: Reading, units: Units) -> list[float]:
    """The scorer's own confidence, and signs that it stopped short of a name's end or missed one."""
    spans = [covered for span in reading.spans if span and (covered := units.covering(span))]
    inside = {unit for first, last in spans for unit in range(first, last + 1)}
    beside = {unit for first, last in spans for unit in (first - 1, last + 1)} - inside
    strange = {unit for unit, is_strange in enumerate(units.strange) if is_strange} - inside
    cuts_token = any(units.glued[edge] for first, last in spans for edge in (first, last + 1))
    missed = math.log1p(len(strange)) if None in reading.spans else 0.0
    unexplained = len(strange) / len(units.spans) if not spans else 0.0
    return [1.0, log_odds(reading.probability), len(spans), bool(strange & beside), cuts_token, missed, unexplained]


@dataclass
class LearnedSpans:
    scorer: SpanScorer
    lexicon: Lexicon
    slots: dict[str, int]  # by parameter name: tools that share a name share what is learned about it
    calibration: Floats
    depth: str

    def read(self, plan: ToolPlan, pools: Pools, clause: Clause, found: Found) -> None:
        text, numerals = clause.text, clause.numerals
        units = units_of(text, numerals, pools, self.lexicon, clause.encoding, self.depth, taught=clause.taught)
        slots = [self.slots[parameter.name] for parameter in plan.spans]
        # Training learns nothing about what its masks already rule out, so here they must weigh more.
        masks = [mask if mask is None else 2 * mask for mask in masks_of(plan.spans, units, numerals)]
        if clause.taught:
            masks = [units.avoiding(clause.taught) + (0 if mask is None else mask) for mask in masks]
        reading = self.scorer.read(units, plan.index, slots, masks)
        for parameter, span in zip(plan.spans, _without_strange_units(plan, pools, text, reading), strict=True):
            if span and parameter.kind == "number":
                _put_number(
                    parameter, next(n for n in numerals if n.start < span[1] and n.end > span[0]), clause, found
                )
            elif span:
                found.put(parameter, text.as_typed(*span), span)
        found.weigh(
            logistic(float(self.calibration @ calibration_features(reading, units))),
            "where its arguments begin and end",
        )


def _without_strange_units(plan: ToolPlan, pools: Pools, text: Text, reading: Reading) -> list[Span | None]:
    """In "order 3,000 liners", a word that is no known unit is the thing itself, if nothing else is."""
    spans, named = [*reading.spans], list(zip(plan.spans, reading.spans, strict=True))
    lacking = [n for n, (each, span) in enumerate(named) if each.required and each.kind == "string" and not span]
    numbers = [span[1] for each, span in named if span and each.kind == "number"]
    for index, (parameter, span) in enumerate(named):
        is_unit = span and not parameter.required and any(0 <= span[0] - end <= 1 for end in numbers)
        words = text.clean[slice(*span)] if span and is_unit and parameter.pool in pools.names else ""
        if len(words) > 1 and len(lacking) == 1 and not pools.pools_of(words):
            spans[lacking[0]], spans[index] = span, None
    return spans


def _put_number(parameter: Parameter, numeral: Numeral, clause: Clause, found: Found) -> None:
    value, span = numeral.value, (numeral.start, numeral.end)
    for duration in find_durations(clause.text.clean, clause.numerals):
        if duration.start <= numeral.start < duration.end and isinstance(duration.value, float):
            converted = in_unit_of(parameter, duration.value)
            value = value if converted is None else converted
    if value is None:
        found.needed.append(parameter.name)
        found.spans[parameter.name] = span
    else:
        found.put(parameter, value, span)
