"""Fit kernel ridge heads, and score texts as a head would that had never seen some examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from .arrays import Floats, Ints, unit_length
from .encoder import Encoder
from .head import Examples, Head, Kernel, Space
from .ngrams import Bag, NgramIndex
from .units import Span
from .usage import Usage

RIDGE = 0.03
MOST_GAIN = 1.15
DIRECTIONS = {"words": 96, "middle": 128, "final": 128, "tuned": 64}


@dataclass
class Example:
    text: str
    names: list[Span]
    bag: Bag
    wording: Bag  # of the text without its names


def index_examples(examples: Sequence[Example], encoder: Encoder | None, depths: Sequence[str]) -> Examples:
    ngrams = NgramIndex([each.bag for each in examples], Usage((each.bag, each.wording) for each in examples))
    if encoder is None:
        return Examples(ngrams, np.zeros(0), {})
    usage = Usage(_tokens(each, encoder) for each in examples)
    token_weights = np.full(len(encoder.words), usage.unseen_share, np.float32)
    token_weights[list(usage.uses)] = [usage.wording_share(token) for token in usage.uses]
    pooled = np.empty((len(depths), len(examples), encoder.words.shape[1]), np.float32)
    for index, encoding in encoder.encode_many([each.text for each in examples], depths):
        pooled[:, index] = [encoding.pooled(depth, token_weights) for depth in depths]
    return Examples(
        ngrams, token_weights, {depth: _space(pooled[n], DIRECTIONS[depth]) for n, depth in enumerate(depths)}
    )


def _tokens(example: Example, encoder: Encoder) -> tuple[list[int], list[int]]:
    encoding = encoder.encode(example.text)
    in_name = [any(start < right and end > left for left, right in example.names) for start, end in encoding.offsets]
    return encoding.ids, [token for token, named in zip(encoding.ids, in_name, strict=True) if not named]


def _space(vectors: Floats, kept: int) -> Space:
    centre = vectors.mean(axis=0)
    centred = unit_length(vectors - centre)
    directions = np.ascontiguousarray(np.linalg.eigh(centred.T @ centred)[1][:, -kept:])
    return Space(centre, directions, centred @ directions)


class HeadFit:
    """A head, with the inverse kernel matrix that gives held-out scores without fitting again."""

    def __init__(
        self, examples: Examples, bags: Sequence[Bag], kernel: Kernel, targets: Floats, doubts: Floats | float = 0.0
    ) -> None:
        gram = np.stack([examples.ngrams.similarities(bag) for bag in bags])
        for start in range(0, len(gram), 512):
            rows = slice(start, start + 512)
            spaces = {depth: examples.spaces[depth].examples for depth in kernel.depths}
            gram[rows] = kernel(gram[rows], {depth: space[rows] @ space.T for depth, space in spaces.items()})
        gram[np.diag_indices_from(gram)] += RIDGE + doubts
        factor, _ = lapack.spotrf(gram.T, lower=True, overwrite_a=True)
        inverse = lapack.spotri(factor, lower=True, overwrite_c=True)[0].T
        inverse += np.triu(inverse, 1).T
        self._inverse: Floats = inverse
        self._targets = targets
        self._weights = inverse @ targets
        self.kernel = kernel

    def favour_the_crowded(self, columns: int) -> None:
        """A class among near neighbours needs large weights, and scores low on new texts. Make up for part of that."""
        strain = np.maximum((self._weights * self._targets).sum(axis=0)[:columns], 1e-6)
        gains = np.ones(self._targets.shape[1], np.float32)
        gains[:columns] = np.clip((strain / np.median(strain)) ** 0.25, 1 / MOST_GAIN, MOST_GAIN)
        self._targets, self._weights = self._targets * gains, self._weights * gains

    def head(self) -> Head:
        return Head(self.kernel, np.ascontiguousarray(self._weights.T))

    def forget(self, rows: Ints) -> None:
        """Change the weights to those of a head that never saw these examples."""
        self._weights = self._weights - self._inverse[:, rows] @ self._correction(rows)

    def scores_of_left_out(self, rows: Ints) -> Floats:
        return self._targets[rows] - self._correction(rows)

    def held_out(self, groups: Ints) -> Floats:
        """Each example's scores, had its whole group been left out."""
        scores = np.empty_like(self._targets)
        order = np.argsort(groups, kind="stable")
        for rows in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1):
            scores[rows] = self.scores_of_left_out(rows)
        return scores

    def scores_without(self, kernel_row: Floats, rows: Ints) -> Floats:
        """A new text's scores, had the examples at `rows` been left out."""
        scores: Floats = kernel_row @ self._weights - (self._inverse[rows] @ kernel_row) @ self._correction(rows)
        return scores

    def _correction(self, rows: Ints) -> Floats:
        return np.linalg.solve(self._inverse[np.ix_(rows, rows)], self._weights[rows])
