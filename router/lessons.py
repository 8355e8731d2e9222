"""What people have taught since the router was fitted. It applies at once, with no new fit.

A lesson decides its own sentence outright. It sways a rewording by how much of its distinctive wording that holds:
the words and pairs that other tools' examples seldom use. It gives way to plain evidence for something else.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..models.arrays import Floats
from ..models.units import UNIT, Span

# The share of a lesson's wording at which it starts to sway a request, and at which it does so fully.
SWAYS_FROM, SWAYS_FULLY = 0.2, 0.5
DISTINCTIVE = 0.2
RAISES, LOWERS = 0.6, 0.6
# The dissent at which a lesson starts to give way, and at which it has: 瞄一眼…的报价 is no question of stock.
YIELDS_FROM, YIELDS_FULLY = 0.3, 0.45
TRIED = 4  # lessons for one clause, if the best give way
# What may split a Chinese verb in two: 赛个马 is 赛马.
INFIXES = "个了"


@dataclass
class Lesson:
    text: str
    action: str
    # Each tool, with its arguments. None: they are read from the text.
    calls: list[tuple[str, dict[str, Any] | None]] = field(default_factory=list)


@dataclass
class Wording:
    """One lesson's grams, with their weights, and the heads' outputs that it stands for."""

    weights: dict[str, float]
    columns: list[int]
    # By how much more a text speaks for some other class than the lesson's own sentence did.
    dissent: Callable[[str], float]


@dataclass
class Sway:
    strength: float
    columns: list[int]
    spans: list[Span]  # the distinctive words, which are no part of any argument

    def applied(self, scores: Floats) -> Floats:
        swayed = scores * (1 - LOWERS * self.strength)
        swayed[self.columns] = scores[self.columns] + RAISES * self.strength
        return swayed


def _ramp(value: float, low: float, high: float) -> float:
    return min(1.0, max(0.0, (value - low) / (high - low)))


def is_character(gram: str) -> bool:
    return len(gram) == 1 and not gram.isascii()


def grams_in(text: str, without: Sequence[Span] = ()) -> Iterator[tuple[str, Span]]:
    """Words, Chinese characters, and pairs of neighbours."""
    units = [
        (
            unit[0] if unit[0].isalpha() and not any(a < unit.end() and unit.start() < b for a, b in without) else "",
            unit.span(),
        )
        for unit in UNIT.finditer(text)
    ]
    yield from (each for each in units if each[0])
    for index, (first, (start, _)) in enumerate(units):
        for second, (_, end) in units[index + 1 : index + 3] if first else ():
            if second:
                yield f"{first} {second}", (start, end)
            if not second or second not in INFIXES:
                break


def _forms(gram: str) -> tuple[str, ...]:
    """Singular and plural."""
    return (gram, gram[:-1] if gram.endswith("s") else f"{gram}s") if gram.isascii() else (gram,)


class Lessons:
    def __init__(self, exact: dict[str, Lesson] | None = None, wordings: Iterable[Wording] = ()) -> None:
        self.exact = exact or {}  # by Text.key
        self._wordings = list(wordings)
        self._totals = [sum(wording.weights.values()) for wording in self._wordings]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for index, wording in enumerate(self._wordings):
            for gram, weight in wording.weights.items():
                # One character alone is as likely to be part of some other word.
                is_clue = not is_character(gram) or len(wording.weights) == 1
                if is_clue and weight >= min(0.1 * self._totals[index], DISTINCTIVE):
                    self._holders[gram].append(index)

    def sway(self, text: str) -> Sway | None:
        if not self._wordings:
            return None
        places = [(form, place) for gram, place in grams_in(text) for form in _forms(gram)]
        grams, shares = {gram for gram, _ in places}, {}
        for index in {index for gram in grams for index in self._holders.get(gram, ())}:
            held = sum(weight for gram, weight in self._wordings[index].weights.items() if gram in grams)
            # Common words sway only when all of them are there.
            if (share := held / self._totals[index]) > (SWAYS_FROM if held >= DISTINCTIVE else 0.95):
                shares[index] = share
        best = None
        for index in sorted(shares, key=lambda index: (shares[index], index), reverse=True)[:TRIED]:
            wording, at_most = self._wordings[index], _ramp(shares[index], SWAYS_FROM, SWAYS_FULLY)
            if best and best.strength >= at_most:
                break
            strength = at_most * (1 - _ramp(wording.dissent(text), YIELDS_FROM, YIELDS_FULLY))
            if strength > (best.strength if best else 0):
                spans = [place for gram, place in places if wording.weights.get(gram, 0) >= DISTINCTIVE]
                best = Sway(strength, wording.columns, spans)
        return best
