"""Periods (上周, month to date) and durations (一个半小时) in cleaned text."""

import re
from dataclasses import dataclass

from .data import any_of, language_data
from .numerals import Numeral

_DATA = language_data("time")
PERIODS = list(_DATA["periods"])
_GROUPS = [f"(?P<{name}>{'|'.join(patterns)})" for name, patterns in _DATA["periods"].items()]
_TIME = any_of([*_GROUPS, *_DATA["other_times"]])
_UNITS = [(re.compile(f" ?个?半?-?(?:{unit})(?![a-z])半?"), float(size)) for unit, size in _DATA["durations"].items()]


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    value: object


def find_periods(text: str) -> list[Mention]:
    """Each value is a name from PERIODS, or None for a time that none of them covers."""
    return [Mention(*match.span(), match.lastgroup) for match in _TIME.finditer(text)]


def time_unit(text: str, position: int = 0) -> tuple[float, int] | None:
    """The seconds in the unit of time at `position`, and where that unit ends."""
    return next(((size, match.end()) for unit, size in _UNITS if (match := unit.match(text, position))), None)


def find_durations(text: str, numerals: list[Numeral]) -> list[Mention]:
    """Each value is in seconds. Parts that follow each other, as in 1分30秒, are one duration."""
    durations: list[Mention] = []
    total = 0.0
    for numeral in numerals:
        if numeral.value is None or not (unit := time_unit(text, numeral.end)):
            continue
        start = numeral.start
        if durations and text[durations[-1].end : start].strip() in ("", "零", "and"):
            start = durations.pop().start
        else:
            total = 0.0
        total += numeral.value * unit[0]
        durations.append(Mention(start, unit[1], total))
    return durations
