"""Strings for parameters that no example labels: pool values, quoted text, paths, codes."""

import re

from ..catalog.model import Parameter
from ..catalog.pools import Pools
from ..classifier import Clause
from ..language.glossary import wordings, words_of
from ..language.literals import FORMS, LITERAL
from ..language.talk import GLUE, spans_of
from ..language.text import is_chinese, whole_words
from .coverage import content_words, unknown_runs
from .found import Found
from .plan import ToolPlan
from .senses import sense_of, telling_words


def takes(parameter: Parameter, form: str) -> bool:
    takers = FORMS[form]["taken_by"]
    return not takers or not set(takers).isdisjoint(words_of(parameter.name))


def read_literals(parameters: list[Parameter], pools: Pools, clause: Clause, found: Found) -> None:
    """Take the strings that show what they are by their form, or that a pool knows."""
    text = clause.text
    for match in LITERAL.finditer(text.clean):
        suited = [parameter for parameter in _waiting(parameters, found) if takes(parameter, str(match.lastgroup))]
        # Where a Chinese file name starts is for the leftovers to show.
        if suited and found.is_free(*match.span()) and match[0][0] != ".":
            parameter = _introduced(suited, text.clean, match.start()) or suited[0]
            found.put(parameter, text.as_typed(*match.span()), match.span())
    for start, end, pool in pools.mentions(text.clean) if any(p.pool in pools.names for p in parameters) else ():
        for parameter in parameters:
            if parameter.pool == pool and found.is_free(start, end):
                if parameter.name in found.values and not parameter.is_array:
                    found.weigh(0.3, f"which {parameter.name} is meant, for several are named")
                found.put(parameter, text.as_typed(start, end), (start, end))


def read_codes(plan: ToolPlan, parameters: list[Parameter], clause: Clause, found: Found) -> None:
    """Take names that stand out from the sentence: Latin letters in Chinese, capitals and digits in English."""
    text = clause.text
    capitals, chinese = text.capitals, is_chinese(text.clean)
    latin = [
        word
        for word in content_words(text.clean, [*found.spans.values(), *clause.taught])
        if word.text[0].isalnum() and word.text.isascii()
    ]
    for start, end in unknown_runs(text.clean, latin, plan.vocabulary):
        words = text.clean[start:end]
        introduced = _introduced(_waiting(parameters, found), text.clean, start)
        stands_out = chinese or any(capitals[max(start, 1) : end]) or re.search(r"[a-z][_\d-]", words)
        waiting = [p for p in _waiting(parameters, found) if not re.search("time|date", p.name)]
        if waiting and (introduced or (stands_out and re.search("[a-z].", words))):
            parameter = introduced or waiting[0]
            found.put(parameter, text.as_typed(start, end), (start, end))
            # With only one string to give, or with its name before it, there is little else that it could be.
            is_plain = plan.senses and (introduced or parameter.required or len(waiting) == 1)
            found.weigh(0.96 if is_plain else 0.9, f"whether “{words}” is the {parameter.name}")


def weigh_leftovers(plan: ToolPlan, unfilled: list[Parameter], clause: Clause, found: Found) -> None:
    """Words that nothing explains may be the value of a parameter that is still empty."""
    text = clause.text
    words = content_words(
        text.clean, [*found.spans.values(), *clause.taught, *((each.start, each.end) for each in clause.numerals)]
    )
    vocabulary = plan.vocabulary
    if sense := sense_of(plan.senses, found.values):
        vocabulary |= sense.wording
        words = [word for word in telling_words(text.clean, spans_of(GLUE, text.clean)) if word in words]
    runs = [(start, end) for start, end in unknown_runs(text.clean, words, vocabulary) if end - start > 1]
    if runs:
        wanted = any(parameter.required or parameter.name in found.needed for parameter in unfilled)
        chance = 0.3 if wanted else 0.6 if any(parameter.kind == "string" for parameter in unfilled) else 0.75
        found.weigh(chance, f"what “{text.as_typed(*max(runs, key=lambda run: run[1] - run[0]))}” is")


def weigh_unused_literals(clause: Clause, found: Found) -> None:
    for match in LITERAL.finditer(clause.text.clean):
        if match.lastgroup != "quoted" and found.is_free(*match.span()):
            found.weigh(0.4, f"what “{clause.text.as_typed(*match.span())}” is for")


def _waiting(parameters: list[Parameter], found: Found) -> list[Parameter]:
    return [parameter for parameter in parameters if parameter.is_array or parameter.name not in found.values]


def _introduced(parameters: list[Parameter], text: str, position: int) -> Parameter | None:
    """The parameter whose name comes just before the position, as in "password is …"."""
    for parameter in parameters:
        names = whole_words("|".join(map(re.escape, wordings(parameter.name))))
        if re.search(rf'{names}(?: is| named|是|为|叫)?[ :="]*$', text[:position]):
            return parameter
    return None
