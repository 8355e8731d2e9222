"""How people talk to tools that have no examples: see talk.yaml."""

import re
from collections.abc import Iterable

from ...models.units import Span
from .data import any_of, language_data
from .glossary import thing_names

_DATA = language_data("talk")
NEUTRAL, GLUE = any_of(_DATA["neutral"]), any_of(_DATA["glue"])
REASON, COMPLAINT, STATEMENT = (any_of(_DATA[name]) for name in ("reasons", "complaints", "statements"))
ORDER, CONDITION, GENERAL_QUESTION = (any_of(_DATA[name]) for name in ("orders", "conditions", "general_questions"))
CHECK, BESIDE_CHECK, UNDOING = (any_of(_DATA[name]) for name in ("checks", "beside_checks", "undoings"))
NO_ORDER, TALKED_ABOUT = any_of(_DATA["no_orders"]), any_of(_DATA["talked_about"])
AVERTING, RELATIVE = any_of(_DATA["averting"]), any_of(_DATA["relative"])
ENDINGS = frozenset(_DATA["endings"])
LOOKS = [(any_of([pattern]), frozenset(actions)) for pattern, actions in _DATA["looks"].items()]
STANDS_FOR: dict[str, list[str]] = _DATA["stands_for"]
NEED_NOTHING = frozenset(_DATA["need_nothing"])
APPLIANCES = frozenset(name for thing in _DATA["appliances"] for name in thing_names(thing) if len(name) > 1)
_PAIRS = [pair.split() for pair in _DATA["opposites"]]


def finder_of(names: Iterable[str]) -> re.Pattern[str]:
    """It finds the longest name first."""
    return any_of([re.escape(name) for name in sorted(names, key=lambda name: (-len(name), name)) if name] or ["(?!)"])


def spans_of(pattern: re.Pattern[str], text: str) -> list[Span]:
    return [match.span() for match in pattern.finditer(text)]


def opposites(action: str) -> list[str]:
    """For `fullscreen on`, `fullscreen off`."""
    words = action.split()
    return [
        " ".join(other if word == one else word for word in words)
        for pair in _PAIRS
        for one, other in (pair, pair[::-1])
        if one in words
    ]
