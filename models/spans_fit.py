"""Train the span scorer's network, with numpy alone."""

import copy
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from .arrays import Floats, Ints
from .spans import ABSENT, DILATIONS, END, INSIDE, START, Network, SpanScorer, feature_rows, matmul, span_probabilities
from .units import Span, Units

WIDTH = 96
BATCH = 24
LEARNING_RATE = 0.004
EMBEDDING_RATE = 0.12
FEATURE_DROPOUT = 0.3
INPUT_DROPOUT = 0.35
VECTOR_LENGTH = 12.0
DENSE = ("tools", "projection", "offset", "convolutions", "slots")


@dataclass
class Lesson:
    """One labelled text: for each slot of its tool, the right units or None, and a mask of allowed spans or None."""

    units: Units
    tool: int
    slots: list[int]
    answers: list[Span | None]
    masks: list[Floats | None]


class SpanTrainer:
    def __init__(self, lessons: Sequence[Lesson], tools: int, slots: int) -> None:
        self.lessons = lessons
        self.random = np.random.default_rng(0)
        names = dict.fromkeys(name for lesson in lessons for names in lesson.units.features for name in names if name)
        self.vocabulary = {name: row for row, name in enumerate(names, 1)}
        self.rows = [feature_rows(lesson.units, self.vocabulary) for lesson in lessons]
        known = [lesson.units.vectors for lesson in lessons[:: len(lessons) // 500 + 1]]
        sample = np.concatenate(
            [np.zeros((1, 1)) if vectors is None else vectors for vectors in known], dtype=np.float32
        )
        self.centre = sample.mean(axis=0)
        self.scale = np.float32(VECTOR_LENGTH / (np.linalg.norm(sample - self.centre, axis=1).mean() + 1e-6))
        self.untrained = Network(
            embeddings=np.zeros((len(names) + 1, WIDTH), np.float32),
            tools=np.zeros((tools, WIDTH), np.float32),
            projection=self._noise(0.03, len(self.centre), WIDTH),
            offset=np.zeros(WIDTH, np.float32),
            convolutions=self._noise(0.04, len(DILATIONS), 3 * WIDTH, WIDTH),
            slots=self._noise(0.02, slots + 1, WIDTH, 4),
        )

    def _noise(self, size: float, *shape: int) -> Floats:
        return self.random.standard_normal(shape, np.float32) * np.float32(size)

    def scorer(self, network: Network) -> SpanScorer:
        """For serving: it takes the encoder's vectors as they come."""
        served = copy.copy(network)
        served.projection = network.projection * self.scale
        served.offset = network.offset - self.centre @ served.projection
        served.embeddings = network.embeddings.astype(np.float16)
        return SpanScorer(self.vocabulary, served)

    def train(self, start: Network, chosen: Sequence[int], epochs: int, rate: float = 1.0) -> Network:
        network = copy.deepcopy(start)
        batches = [batch for _ in range(epochs) for batch in self._batches(chosen)]
        moments = {name: [np.zeros_like(getattr(network, name)) for _ in range(2)] for name in DENSE}
        embedding_squares = np.full(len(network.embeddings), 1e-5, np.float32)
        for step, batch in enumerate(batches, 1):
            pace = rate * min(step / 20, 1.02 - step / len(batches))
            gradients, rows, row_gradients = self._gradients(network, batch)
            # Adam for the dense weights; Adagrad, a row at a time, for the embeddings.
            size = np.float32(pace * LEARNING_RATE * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step))
            for name, (mean, square) in moments.items():
                mean += 0.1 * (gradients[name] - mean)
                square += 0.01 * (gradients[name] ** 2 - square)
                getattr(network, name)[...] -= size * mean / (np.sqrt(square) + 1e-6)
            embedding_squares[rows] += (row_gradients**2).mean(axis=1)
            steps = np.float32(pace * EMBEDDING_RATE) / np.sqrt(embedding_squares[rows])
            network.embeddings[rows] -= steps[:, None] * row_gradients
            network.embeddings[0] = 0
        return network

    def _batches(self, chosen: Sequence[int]) -> list[list[int]]:
        """Texts of one length go together, so nothing is padded."""
        by_length = defaultdict(list)
        for index in self.random.permutation(chosen).tolist():
            by_length[len(self.rows[index])].append(index)
        batches = [same[start : start + BATCH] for same in by_length.values() for start in range(0, len(same), BATCH)]
        return [batches[index] for index in self.random.permutation(len(batches))]

    def _gradients(self, network: Network, batch: list[int]) -> tuple[dict[str, Floats], Ints, Floats]:
        lessons = [self.lessons[index] for index in batch]
        rows = np.stack([self.rows[index] for index in batch])
        rows *= self.random.random(rows.shape, np.float32) > FEATURE_DROPOUT
        tools = np.array([lesson.tool for lesson in lessons])
        known = [lesson.units.vectors for lesson in lessons if lesson.units.vectors is not None]
        vectors = (np.stack(known) - self.centre) * self.scale if known else None
        inputs = network.inputs(rows, vectors, tools)
        kept = (self.random.random(inputs.shape, np.float32) > INPUT_DROPOUT) / np.float32(1 - INPUT_DROPOUT)
        hidden, trace = network.layers(inputs * kept)

        owners = np.array([owner for owner, lesson in enumerate(lessons) for _ in lesson.slots])
        slots = np.array([slot for lesson in lessons for slot in lesson.slots])
        weights = network.slot_weights(slots)
        d_roles = _role_gradients(hidden[owners] @ weights, lessons) / np.float32(BATCH)
        gradients = {name: np.zeros_like(getattr(network, name)) for name in DENSE}
        d_weights = hidden[owners].transpose(0, 2, 1) @ d_roles
        used, summed = _sum_by(slots, d_weights.reshape(len(slots), -1))
        gradients["slots"][used] = summed.reshape(len(used), WIDTH, -1)
        gradients["slots"][-1] = d_weights.sum(axis=0)
        d_hidden = _sum_by(owners, (d_roles @ weights.transpose(0, 2, 1)).reshape(len(slots), -1))[1].reshape(
            hidden.shape
        )

        for layer, (window, active) in reversed(list(enumerate(trace))):
            d_change, dilation = d_hidden * active, DILATIONS[layer]
            gradients["convolutions"][layer] = window.reshape(-1, 3 * WIDTH).T @ d_change.reshape(-1, WIDTH)
            d_window = matmul(d_change, network.convolutions[layer].T)
            d_hidden += d_window[:, :, WIDTH:-WIDTH]
            d_hidden[:, :-dilation] += d_window[:, dilation:, :WIDTH]
            d_hidden[:, dilation:] += d_window[:, :-dilation, -WIDTH:]

        d_hidden *= kept
        d_inputs = d_hidden.reshape(-1, WIDTH)
        gradients["offset"] = d_inputs.sum(axis=0)
        np.add.at(gradients["tools"], tools, d_hidden.sum(axis=1))
        if vectors is not None:
            gradients["projection"] = vectors.reshape(len(d_inputs), -1).T @ d_inputs
        return gradients, *_sum_by(rows.reshape(len(d_inputs), -1), d_inputs)


def _sum_by(keys: Ints, values: Floats) -> tuple[Ints, Floats]:
    """The distinct keys, and for each the sum of the rows that have it. A row may have several keys."""
    distinct, columns = np.unique(keys.ravel(), return_inverse=True)
    starts = np.arange(0, keys.size + 1, keys.size // len(values))
    membership = csr_matrix((np.ones(keys.size, np.float32), columns, starts), (len(values), len(distinct)))
    return distinct, membership.T @ values


def _role_gradients(roles: Floats, lessons: list[Lesson]) -> Floats:
    count, length, _ = roles.shape
    errors = span_probabilities(roles, [mask for lesson in lessons for mask in lesson.masks])
    answers = [answer for lesson in lessons for answer in lesson.answers]
    errors[np.arange(count), [answer[0] * length + answer[1] if answer else -1 for answer in answers]] -= 1
    spans = errors[:, :-1].reshape(count, length, length)
    gradients = np.empty_like(roles)
    starts, ends = spans.sum(axis=2), spans.sum(axis=1)
    gradients[:, :, START], gradients[:, :, END] = starts, ends
    gradients[:, :, INSIDE] = np.cumsum(starts - ends, axis=1) + ends
    gradients[:, :, ABSENT] = errors[:, -1:] / length
    return gradients
