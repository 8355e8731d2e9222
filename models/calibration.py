"""Scores as probabilities, and the confidence that keeps errors within a tolerated rate."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, softmax


@dataclass(frozen=True)
class Scale:
    """A softmax over scores, with one more outcome, "none of these", that has a fixed score."""

    sharpness: float
    none_score: float
    # A long text is less like any one example, yet no less often right. Scores grow with this power of its size.
    stretch: float = 0.0

    def probabilities(self, scores: Floats, sizes: Floats | float = 1.0) -> Floats:
        """A size of 1 is the usual one."""
        none, scores = np.full((*scores.shape[:-1], 1), self.none_score), scores * sizes**self.stretch
        return softmax(np.concatenate([scores, none], axis=-1) * self.sharpness)


def log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(probability / (1 - probability))


def logistic(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


def tolerable_risk(risks: Floats, tolerated_error: float) -> float:
    """The highest chance of error to accept in one call, so that errors over all requests stay within the rate.

    `risks` are the calibrated chances of error of held-out examples.
    """
    ordered = np.sort(risks)
    affordable = np.searchsorted(np.cumsum(ordered), tolerated_error * len(ordered), side="right")
    return 1.0 if affordable == len(ordered) else max(float(ordered[affordable]), tolerated_error)
