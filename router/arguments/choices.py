"""Enums, booleans and periods."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from ...models.arrays import Floats, softmax
from ..catalog.model import Parameter
from ..classifier import Clause
from ..language.data import any_of, language_data
from ..language.glossary import action_phrases, is_query, words_of
from ..language.literals import LITERAL, without_literals
from ..language.numerals import Numeral, find_numerals, stands_alone
from ..language.talk import LOOKS
from ..language.time import Mention, find_durations, find_periods
from .coverage import content_words, share_known, vocabulary_of
from .found import Found
from .literals import takes
from .numbers import units_fit
from .plan import ChoiceGroup, ToolPlan, is_period
from .senses import sense_of, telling_words

SHARPNESS = 14.0
SIBLING_SHARE = 0.3
MENTION_BONUS = 0.2
NUMBER_MISFIT = 0.3
COVERAGE_BONUS = 0.4
QUESTION_BONUS = 0.4
FORM_BONUS = 0.25
LOOK_BONUS = 0.25
QUOTED_BONUS = 0.6
_STATE_QUESTION = any_of(language_data("glossary")["state_questions"])
_NEGATED = re.compile(r"(?:[不别非无免勿]|不[要用需]|不需要|\b(?:no|not|non|without|don't)[ -](?:\w+ )?)$")


def choose(plan: ToolPlan, group: ChoiceGroup, clause: Clause, found: Found) -> int:
    """Decide a group by the classifier's scores for its options and by the words that name them."""
    own = clause.verdict.scores[group.columns]
    scores: Floats = own + SIBLING_SHARE * (group.siblings @ own)
    text = without_literals(clause.text.clean)
    numerals = [numeral for numeral in find_numerals(text) if stands_alone(numeral, text)]
    has_number = any(not numeral.weak for numeral in numerals) or bool(plan.senses and find_durations(text, numerals))
    numeric = [tied for name, tied in group.ties.items() if plan.tool.parameters[name].kind == "number"]
    named = {
        name: {m.value: m for m in mentions(plan, plan.tool.parameters[name], clause.text.clean)}
        for name in group.names
    }
    words = content_words(text, ((numeral.start, numeral.end) for numeral in numerals))
    words = telling_words(text) or words if plan.senses else words
    looks = [actions for pattern, actions in LOOKS if pattern.search(text)]
    quoted = max((each for sense in plan.senses for each in sense.quoted if each in text), key=len, default="")
    asks_state = _STATE_QUESTION.search(text) is not None
    for index, option in enumerate(group.options):
        if sense := sense_of(plan.senses, option):
            scores[index] += COVERAGE_BONUS * share_known(words, sense.wording) * bool(sense.option)
            scores[index] += QUOTED_BONUS * (quoted in sense.quoted)
        elif len(group.names) > 1:
            scores[index] += COVERAGE_BONUS * share_known(words, group.vocabularies[index])
        scores[index] += QUESTION_BONUS * (asks_state and is_query(option.get(group.names[-1])))
        if plan.senses:
            verbs = words_of(option.get(group.names[-1], ""))
            scores[index] += LOOK_BONUS * sum(not actions.isdisjoint(verbs) for actions in looks)
        bonus = MENTION_BONUS if len(group.names) > 1 else 2 * MENTION_BONUS
        scores[index] += bonus * sum(option.get(name) in values for name, values in named.items())
        takes_number = any(index in tied for tied in numeric) and len(option) <= len(group.names)
        needs_number = any(tied.get(index) for tied in numeric) and takes_number
        if numeric and ((has_number and not takes_number) or (needs_number and not numerals)):
            scores[index] -= NUMBER_MISFIT * (1 if has_number else 0.5)
    if plan.senses and group.ties:
        scores += _by_form(plan, group, clause.text.clean, numerals)
    if not any(named.values()) and not plan.tool.parameters[group.names[0]].required:
        scores[-1] += MENTION_BONUS
    chances = softmax(scores * SHARPNESS)
    best = int(np.argmax(chances))
    found.values.update(group.options[best])
    for name, values in named.items():
        if mention := values.get(found.values.get(name)):
            found.spans[name] = (mention.start, mention.end)
    wording = group.vocabularies[best] if len(group.names) > 1 else frozenset()
    sense = sense_of(plan.senses, group.options[best])
    wording = sense.wording if sense and sense.option else wording
    for name, values in named.items():
        others = [
            clause.text.clean[each.start : each.end]
            for value, each in values.items()
            if value != found.values.get(name) and (not sense or _is_rival(group, best, name, value))
        ]
        others = [each for each in others if not sense or content_words(each, ())]  # not the "on" of "on floor 2"
        if name in found.spans and others and not vocabulary_of(others) <= wording:
            found.weigh(0.55, f"which {name} is meant, for several are named")
    action = found.values.get(group.names[-1])
    if (
        asks_state
        and not plan.has_examples
        and (isinstance(action, bool) or action_phrases(action))
        and not is_query(action)
    ):
        found.weigh(0.5, "whether it asks a question or gives an order")
    found.weigh(float(chances[best]), f"which {' and '.join(group.names)} is meant")
    return best


def _is_rival(group: ChoiceGroup, chosen: int, name: str, value: Any) -> bool:
    """Words for setting and for looking go with any action, and a value that is not allowed here was not meant."""
    return value != "set" and not is_query(value) and group.options[chosen] | {name: value} in group.options


def _by_form(plan: ToolPlan, group: ChoiceGroup, text: str, numerals: list[Numeral]) -> Floats:
    """A path speaks for the options that take a path, and "90 seconds" for those that take a time."""
    forms = [str(match.lastgroup) for match in LITERAL.finditer(text) if match.lastgroup != "quoted"]
    plain, bonus = without_literals(text), np.zeros(len(group.options), np.float32)
    for index in range(len(group.options)) if forms or numerals else ():
        own = [plan.tool.parameters[name] for name, tied in group.ties.items() if index in tied]
        takers = [each for each in own for form in forms if each.kind == "string" and takes(each, form)]
        bonus[index] = any(each.is_array == (len(forms) > 1) for each in takers) * len(forms) + bool(takers) * 0.5
        # A file alone is not asked of an option that needs a number as well.
        needed = [name for name, tied in group.ties.items() if tied.get(index)]
        bonus[index] -= 2 * (not numerals and any(plan.tool.parameters[name].kind == "number" for name in needed))
        bonus[index] += units_fit([each for each in own if each.kind == "number"], plain, numerals)
    return FORM_BONUS * bonus


def read_mentioned(plan: ToolPlan, parameter: Parameter, clause: Clause, found: Found) -> None:
    """Give the parameter the value that the clause names, if it names one."""
    named = [each for each in mentions(plan, parameter, clause.text.clean) if _is_open(plan, each, found)]
    values = {mention.value: mention for mention in named}
    if values.keys() - set(parameter.choices):
        found.weigh(0.2, f"the {parameter.name}, which has no value for the time that is named")
    elif len(values) > 1 and not parameter.is_array:
        found.weigh(0.3, f"which {parameter.name} is meant, for several are named")
    for value, mention in values.items():
        if value in parameter.choices:
            found.put(parameter, value, (mention.start, mention.end))


def _is_open(plan: ToolPlan, mention: Mention, found: Found) -> bool:
    """东门 names a gate, though its 门 has already named the category."""
    inside = [(start, end) for start, end in found.spans.values() if mention.start <= start and end <= mention.end]
    is_longer = bool(plan.senses and inside) and (mention.start, mention.end) not in inside
    return is_longer or found.is_free(mention.start, mention.end)


def mentions(plan: ToolPlan, parameter: Parameter, text: str) -> Iterator[Mention]:
    if is_period(parameter):
        yield from find_periods(text)
        return
    names = plan.names.get(parameter.name, {})
    for match in _finder(tuple(names)).finditer(text) if names else ():
        value: Any = names[match[0]]
        negated = _NEGATED.search(text, max(0, match.start() - 16), match.start())
        if isinstance(value, bool) or not negated:
            yield Mention(*match.span(), not value if negated else value)


@lru_cache(maxsize=4096)
def _finder(names: tuple[str, ...]) -> re.Pattern[str]:
    return any_of([re.escape(name) for name in sorted(names, key=len, reverse=True)])
