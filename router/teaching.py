"""From a lesson to its distinctive wording, and the examples that a change is replayed against."""

from collections.abc import Iterator, Mapping
from copy import copy

import numpy as np

from ..models.arrays import Floats
from ..models.units import Span
from .arguments.plan import ToolPlan
from .cascade import Parts
from .catalog.model import Example
from .catalog.samples import template_of
from .classifier import NOT_TOOLS, Clause
from .language.text import Text, clean
from .language.time import find_periods
from .lessons import DISTINCTIVE, Lesson, Lessons, Wording, grams_in, is_character

# A pair counts for less if it holds a word that this share of all examples do, such as 的.
COMMON = 0.04
# A word is half as telling once this share of all examples use it for something else.
SELDOM = 0.001
# The tool's own examples count too: the fit has weighed their words, and knows that "import duty" is no import.
OWN_USE = 0.5
# What a Chinese character counts for, or one word of an English phrase, beside the whole.
PART = 0.3
NEIGHBOURS = 80


class Teaching:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._fitted = parts, parts.fitted
        self._classes = [*self._fitted.plans, *NOT_TOOLS]
        self._untaught = copy(parts)
        self._untaught.lessons = Lessons()

    def class_of(self, lesson: Lesson) -> str | None:
        """None for a lesson of several calls, or of a tool that the catalogue no longer has."""
        if lesson.action in ("plan", "pass"):
            return "goals" if lesson.action == "plan" else "unrelated"
        return lesson.calls[0][0] if len(lesson.calls) == 1 and lesson.calls[0][0] in self._fitted.plans else None

    def wording(self, lesson: Lesson, *, is_phrase: bool = False) -> Wording | None:
        if (name := self.class_of(lesson)) is None:
            return None
        text, columns, plan = clean(lesson.text), [self._classes.index(name)], self._fitted.plans.get(name)
        for group in plan.groups if plan else ():
            if (given := lesson.calls[0][1]) is not None and (option := group.index_of(given)) is not None:
                columns.append(group.first_column + option)
        grams = [gram for gram, _ in grams_in(text.clean, [] if is_phrase else self.values_in(lesson))]
        weights = _with_phrases({gram: self._weight(gram, columns[0]) for gram in grams})
        rivals = [column for column in range(len(self._classes) - 1) if column != columns[0]]
        own = self._scores(text.clean)[rivals]

        def dissent(other: str) -> float:
            return float((self._scores(other)[rivals] - own).max())

        return Wording(weights, columns, dissent) if weights else None

    def values_in(self, lesson: Lesson) -> list[Span]:
        """Where its arguments, and anything else that looks like a value, are in its cleaned text."""
        clause, reader = self._parts.clause_of(text := clean(lesson.text)), self._fitted.reader
        name, arguments = lesson.calls[0] if lesson.calls else (clause.verdict.tool, None)
        spans = [(each.start, each.end) for each in find_periods(text.clean)]
        spans += [(each.start, each.end) for each in clause.numerals if not each.weak]
        plan = self._fitted.plans[name]
        if arguments is None:
            return spans + self._likely_values(plan, clause)
        known = {key: value for key, value in arguments.items() if key in plan.tool.parameters}
        position = 0
        for part in template_of(Example(lesson.text, known), plan.tool, reader.pools, labelled=True).parts:
            size = len(part if isinstance(part, str) else part.typed or "")
            spans += [] if isinstance(part, str) else [text.span_of(position, position + size)]
            position += size
        return spans

    def examples_near(self, wording: Wording) -> Iterator[tuple[str, str]]:
        """The catalogue's examples that hold most of a wording, each with its class."""
        index, shares = self._fitted.classifier.examples.ngrams, np.zeros(len(self._fitted.samples))
        for gram, weight in wording.weights.items():
            shares[index.holders(gram)] += weight
        return (self._fitted.samples[row] for row in np.argsort(-shares)[:NEIGHBOURS].tolist() if shares[row])

    def reading(self, text: Text) -> str:
        """The class that L2 takes a text for. An example's own sentence would be answered by L1, whatever changed."""
        verdict = self._parts.clause_of(text).verdict
        return verdict.tool if verdict.kind == "tool" else "goals" if verdict.kind == "goals" else "unrelated"

    def _likely_values(self, plan: ToolPlan, clause: Clause) -> list[Span]:
        """The reader has never seen the slang, and may take it for a name. A name that is known goes first."""
        reader = self._fitted.reader
        # One character, such as the 铜 of 铜锣, is more often part of a word.
        known = [mention for mention in reader.pools.mentions(clause.text.clean) if mention[1] - mention[0] > 1]
        spans, found = [mention[:2] for mention in known], reader.read(plan, clause)
        for name, (start, end) in found.spans.items() if found.confidence > 0.5 else ():
            parameter = plan.tool.parameters.get(name)
            rivals = [(left, right) for left, right, pool in known if parameter and pool == parameter.pool]
            is_whole = end - start == len(clause.text.clean)
            if not is_whole and (not rivals or any(start <= left and right <= end for left, right in rivals)):
                spans.append((start, end))
        return spans

    def _scores(self, text: str) -> Floats:
        return self._untaught.clause_of(clean(text)).quick.scores

    def _weight(self, gram: str, column: int) -> float:
        index, samples = self._fitted.classifier.examples.ngrams, self._fitted.samples
        own = self._classes[column]
        uses = sum(OWN_USE if samples[row][1] == own else 1 for row in index.holders(gram)[:400].tolist())
        weight = 1 / (1 + (uses / max(1, SELDOM * len(samples))) ** 2)
        words = gram.split()
        if len(words) == 1:
            return PART * weight if is_character(gram) else weight
        is_plain = gram.isascii() or any(len(index.holders(word)) > COMMON * len(samples) for word in words)
        return 0.15 * weight if is_plain else weight


def _with_phrases(weights: dict[str, float]) -> dict[str, float]:
    """Two telling English words side by side are one name: a piggy bank is no bank."""
    joined = dict(weights)
    for pair in weights:
        words = pair.split()
        if len(words) == 2 and pair.isascii() and min(weights[word] for word in words) >= DISTINCTIVE:
            joined |= {word: PART * weights[word] for word in words} | {pair: max(weights[word] for word in words)}
    return joined


def broken(before: Teaching, after: Teaching, cases: Mapping[str, str]) -> list[str]:
    """The texts that were read as their class, and would no longer be."""
    texts = {text: clean(text) for text in cases}
    return [text for text, right in cases.items() if after.reading(texts[text]) != right == before.reading(texts[text])]
