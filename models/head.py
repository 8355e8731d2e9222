"""Kernel ridge heads: from a text's likeness to each example, a score for each output."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .encoder import Encoding
from .ngrams import Bag, NgramIndex


@dataclass(frozen=True)
class Kernel:
    """exp(sharpness · (similarity - 1)): unlike a linear kernel, it lets near examples outvote many far ones."""

    sharpness: float
    ngrams: float  # the weight of each kind of similarity
    depths: Mapping[str, float]

    def __call__(self, ngrams: Floats, similarities: Mapping[str, Floats]) -> Floats:
        scale = self.sharpness / (self.ngrams + sum(self.depths.values()))
        total = ngrams * np.float32(self.ngrams * scale)
        for depth, weight in self.depths.items():
            total += similarities[depth] * np.float32(weight * scale)
        total -= np.float32(self.sharpness)
        np.exp(total, out=total)
        return total


@dataclass
class Space:
    """The examples' vectors at one depth of the encoder: centred, and cut to their main directions."""

    centre: Floats
    directions: Floats
    examples: Floats

    def similarities(self, vector: Floats) -> Floats:
        centred = vector - self.centre
        cosines: Floats = self.examples @ (centred @ self.directions / (math.sqrt(centred @ centred) + 1e-6))
        return cosines


@dataclass
class Examples:
    ngrams: NgramIndex
    token_weights: Floats
    spaces: dict[str, Space]


class Likeness:
    """One text's similarity to every example. Each kind is computed once, and both heads share it."""

    def __init__(self, examples: Examples, bag: Bag, encoding: Encoding | None) -> None:
        self._examples = examples
        self._encoding = encoding
        self._ngrams = examples.ngrams.similarities(bag)
        self._depths: dict[str, Floats] = {}

    def under(self, kernel: Kernel) -> Floats:
        for depth in kernel.depths.keys() - self._depths.keys():
            assert self._encoding is not None
            vector = self._encoding.pooled(depth, self._examples.token_weights)
            self._depths[depth] = self._examples.spaces[depth].similarities(vector)
        return kernel(self._ngrams, self._depths)


@dataclass
class Head:
    kernel: Kernel
    weights: Floats  # [outputs, examples]

    def scores(self, likeness: Likeness) -> Floats:
        scores: Floats = self.weights @ likeness.under(self.kernel)
        return scores
