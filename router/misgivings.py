"""Restraint for tools without examples. They seldom say whether they write, so each action is judged by its name."""

import re

from .arguments.coverage import vocabulary_of
from .arguments.senses import Sense, sense_of, telling_words
from .language.talk import AVERTING, ENDINGS, NO_ORDER, RELATIVE, TALKED_ABOUT, opposites
from .steps import Step

HELD_BACK = 0.15


def weigh_misgivings(step: Step, around: str) -> None:
    """Doubt an action that is only talked about, or whose opposite is asked for. `around` is the other clauses."""
    sense = sense_of(step.plan.senses, step.found.values)
    if sense is None or step.plan.tool.effect == "read" or not sense.acts:
        return
    # What a message says, or a file is called, is no part of the order.
    text, parameters = step.text.clean, step.plan.tool.parameters
    for name, (start, end) in step.found.spans.items():
        if name not in parameters or parameters[name].kind == "string":
            text = text[:start] + "_" * (end - start) + text[end:]
    words = (
        _foreign(NO_ORDER, text, sense)
        or _foreign(TALKED_ABOUT, text, sense)
        or _foreign(TALKED_ABOUT, around, sense)
        or _contrary(text, sense)
    )
    if words:
        step.found.weigh(HELD_BACK, f"whether it is to be done, with “{words}”")


def _foreign(pattern: re.Pattern[str], text: str, sense: Sense) -> str | None:
    """A match that is not the action's own wording, as "remind me" is for a tool that sets reminders."""
    for match in pattern.finditer(text):
        is_subject = pattern is TALKED_ABOUT and any(name in match[0] for name in sense.subjects)
        if not (is_subject or vocabulary_of([match[0]]) <= sense.wording):
            return match[0]
    return None


def _contrary(text: str, sense: Sense) -> str | None:
    """To the encoder, "cancel the shutdown" is nearly "shut down", and "unlock" nearly "lock"."""
    own = sense.action.split()
    if ENDINGS.isdisjoint(own) and (averting := _foreign(AVERTING, text, sense)):
        return averting
    if own == ["set"] and (by := RELATIVE.search(text)):
        return by[0]
    said = {word.text for word in telling_words(text)}
    return next((word for word in opposites(sense.action) if word in said and word not in sense.wording), None)
