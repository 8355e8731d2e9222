"""The built-in functions of the expression language. They are vectorized: they take and return columns."""

import math
import re
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import Any

import numpy as np
import re2

from ....models.ngrams import bag_of
from ....router.catalog.schema import compile_pattern
from ....router.language.text import clean
from .frame import Column, ExpressionError, build_column, to_json_value

MAX_JOINED_VALUES = 8
MAX_EXCERPT_LENGTH = 400


def is_text(value: Any) -> bool:
    return isinstance(value, str) or getattr(value, "dtype", None) == np.dtype(object)


def is_missing(value: Any) -> Any:
    return value == "" if is_text(value) else np.isnan(np.asarray(value, np.float64))


def to_bool(value: Any) -> Any:
    """Zero and missing values are false; all other values are true."""
    if is_text(value):
        return np.asarray(value != "", bool)
    value = np.asarray(value)
    return value if value.dtype == bool else (value != 0) & ~np.isnan(value)


def select_where(condition: Any, if_true: Any, if_false: Any) -> Any:
    """Like `np.where`, but if either branch is text, the other is converted to text."""
    if is_text(if_true) or is_text(if_false):
        if_true = np.asarray(ensure_text(if_true), object)
        if_false = np.asarray(ensure_text(if_false), object)
    return np.where(to_bool(condition), if_true, if_false)[()]


def vectorize_function(function: Callable[..., Any], *, numeric: bool | None = False) -> Callable[..., Any]:
    """Make a scalar function accept columns. It returns numbers if `numeric` is True, text if False, bool if None."""

    def apply_to_rows(*arguments: Any) -> Any:
        arrays = [np.asarray(argument, object) for argument in arguments]
        if not any(array.ndim for array in arrays):
            return build_column([function(*(array.item() for array in arrays))], numeric=numeric)[0]
        columns = [array.tolist() for array in np.broadcast_arrays(*arrays)]
        results = list(map(function, *columns))
        return np.array(results, bool) if numeric is None else build_column(results, numeric=numeric)

    return apply_to_rows


def format_value(value: Any) -> str:
    """Format a scalar for display. Numbers have at most 2 decimals, or 4 if their magnitude is below 1."""
    value = to_json_value(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    decimals = 4 if abs(value) < 1 else 2
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".")


to_text = vectorize_function(format_value)


def ensure_text(value: Any) -> Any:
    return value if is_text(value) else to_text(value)


def _vectorize_text_function(function: Callable[..., Any], *, numeric: bool | None = False) -> Callable[..., Any]:
    """Like `vectorize_function`, but every argument is first converted to text."""
    vectorized = vectorize_function(function, numeric=numeric)
    return lambda *arguments: vectorized(*map(ensure_text, arguments))


def _make_aggregate(reducer: Callable[[Any], Any], empty_result: float = math.nan) -> Callable[..., Any]:
    """Build an aggregate that skips missing and false values. It returns `empty_result` if no value remains."""

    def aggregate_values(values: Any, keys: Any = None, lookup_keys: Any = None) -> Any:
        """Supports sum(values), sum(values, condition), and sum(values, keys, lookup_keys), which is like SUMIF."""
        values = np.atleast_1d(np.asarray(values, object if is_text(values) else None))
        mask = values if values.dtype == bool else ~is_missing(values)
        if lookup_keys is None:
            selected_values = values[mask if keys is None else mask & to_bool(keys)]
            return reducer(selected_values) if len(selected_values) else empty_result
        indexes_by_key: dict[Any, list[int]] = {}
        requested_keys = set(np.atleast_1d(lookup_keys).tolist()) - {""}
        for index, key in zip(np.flatnonzero(mask).tolist(), keys[mask].tolist(), strict=True):
            if key in requested_keys:
                indexes_by_key.setdefault(key, []).append(index)
        value_list: Any = values.tolist()
        results = {key: reducer([value_list[index] for index in indexes]) for key, indexes in indexes_by_key.items()}
        returns_text = is_text(values) and math.isnan(empty_result)
        default = None if returns_text else empty_result
        return vectorize_function(lambda key: results.get(key, default), numeric=not returns_text)(lookup_keys)

    return aggregate_values


def _join_distinct(values: Any) -> str:
    texts = list(dict.fromkeys(map(format_value, values)))
    joined = ", ".join(texts[:MAX_JOINED_VALUES])
    return f"{joined} …" if len(texts) > MAX_JOINED_VALUES else joined


def _coalesce_values(value: Any, *fallbacks: Any) -> Any:
    for fallback in fallbacks:
        value = select_where(is_missing(value), fallback, value)
    return value


@lru_cache(maxsize=4096)
def _parse_date_ordinal(text: str) -> float:
    return date.fromisoformat(text).toordinal() if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else math.nan


def _count_days(start: str, end: str) -> float:
    return _parse_date_ordinal(end) - _parse_date_ordinal(start)


def _add_days(start: object, day_count: float) -> str | None:
    ordinal = _parse_date_ordinal(str(start)) + day_count
    return date.fromordinal(int(ordinal)).isoformat() if 0 < ordinal < date.max.toordinal() else None


def _match_pattern(values: Any, pattern: str) -> Any:
    try:
        search = lru_cache(maxsize=4096)(compile_pattern(pattern).search)
    except re2.error as error:
        raise ExpressionError(f"invalid regular expression ({error.args[0].decode(errors='replace')})") from None
    return _vectorize_text_function(lambda text: search(text) is not None, numeric=None)(values)


def _score_relevance(texts: Column, query: str) -> Column:
    """Return the fraction of the n-grams of `query` that each text contains, weighted by inverse document frequency."""
    query_ngrams = set(bag_of(clean(query).clean))
    overlaps = [query_ngrams & _extract_ngrams(text) for text in texts.tolist()]
    weights = {
        ngram: math.log(1 + len(overlaps) / text_count)
        for ngram in query_ngrams
        if (text_count := sum(ngram in overlap for overlap in overlaps))
    }
    unmatched_weight = (len(query_ngrams) - len(weights)) * math.log(2) / 2
    total_weight = sum(weights.values()) + unmatched_weight + 1e-9
    return np.array([sum(map(weights.__getitem__, overlap)) / total_weight for overlap in overlaps])


@lru_cache(maxsize=512)
def _extract_ngrams(text: str) -> frozenset[int]:
    return frozenset(bag_of(clean(text).clean))


def _extract_excerpt(text: str, query: str) -> str:
    """Return the sentence of `text` that is most relevant to `query`, and the sentence after it."""
    sentences = [match.strip() for match in re.findall(r".+?(?:[。！？\n]|[.!?] |$)", text) if match.strip()]
    if not sentences:
        return ""
    best_index = int(_score_relevance(build_column(sentences, numeric=False), query).argmax())
    return " ".join(sentences[best_index : best_index + 2])[:MAX_EXCERPT_LENGTH]


# The keys of these two dicts are public: catalogs call the functions by these names.
AGGREGATES = {
    "sum": _make_aggregate(math.fsum, 0),
    "count": _make_aggregate(len, 0),
    "distinct": _make_aggregate(lambda values: len(set(values)), 0),
    "mean": _make_aggregate(lambda values: math.fsum(values) / len(values)),
    "min": _make_aggregate(min),
    "max": _make_aggregate(max),
    "first": _make_aggregate(lambda values: values[0]),
    "join": _make_aggregate(_join_distinct),
}
FUNCTIONS: dict[str, Callable[..., Any]] = AGGREGATES | {
    "missing": is_missing,
    "coalesce": _coalesce_values,
    "abs": np.abs,
    "ceil": np.ceil,
    "round": lambda values, digits=0: np.round(values, int(digits)),
    "least": np.fmin,
    "greatest": np.fmax,
    "text": to_text,
    "len": _vectorize_text_function(len, numeric=True),
    "lower": _vectorize_text_function(str.lower),
    "trim": _vectorize_text_function(lambda text: " ".join(text.split())),
    "replace": _vectorize_text_function(str.replace),
    "contains": _vectorize_text_function(str.__contains__, numeric=None),
    "starts_with": _vectorize_text_function(str.startswith, numeric=None),
    "ends_with": _vectorize_text_function(str.endswith, numeric=None),
    "matches": _match_pattern,
    "days": _vectorize_text_function(_count_days, numeric=True),
    "add_days": vectorize_function(_add_days),
    "relevance": _score_relevance,
    "excerpt": _vectorize_text_function(_extract_excerpt),
}
