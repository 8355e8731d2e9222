"""What a tool without examples can be asked to do, and how well a clause's words fit each of those things."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...models.units import Span
from ..catalog.described import Option
from ..language.glossary import is_query
from ..language.literals import LITERAL
from ..language.numerals import find_numerals
from ..language.talk import APPLIANCES, GENERAL_QUESTION, NEUTRAL, finder_of, spans_of
from ..language.time import find_durations
from .coverage import Vocabulary, Word, content_words, vocabulary_of
from .found import Found

# What a word counts for, of one that is unknown: if the tool uses it for something else, or has only its character.
ELSEWHERE = 0.35
IN_PART = 0.4
ENGLISH_WORD = 1.6
# The confidence that is left after each unknown character. Beside a named subject, it is mostly manner or reason.
# With no subject, or just before it ("the car's battery"), it may well be what the request is really about.
BESIDE_SUBJECT = 0.93
FOR_SUBJECT = 0.76
FREE = 0.5
ALL_STRANGE = 0.7
OTHER_APPLIANCE = 0.4
ABOUT_THE_KIND = 0.4
_APPLIANCE = finder_of(APPLIANCES)


@dataclass(frozen=True)
class Sense:
    """One option of a tool's main choice, or the whole of a tool that has none."""

    option: Option
    action: str  # in the schema's words
    things: tuple[str, ...]  # names for what it acts on
    owners: tuple[str, ...]  # names for what the whole tool is about
    wording: Vocabulary
    quoted: tuple[str, ...]  # words that the description itself says to take this way

    @property
    def subjects(self) -> tuple[str, ...]:
        return self.things + self.owners

    @property
    def acts(self) -> bool:
        """Whether its name shows that it does more than look."""
        words = [*self.action.split(), *self.option.values()]
        return bool(self.action) and not any(map(is_query, words))


def sense_of(senses: Sequence[Sense], values: Option) -> Sense | None:
    given = values.items()
    agreeing = [sense for sense in senses if sense.option.items() <= given]
    return max(agreeing, key=lambda sense: len(sense.option), default=None)


def value_spans(text: str) -> list[Span]:
    numerals = find_numerals(text)
    numbers = [(each.start, each.end) for each in numerals] + [(d.start, d.end) for d in find_durations(text, numerals)]
    return numbers + spans_of(LITERAL, text)


def telling_words(text: str, taken: Iterable[Span] = ()) -> list[Word]:
    return content_words(text, [*taken, *value_spans(text), *spans_of(NEUTRAL, text)])


def strangeness(words: Sequence[Word], senses: Iterable[Sense], of_tool: Vocabulary = frozenset()) -> float:
    """About how many Chinese characters are left unexplained, by the sense that fits best."""
    least = math.inf
    for sense in senses:
        total, wording = 0.0, sense.wording
        for word in words:
            if wording.isdisjoint(word.forms):
                share = ELSEWHERE if not of_tool.isdisjoint(word.forms) else IN_PART if word.text in wording else 1.0
                total += share * (ENGLISH_WORD if word.text.isascii() else 1)
                if total >= least:
                    break
        if not (least := min(least, total)):
            break
    return least


def weigh_wording(sense: Sense, of_tool: Vocabulary, text: str, taken: list[Span], found: Found) -> None:
    """A tool that locks screens is not for "lock the front door"."""
    words = telling_words(text, taken)
    subjects = [match.start() for name in sense.subjects for match in re.finditer(re.escape(name), text)]
    strange = [word for word in words if word.known(sense.wording) < 1 and word.known(of_tool) < 1]
    before = _just_before(text, strange, min(subjects)) if subjects else strange
    doubtful = max(0.0, strangeness(before, [sense]) - FREE / 2)
    rest = max(0.0, strangeness([word for word in words if word not in before], [sense], of_tool) - FREE)
    found.weigh(FOR_SUBJECT**doubtful * BESIDE_SUBJECT**rest, "what some of its words mean for this tool")
    if words and not subjects and len(strange) == len(words) and not taken:
        found.weigh(ALL_STRANGE, "whether it is for this tool, none of whose words it uses")
    for pattern, chance in ((_APPLIANCE, OTHER_APPLIANCE), (GENERAL_QUESTION, ABOUT_THE_KIND)):
        for match in pattern.finditer(text):
            is_free = any(match.start() <= word.start < match.end() for word in words)
            if is_free and not vocabulary_of([match[0]]) <= sense.wording | of_tool:
                found.weigh(chance, f"what “{match[0]}” has to do with this tool")
                break


def _just_before(text: str, words: list[Word], position: int) -> list[Word]:
    run = []
    for word in reversed(words):
        if word.end <= position and text[word.end : position].strip() in ("", "的", "'s"):
            run.append(word)
            position = word.start
    return run
