"""Give a clause's numbers to parameters that have too few examples to learn from, by unit, name and range."""

import re
from itertools import permutations

from ..catalog.model import Parameter
from ..classifier import Clause
from ..language.data import language_data
from ..language.glossary import wordings, words_of
from ..language.numerals import Numeral, stands_alone
from ..language.text import clean, whole_words
from ..language.time import Mention, find_durations, time_unit
from .found import Found

MAX_NUMBERS = 4
_COUNTING = re.compile("两[个块台]|俩|two ")
_OCLOCK = re.compile(r" ?(?:点|(?:[ap]m|o'clock)\b)")
NEAR = 14  # characters between a parameter's name and its number
_UNITS = [
    (re.compile(unit["in_schema"]), re.compile(unit["around_number"].replace("#", "§")))
    for unit in language_data("units")["units"]
]


def read_numbers(parameters: list[Parameter], clause: Clause, found: Found) -> None:
    text = clause.text.clean
    numerals = [
        numeral
        for numeral in clause.numerals
        if found.is_free(numeral.start, numeral.end) and stands_alone(numeral, text)
    ]
    durations = find_durations(text, numerals)
    plain = [numeral for numeral in numerals if not any(each.start <= numeral.start < each.end for each in durations)]
    numbers = [
        Mention(n.start, n.end, n.value) for n in plain if not n.weak or _unit_of(text, n.start, n.end) is not None
    ]
    mentions = sorted([*numbers, *durations], key=lambda mention: mention.start)
    if len(parameters) == 1 and parameters[0].is_array:
        parameters = parameters * len(mentions)
    # In 两个屏幕 and "both of the two", the number only counts something.
    mentions = [each for each in mentions if parameters or not _COUNTING.match(text, each.start)]
    if len(mentions) > min(len(parameters), MAX_NUMBERS):
        found.weigh(0.25, "a number that fits no argument")
        return
    if not mentions:
        return
    fits = [[_fit(parameter, mention, mention in durations, text) for parameter in parameters] for mention in mentions]
    likely = sorted(range(len(parameters)), key=lambda n: -max(row[n][0] for row in fits))[: MAX_NUMBERS + 2]

    def evidence(order: tuple[int, ...]) -> float:
        in_order = len(order) > 1 and list(order) == sorted(order)
        return sum(row[index][0] for row, index in zip(fits, order, strict=True)) + in_order

    best, *others = sorted(permutations(likely, len(mentions)), key=evidence, reverse=True)
    if others and not parameters[0].is_array and evidence(best) - evidence(others[0]) < 1:
        found.weigh(0.45, "which argument a number is for")
    for mention, row, index in zip(mentions, fits, best, strict=True):
        weight, value = row[index]
        found.weigh(
            0.98 if weight >= 0 else 0.2, f"whether {text[mention.start : mention.end]} is the {parameters[index].name}"
        )
        if value is not None:
            found.put(parameters[index], value, (mention.start, mention.end))
        else:
            found.needed.append(parameters[index].name)


def units_fit(parameters: list[Parameter], text: str, numerals: list[Numeral]) -> int:
    """1 if a number's unit is that of one of the parameters, -1 if it is plainly of none, and otherwise 0."""
    durations = find_durations(text, numerals)
    mentions = durations or [Mention(each.start, each.end, each.value) for each in numerals if not each.weak]
    fits = [_fit(each, mention, bool(durations), text)[0] for mention in mentions for each in parameters]
    return (max(fits) >= 4) - (max(fits) < 0) if fits else 0


def in_unit_of(parameter: Parameter, seconds: float) -> int | float | None:
    """A duration in the parameter's own unit of time. None if the schema names none."""
    described = " ".join([*words_of(parameter.name), clean(parameter.description).clean])
    starts = (match.start() for match in re.finditer(r"(?<![a-z])[a-z]{2,}|毫秒|秒|分钟|小时|天", described))
    unit = next(filter(None, (time_unit(described, start) for start in starts)), None)
    if unit is None:
        return None
    value = round(seconds / unit[0], 6)
    return int(value) if value == int(value) else value


def _fit(parameter: Parameter, mention: Mention, is_duration: bool, text: str) -> tuple[float, object]:
    """The evidence that a number is this parameter's, and its value there."""
    value, weight = mention.value, float(parameter.required)
    described = f"{' '.join(words_of(parameter.name))} {clean(parameter.description).clean}"
    if is_duration and isinstance(value, float):
        converted = in_unit_of(parameter, value)
        value, weight = converted, weight + (-6 if converted is None else 4)
    elif _OCLOCK.match(text, mention.end) and (in_unit_of(parameter, 3600) or 0) > 1:
        weight -= 6  # 11点 is no count of seconds or minutes
    elif (unit := _unit_of(text, mention.start, mention.end)) is not None:
        weight += 4 if _UNITS[unit][0].search(described) else -2 * any(other.search(described) for other, _ in _UNITS)
    names = whole_words("|".join(map(re.escape, wordings(parameter.name))))
    weight += 2 * bool(re.search(names, text[max(0, mention.start - NEAR) : mention.end + NEAR // 2]))
    if isinstance(value, int | float):
        weight -= 3 * (not parameter.schema.get("minimum", value) <= value <= parameter.schema.get("maximum", value))
    return weight, value


def _unit_of(text: str, start: int, end: int) -> int | None:
    around = f"{text[max(0, start - 8) : start]}§{'%' * text.startswith('百分之', start)}{text[end : end + 12]}"
    return next((index for index, (_, pattern) in enumerate(_UNITS) if pattern.search(around)), None)
