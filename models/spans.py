"""The span scorer: for each slot, a softmax over every span of the text and "absent".

A small convolutional network reads each unit (a character, a word or a run of digits) from its encoder vector and
its n-grams. A span scores its start, its end and its inside.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, softmax
from .units import FEATURES_PER_UNIT, Span, Units

MAX_SPAN_UNITS = 28
DILATIONS = (1, 2)
START, END, INSIDE, ABSENT = range(4)


def feature_rows(units: Units, vocabulary: dict[str, int]) -> Ints:
    """Row 0 stands for no feature."""
    padding = [0] * FEATURES_PER_UNIT
    rows = [([vocabulary.get(name, 0) for name in names] + padding)[:FEATURES_PER_UNIT] for names in units.features]
    return np.array(rows, np.int32)


@dataclass
class Network:
    embeddings: Floats  # [features, width]
    tools: Floats  # [tools, width]
    projection: Floats  # [encoder width, width]
    offset: Floats  # [width]
    convolutions: Floats  # [layers, 3 * width, width]
    slots: Floats  # [slots + 1, width, roles]; every slot adds the last

    def inputs(self, rows: Ints, vectors: Floats | None, tools: Ints) -> Floats:
        inputs: Floats = self.embeddings[rows].sum(axis=2, dtype=np.float32) + self.tools[tools][:, None] + self.offset
        return inputs if vectors is None else inputs + matmul(vectors, self.projection)

    def layers(self, hidden: Floats) -> tuple[Floats, list[tuple[Floats, NDArray[np.bool_]]]]:
        """The last hidden states, [texts, units, width], and what training needs from each layer."""
        trace = []
        for weights, dilation in zip(self.convolutions, DILATIONS, strict=True):
            width = hidden.shape[2]
            window = np.zeros((*hidden.shape[:2], 3 * width), np.float32)
            window[:, dilation:, :width] = hidden[:, :-dilation]
            window[:, :, width:-width] = hidden
            window[:, :-dilation, -width:] = hidden[:, dilation:]
            change = matmul(window, weights)
            hidden = hidden + np.maximum(change, 0)
            trace.append((window, change > 0))
        return hidden, trace

    def slot_weights(self, slots: Ints) -> Floats:
        weights: Floats = self.slots[slots] + self.slots[-1]
        return weights


def matmul(batch: Floats, weights: Floats) -> Floats:
    # One large product is several times faster than numpy's loop over the first axis.
    product: Floats = batch.reshape(-1, batch.shape[-1]) @ weights
    return product.reshape(*batch.shape[:-1], -1)


@lru_cache(maxsize=64)
def _any_span(length: int) -> Floats:
    first, last = np.indices((length, length))
    allowed = (first > 0) & (first <= last) & (last < length - 1) & (last - first < MAX_SPAN_UNITS)
    return np.where(allowed, 0, -np.inf).astype(np.float32)


def span_probabilities(roles: Floats, masks: Sequence[Floats | None]) -> Floats:
    """From role scores, [slots, units, roles], to [slots, first * units + last], with "absent" in one more column."""
    count, length, _ = roles.shape
    inside = np.cumsum(roles[:, :, INSIDE], axis=1)
    opening, closing = roles[:, :, START] - inside + roles[:, :, INSIDE], roles[:, :, END] + inside
    scores = opening[:, :, None] + closing[:, None, :] + _any_span(length)
    for slot, mask in enumerate(masks):
        if mask is not None:
            scores[slot] += mask
    absent = roles[:, :, ABSENT].mean(axis=1, keepdims=True)
    return softmax(np.concatenate([scores.reshape(count, -1), absent], axis=1))


@dataclass
class Reading:
    """The best joint choice of spans, in characters, and its share of all the choices that do not overlap."""

    spans: list[Span | None]
    probability: float


@dataclass
class SpanScorer:
    vocabulary: dict[str, int]
    network: Network

    def read(self, units: Units, tool: int, slots: Sequence[int], masks: Sequence[Floats | None]) -> Reading:
        rows = feature_rows(units, self.vocabulary)[None]
        vectors = None if units.vectors is None else units.vectors[None]
        hidden, _ = self.network.layers(self.network.inputs(rows, vectors, np.array([tool])))
        return _decode(units, span_probabilities(hidden @ self.network.slot_weights(np.array(slots)), masks))


BEAM = 12
LEAST_PROBABILITY = 1e-4


def _decode(units: Units, probabilities: Floats) -> Reading:
    length = len(units.spans)
    beam: list[tuple[float, int, list[Span | None]]] = [(1.0, 0, [])]  # probability, units taken, spans
    for row in probabilities:
        likely = np.flatnonzero(row[:-1] > LEAST_PROBABILITY)
        options: list[tuple[float, int, Span | None]] = [(float(row[-1]) + 1e-9, 0, None)]
        for index in likely[np.argsort(-row[likely])[:BEAM]].tolist():
            first, last = divmod(index, length)
            options.append(
                (float(row[index]), (2 << last) - (1 << first), (units.spans[first][0], units.spans[last][1]))
            )
        grown = [
            (so_far * chance, taken | wanted, [*spans, span])
            for so_far, taken, spans in beam
            for chance, wanted, span in options
            if not taken & wanted
        ]
        beam = sorted(grown, key=lambda choice: -choice[0])[:BEAM]
    total = sum(choice[0] for choice in beam)
    # When slots fight over one span, little probability is left, and the winner deserves only part of its share.
    return Reading(beam[0][2], beam[0][0] / total**0.5 if total else 0.0)
