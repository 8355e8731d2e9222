"""Parse the percentage target of a goal ("降低成本5%"), and measure the results against it."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...router.catalog.plans import Measure
from ...router.catalog.schema import compile_pattern
from ...router.language.data import any_of, language_data
from ...router.language.numerals import find_numerals
from ...router.language.pieces import find_pieces
from ...router.language.text import clean, fold_pattern
from ..domain.run import Run, Target

_VOCABULARY = language_data("targets")
_CHANGE = any_of(_VOCABULARY["changes"])
_NO_TARGET = any_of(_VOCABULARY["not_targets"])
_PERCENT = any_of(_VOCABULARY["per_cent"])
_TENTHS = any_of(_VOCABULARY["tenths"])
# Used when the catalog defines no `measures`.
_DEFAULT_MEASURES = {"any": Measure(words="", fields="(reduc|saving|improve|increase|gain).*(percent|pct)")}


def parse_target(goal: str, measures: Mapping[str, Measure]) -> Target | None:
    """Only a requested change in percent is a target. An absolute level or a past change is not."""
    text = clean(goal).clean
    for segment in find_pieces(text):
        clause = text[segment.start : segment.end]
        if not _CHANGE.search(clause) or _NO_TARGET.search(clause):
            continue
        for numeral in find_numerals(clause):
            if _PERCENT.match(clause, numeral.end) or clause.startswith("百分之", numeral.start):
                scale = 1
            elif _TENTHS.match(clause, numeral.end):
                scale = 10
            else:
                continue
            if numeral.value:
                measure_names = (
                    name
                    for scope in (clause, text)
                    for name, measure in (measures or _DEFAULT_MEASURES).items()
                    if _is_measure_mentioned(measure, scope)
                )
                return Target(percent=abs(numeral.value) * scale, measure=next(measure_names, ""))
    return None


def measure_achieved_percent(run: Run, target: Target, measures: Mapping[str, Measure]) -> float | None:
    """Return the maximum, not the sum, because two steps may report the same saving."""
    if (measure := (measures or _DEFAULT_MEASURES).get(target.measure)) is None:
        return None
    pattern = compile_pattern(measure.fields)
    numeric_fields = (field for step in run.filter_steps("done") for field in iter_numeric_fields(step.result, depth=2))
    return max((value for name, value in numeric_fields if pattern.search(name)), default=None)


def iter_numeric_fields(value: Any, depth: int) -> Iterator[tuple[str, float]]:
    if not isinstance(value, dict) or depth == 0:
        return
    for name, item in value.items():
        if isinstance(item, int | float) and not isinstance(item, bool):
            yield name, item
        yield from iter_numeric_fields(item, depth - 1)


def _is_measure_mentioned(measure: Measure, text: str) -> bool:
    return bool(compile_pattern(fold_pattern(measure.words)).search(text))
