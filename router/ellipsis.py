"""Clauses that lean on the call before them: "then confirm it", "then undo that", "then set it to 40"."""

import re

from .arguments.found import Found
from .arguments.senses import Sense, sense_of, telling_words
from .decision import Candidate
from .language.glossary import is_query
from .language.talk import BESIDE_CHECK, CHECK, UNDOING, opposites, spans_of
from .language.text import Text, clean, is_chinese
from .lexicon import Lexicon
from .steps import Step

SURE = 0.96
_PRONOUN = re.compile(r"它们?|\b(?:it|them|that)\b", re.IGNORECASE)
_SEARCHES = ("scan", "search")


def topic_of(step: Step, lexicon: Lexicon) -> list[str]:
    """Names for what a call is about: those that were used, or else the usual one."""
    text, sense = step.text.clean, sense_of(step.plan.senses, step.found.values)
    subjects = sense.subjects if sense else ()
    used = [name for start, end in lexicon.subjects_in(text) if (name := text[start:end]) in subjects]
    return used or [name for name in subjects if is_chinese(name) == is_chinese(text)][:1]


def written_out(text: Text, topic: list[str]) -> Text:
    typed, chinese = text.as_typed(), is_chinese(text.clean)
    subject = ("" if chinese else " ").join(dict.fromkeys(topic))
    if _PRONOUN.search(typed):
        return clean(_PRONOUN.sub(lambda _: subject, typed, count=1))
    return clean(f"{subject}{typed}" if chinese else f"{subject} {typed}")


def checked_or_undone(text: Text, before: Step, lexicon: Lexicon) -> Step | None:
    """The call that shows the result of the one before, or takes it back, if that is all that the text asks."""
    done = sense_of(before.plan.senses, before.found.values)
    if done is None:
        return None
    related = [(before.plan, sense) for sense in before.plan.senses if sense.things == done.things or done.owners]
    related += lexicon.about(done.subjects)
    if _says_only(text.clean, CHECK, BESIDE_CHECK):
        fitting = [each for each in related if is_query(each[1].action) and each[1].action not in _SEARCHES]
    elif _says_only(text.clean, UNDOING):
        fitting = [each for each in related if each[1].action in opposites(done.action)]
    else:
        return None
    if not fitting:
        return None
    plan, sense = max(fitting, key=lambda each: _nearness(each[1], done))
    found = Found(dict(sense.option))
    found.weigh(SURE, "what it refers back to")
    step = Step(plan, text, found, [Candidate(plan.tool.name, 1.0)], "l2", "it refers to the request before")
    carry_over(step, before)
    return step


def carry_over(step: Step, before: Step) -> None:
    """Which one is meant stays the same: the room, the door, the period."""
    for parameter in step.plan.unfilled(step.found.values):
        value = before.found.values.get(parameter.name)
        if isinstance(value, str) and (parameter.kind == "string" or value in parameter.choices):
            step.found.values[parameter.name] = value


def _nearness(sense: Sense, done: Sense) -> tuple[int, int, bool]:
    same_values = len(sense.option.items() & done.option.items())
    return same_values, len(set(sense.things) & set(done.things)), sense.action != "list"


def _says_only(text: str, needed: re.Pattern[str], *allowed: re.Pattern[str]) -> bool:
    spans = [span for pattern in (needed, *allowed) for span in spans_of(pattern, text)]
    return needed.search(text) is not None and not any(map(str.isdigit, text)) and not telling_words(text, spans)
