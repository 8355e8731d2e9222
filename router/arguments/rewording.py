"""Lists and changes of mind. Both are read by writing out the plain sentence that they stand for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product, takewhile

from ...models.units import UNIT, Span
from ..classifier import Clause
from ..language.data import any_of, language_data
from ..language.pieces import CONJUNCTION, Piece, find_pieces
from ..language.text import Text, clean
from .found import Found
from .plan import ToolPlan
from .reader import ArgumentReader

LIST_CONFIDENCE = 0.98
MAX_ITEMS = 6
BUDGET = 220  # units of reworded text for one request
CLEAR_LIST = 0.8
# What may stand between the arguments of one item, or between an item and its "and".
_GAP = any_of([f" ?(?:{'|'.join(language_data('connectives')['gaps'])})? ?"])


@dataclass
class Reading:
    text: Text
    found: Found
    reworded: Clause | None = None


class TooIntricateError(Exception):
    """One request has used up the rewordings that its time allows."""


class Reworder:
    def __init__(self, reader: ArgumentReader, clause_of: Callable[[Text], Clause]) -> None:
        self._reader = reader
        self._clause_of = clause_of
        self._budget = BUDGET

    def read(self, plan: ToolPlan, text: Text) -> Reading:
        self._budget -= len(UNIT.findall(text.clean))
        if self._budget < 0:
            raise TooIntricateError
        clause = self._clause_of(text)
        return Reading(text, self._reader.read(plan, clause), clause)

    def read_each(self, plan: ToolPlan, clause: Clause) -> list[Reading]:
        """One reading, or one for each item of a list: "stock of A and B" is "stock of A", "stock of B"."""
        whole = Reading(clause.text, self._reader.read(plan, clause))
        has_array = any(plan.tool.parameters[name].is_array for name in whole.found.values)
        return (self._listed(plan, whole) if plan.tool.parameters and not has_array else None) or [whole]

    def _listed(self, plan: ToolPlan, whole: Reading) -> list[Reading] | None:
        if not CONJUNCTION.search(whole.text.clean):
            return None
        text, pieces = whole.text, find_pieces(whole.text.clean)
        joints = [n for n, piece in enumerate(pieces) if piece.joint == "conjunction"]
        joints = [n for n in joints if not self._inside_a_name(plan, whole, pieces[n - 1].end)]
        if not 0 < len(joints) < MAX_ITEMS:
            return None
        # "a, b and c": the commas belong to the list if it still reads as one with them.
        longer = joints
        while longer[0] > 1 and pieces[longer[0] - 1].joint == "pause" and len(longer) < MAX_ITEMS:
            longer = [longer[0] - 1, *longer]
        tries = (self._items(plan, text, pieces, longer[skipped:]) for skipped in range(len(longer) - len(joints) + 1))
        return next(filter(None, tries), None)

    def _items(self, plan: ToolPlan, text: Text, pieces: list[Piece], joints: list[int]) -> list[Reading] | None:
        starts = [0, *(pieces[n].start for n in joints)]
        ends = [*(pieces[n - 1].end for n in joints), len(text.clean)]
        first, last = (self.read(plan, text.part(starts[n], ends[n])) for n in (0, -1))
        # An item is the arguments beside the "and". A name on its own may not be recognised, so one side is enough.
        closing = [run for run in _runs(first) if _GAP.fullmatch(first.text.clean, run[1])]
        opening = [run for run in _runs(last) if _GAP.fullmatch(last.text.clean, 0, run[0])]
        if not closing and not opening:
            return None
        best: list[Reading] = []
        begins = sorted(start for start, _ in closing) or [0]
        finishes = sorted((starts[-1] + end for _, end in opening), reverse=True) or [len(text.clean)]
        # The longest items first.
        for begin, finish in product(begins, finishes):
            items = zip([begin, *starts[1:]], [*ends[:-1], finish], strict=True)
            attempts = (self._with(plan, text, (begin, finish), text.as_typed(*item)) for item in items)
            readings = [each for each in takewhile(bool, attempts) if each]
            if len(readings) == len(starts) and _are_parallel(readings) and _least(readings) > _least(best):
                best = readings
            if _least(best) > CLEAR_LIST:
                break
        for reading in best:
            reading.found.weigh(LIST_CONFIDENCE, "whether it lists several things")
        return best

    def _inside_a_name(self, plan: ToolPlan, whole: Reading, position: int) -> bool:
        for name, (start, end) in whole.found.spans.items():
            if start < position < end:
                is_number = name in plan.tool.parameters and plan.tool.parameters[name].kind == "number"
                is_known = bool(self._reader.pools.pools_of(whole.text.clean[start:end]))
                return is_number or is_known or name in plan.joined_names
        return False

    def changed(self, plan: ToolPlan, before: Reading, words: str) -> Reading | None:
        """The reading with `words` in place of the arguments that they stand for: "5 tons, no, 8 tons"."""
        if not before.found.spans:
            before = self.read(plan, before.text)
        readings = []
        for place in (*_runs(before), (0, 0)):
            reading = self._with(plan, before.text, place, words)
            # Nothing else may change, and only words put in front may add an argument.
            if reading and place != (0, 0) and reading.found.values.keys() == before.found.values.keys():
                readings.append(reading)
            elif reading and place == (0, 0) and before.found.values.items() < reading.found.values.items():
                reading.found.confidence *= 0.9 if not readings else 0.1
                readings.append(reading)
        if not readings:
            return None
        best = max(readings, key=lambda reading: reading.found.confidence)
        rivals = [each.found.confidence for each in readings if each.found.values != best.found.values]
        best.found.weigh(1 - max(rivals, default=0) / 2, f"which argument “{words}” replaces")
        return best

    def carried(self, plan: ToolPlan, before: str, words: str, after: str) -> Reading | None:
        """The words as arguments, in a wording of the tool's own."""
        text = clean(f"{before}@{after}")
        return self._with(plan, text, text.span_of(len(before), len(before) + 1), words)

    def _with(self, plan: ToolPlan, text: Text, place: Span, words: str) -> Reading | None:
        """None unless the words, put in that place, are read as whole arguments."""
        before = text.as_typed(0, place[0])
        before += " " * (before[-1:].isascii() and before[-1:].isalnum())
        after = text.as_typed(place[1])
        reading = self.read(plan, clean(before + words + " " * ((words[-1:] + after[:1]).isascii()) + after))
        start, end = reading.text.span_of(len(before), len(before) + len(words))
        for left, right in _runs(reading):
            inside = start <= left and right <= end
            if (
                inside
                and _GAP.fullmatch(reading.text.clean, start, left)
                and _GAP.fullmatch(reading.text.clean, right, end)
            ):
                return reading
        return None


def _runs(reading: Reading) -> Iterator[Span]:
    """Each argument, and each run of arguments that stand together, such as "5 tons of urea"."""
    spans = sorted(reading.found.spans.values())
    for index, (start, end) in enumerate(spans):
        yield start, end
        for following in spans[index + 1 :]:
            if not _GAP.fullmatch(reading.text.clean, end, following[0]):
                break
            end = following[1]
            yield start, end


def _are_parallel(readings: list[Reading]) -> bool:
    first, *others = (reading.found.values for reading in readings)
    return all(values.keys() == first.keys() and values != first for values in others)


def _least(readings: list[Reading]) -> float:
    return min((reading.found.confidence for reading in readings), default=0.0)
