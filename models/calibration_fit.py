"""Fit calibrations to held-out scores. Each has a prior, which rules when examples are few."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from .arrays import Floats, Ints
from .calibration import Scale

PRIOR_STRENGTH = 12.0
# Only the best few scores of a row, and the right one, matter to its softmax.
KEPT_SCORES = 40


def fit_scale(scores: Floats, labels: Ints, weights: Floats, prior: Scale, sizes: Floats | float = 1.0) -> Scale:
    """A label one past the last column means "none of these"."""
    none = labels == scores.shape[1]
    right = scores[np.arange(len(labels)), np.where(none, 0, labels)]
    best = np.sort(scores, axis=1)[:, -KEPT_SCORES:].astype(np.float64)

    def loss(shift: Floats) -> float:
        scale = _shifted(prior, shift)
        gains = np.reshape(np.asarray(sizes, np.float64) ** scale.stretch, (-1, 1))
        total = np.exp(scale.sharpness * gains * best).sum(axis=1) + np.exp(scale.sharpness * scale.none_score)
        surprise = np.log(total) - scale.sharpness * np.where(none, scale.none_score, gains[:, 0] * right)
        return float(weights @ surprise + PRIOR_STRENGTH * shift @ shift)

    return _shifted(prior, minimize(loss, np.zeros(3), method="L-BFGS-B", bounds=[(-1.5, 1.0)] * 3).x)


def _shifted(prior: Scale, shift: Floats) -> Scale:
    sharper, higher, longer = shift.tolist()
    return Scale(prior.sharpness * math.exp(sharper), prior.none_score + 0.25 * higher, prior.stretch + 0.3 * longer)


def fit_logistic(
    features: Sequence[Sequence[float]],
    outcomes: Sequence[bool],
    prior: Sequence[float],
    strength: float,
    weights: Sequence[float] | None = None,
) -> Floats:
    """Logistic regression whose coefficients are drawn towards `prior`."""
    start = np.array(prior, dtype=np.float64)
    rows = np.array(features, dtype=np.float64).reshape(-1, len(start))
    happened = np.array(outcomes, dtype=np.float64)
    shares = np.ones(len(rows)) if weights is None else np.array(weights)

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        logits, shift = rows @ coefficients, coefficients - start
        errors = 0.5 + 0.5 * np.tanh(logits / 2) - happened
        value = shares @ (np.logaddexp(0, logits) - happened * logits) + strength * shift @ shift
        return float(value), (shares * errors) @ rows + 2 * strength * shift

    fitted: Floats = minimize(loss, start, jac=True, method="L-BFGS-B").x
    return fitted
