"""L2: which tool a clause is for, if any. The quick head answers when it is sure, and the deep head otherwise."""

from dataclasses import dataclass

import numpy as np

from ..models.arrays import Floats
from ..models.calibration import Scale
from ..models.encoder import Encoder, Encoding
from ..models.head import Examples, Head, Likeness
from ..models.lazy import lazy
from ..models.ngrams import Bag, bag_of
from .decision import Candidate
from .language.literals import without_literals
from .language.numerals import Numeral, find_numerals
from .language.text import Text
from .lessons import Sway
from .rules import PatternSet

# The classes after the tools. "none" has no examples: it is what is left when nothing scores well.
NOT_TOOLS = ("goals", "unrelated", "remarks", "none")
MAX_CANDIDATES = 5
SIZE_RANGE = 3.0
# The quick head reads options poorly. It is trusted with one only if that leads the next by this much.
PLAIN_OPTION_LEAD = 0.4


@dataclass
class ScaledHead:
    head: Head
    scale: Scale


@dataclass
class Classifier:
    """A head's outputs are the tools, then the other classes, then the options of every choice group."""

    tools: list[str]
    examples: Examples
    quick: ScaledHead
    deep: ScaledHead | None  # None without the encoder
    sure_enough: float | None  # for the quick head to answer alone. None: it never does.
    options: dict[str, list[slice]]  # the outputs for each choice group, of each tool that has any
    usual_terms: float  # in an example


def terms_of(text: str, complexity: PatternSet) -> Bag:
    return bag_of(without_literals(text), map(str, complexity.matching(text)))


def size_of(terms: Bag, usual: float) -> float:
    return min(max(len(terms) / usual, 1 / SIZE_RANGE), SIZE_RANGE)


class Verdict:
    def __init__(self, classifier: Classifier, scores: Floats, scale: Scale, terms: Bag) -> None:
        self._tools = tools = classifier.tools
        self.scores = scores
        self.other_scores = scores[len(tools) : len(tools) + len(NOT_TOOLS) - 1]
        self.probabilities = scale.probabilities(
            scores[: len(tools) + len(NOT_TOOLS) - 1], size_of(terms, classifier.usual_terms)
        )
        self.others = dict(zip(NOT_TOOLS, self.probabilities[len(tools) :].tolist(), strict=True))
        best = int(scores[: len(tools)].argmax())
        self.tool = tools[best]
        self.confidence = float(self.probabilities[best])
        # What is asked for, as finely as the head can tell: the best option of the tool, if it has options.
        self._groups = classifier.options.get(self.tool, [])
        self._options = self._groups[0] if self._groups else None
        self.column = self._options.start + int(scores[self._options].argmax()) if self._options else best
        self.score = float(scores[self.column] + scores[best]) / 2

    @property
    def rival_score(self) -> float:
        """The score of the second tool, or of the second option."""
        groups = [self.scores[: len(self._tools)], *([self.scores[self._options]] if self._options else [])]
        return max((float(np.partition(scores, -2)[-2]) for scores in groups if len(scores) > 1), default=0.0)

    @property
    def options_are_plain(self) -> bool:
        ranked = (np.sort(self.scores[group]) for group in self._groups)
        return all(scores[-1] - scores[-2] >= PLAIN_OPTION_LEAD for scores in ranked)

    @property
    def kind(self) -> str:
        """`tool`, or one of NOT_TOOLS."""
        other = max(self.others, key=self.others.__getitem__)
        return "tool" if self.confidence >= self.others[other] else other

    def candidates(self, count: int = MAX_CANDIDATES) -> list[Candidate]:
        best = np.argsort(-self.scores[: len(self._tools)])[:count].tolist()
        return [Candidate(self._tools[index], round(float(self.probabilities[index]), 4)) for index in best]


class Clause:
    """A stretch of a request, and everything that has been worked out about it so far."""

    def __init__(
        self,
        text: Text,
        classifier: Classifier,
        encoder: Encoder | None,
        complexity: PatternSet,
        sway: Sway | None = None,
    ) -> None:
        self.text = text
        self.sway = sway
        self.taught = sway.spans if sway else []  # wording that a lesson has made known
        self._classifier = classifier
        self._encoder = encoder
        self._complexity = complexity

    @lazy
    def encoding(self) -> Encoding | None:
        return self._encoder.encode(self.text.clean) if self._encoder else None

    @lazy
    def numerals(self) -> list[Numeral]:
        return find_numerals(self.text.clean)

    @lazy
    def terms(self) -> Bag:
        return terms_of(self.text.clean, self._complexity)

    @lazy
    def likeness(self) -> Likeness:
        return Likeness(self._classifier.examples, self.terms, self.encoding)

    @lazy
    def quick(self) -> Verdict:
        return self._judge(self._classifier.quick)

    @lazy
    def verdict(self) -> Verdict:
        if (enough := self._classifier.sure_enough) is None:
            return self.deep()
        quick = self.quick
        sure = quick.confidence >= enough and quick.options_are_plain
        sure = sure or max(quick.others["goals"], sum(quick.others.values()) - quick.others["goals"]) >= enough
        return quick if sure else self.deep()

    def deep(self) -> Verdict:
        return self._judge(self._classifier.deep) if self._classifier.deep else self.quick

    def _judge(self, scaled: ScaledHead) -> Verdict:
        scores = scaled.head.scores(self.likeness)
        return Verdict(self._classifier, self.sway.applied(scores) if self.sway else scores, scaled.scale, self.terms)
