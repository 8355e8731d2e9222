"""Array types, and the few functions that every model here shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]


def unit_length(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True) + 1e-12)
    return scaled


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return shares
