"""The prepared encoder. Each depth is computed only when something asks for it."""

import json
from collections import defaultdict, deque
from collections.abc import Container, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from threading import get_ident

import numpy as np

from ..kernels.cpu import CORES
from ..kernels.devices import Devices
from ..kernels.network import LOWER, TUNED, UPPER
from .arrays import Floats
from .lazy import lazy
from .tokens import load_tokens
from .tuning import FACTS, Tuning

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
MANIFEST = "encoder.json"
# Raise it when `prepare` writes something different.
FORMAT = 3
BATCH_TOKENS = 256
# Each depth's stage, and what that reads.
DEPTHS = {"middle": (LOWER, "placed"), "final": (UPPER, "middle"), "tuned": (TUNED, "placed")}
# What a device must get right before it is used: one text for each of the usual lengths.
PROOF = ("stock of urea", "看看三号仓还有多少冰醋酸, then compare 6205-2rs prices", "订2.5吨纯碱 and ship it; " * 5)


class Encoder:
    def __init__(self, folder: Path) -> None:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        self.opening, self.closing, self.pooling = (manifest[name] for name in ("opening", "closing", "pooling"))
        self.tokens = load_tokens(folder)
        # Mapped, so only the rows of words that people use take memory.
        self.words = np.asarray(np.load(folder / "words.npy", mmap_mode="r"))
        self.scales = np.load(folder / "scales.npy")
        self.positions = np.load(folder / "positions.npy")
        self.tuning = Tuning.load(folder / FACTS) if "tuned" in manifest else None
        self.devices = Devices(folder)
        self._users: set[int] = set()

    @property
    def proof(self) -> list[Floats]:
        return [self.encode(text).placed for text in PROOF]

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Marks a request as under way on this thread, so that others know that the cores are shared."""
        self._users.add(get_ident())
        try:
            yield
        finally:
            self._users.discard(get_ident())

    def run(self, stage: int, hidden: Floats) -> Floats:
        return self.devices.run(stage, hidden, alone=len(self._users) <= 1)

    def encode(self, text: str) -> "Encoding":
        return Encoding(self, text)

    def encode_many(self, texts: Sequence[str], depths: Container[str]) -> Iterator[tuple[int, "Encoding"]]:
        """Each text's index and encoding, with these depths computed in batches."""
        wanted = [depth for depth in DEPTHS if depth in depths or (depth == "middle" and "final" in depths)]
        by_length = defaultdict(list)
        for index, text in enumerate(texts):
            encoding = Encoding(self, text)
            by_length[len(encoding.ids)].append((index, encoding))
        batches = deque(
            same[start : start + max(1, BATCH_TOKENS // length)]
            for length, same in by_length.items()
            for start in range(0, len(same), max(1, BATCH_TOKENS // length))
        )
        by_length.clear()

        def run(batch: list[tuple[int, Encoding]]) -> list[tuple[int, Encoding]]:
            for depth in wanted:
                stage, source = DEPTHS[depth]
                outputs = self.devices.cpu(stage, np.stack([getattr(each, source) for _, each in batch]), alone=False)
                for (_, encoding), output in zip(batch, outputs, strict=True):
                    setattr(encoding, depth, output)
            return batch

        # A batch to each core scales better than all cores on one batch. Taking a few at a time bounds the memory.
        with ThreadPoolExecutor(CORES) as pool:
            while wave := [batches.popleft() for _ in range(min(len(batches), 16 * CORES))]:
                yield from chain.from_iterable(pool.map(run, wave))


class Encoding:
    """One text's token vectors, [tokens, width], at each depth. The first and last tokens mark its ends."""

    def __init__(self, encoder: Encoder, text: str) -> None:
        self._encoder = encoder
        self._text = text.replace("\n", " ")
        tokens = encoder.tokens.ids(self._text)[: len(encoder.positions) - len(encoder.opening) - 1]
        self.ids: list[int] = [*encoder.opening, *tokens, *encoder.closing]
        self._own = slice(len(encoder.opening), -1)

    @lazy
    def offsets(self) -> list[tuple[int, int]]:
        """Where each token is in the text."""
        own = self._encoder.tokens.offsets(self._text)[: len(self.ids[self._own])]
        return [*[(0, 0)] * self._own.start, *own, (0, 0)]

    @lazy
    def words(self) -> Floats:
        vectors: Floats = self._encoder.words[self.ids] * self._encoder.scales[self.ids]
        return vectors

    @property
    def placed(self) -> Floats:
        vectors: Floats = self.words + self._encoder.positions[: len(self.ids)]
        return vectors

    @lazy
    def middle(self) -> Floats:
        return self._encoder.run(LOWER, self.placed)

    @lazy
    def final(self) -> Floats:
        return self._encoder.run(UPPER, self.middle)

    @lazy
    def tuned(self) -> Floats:
        return self._encoder.run(TUNED, self.placed)

    @lazy
    def token_of(self) -> list[int]:
        """The token of each character, and of the place after the last. 0 where there is none."""
        tokens = [0] * (len(self._text) + 1)
        for token, (start, end) in enumerate(self.offsets):
            tokens[start:end] = [token] * (end - start)
        return tokens

    def pooled(self, depth: str, token_weights: Floats) -> Floats:
        """The text's vector at `words` or a depth. A mean has a weight for each token of the vocabulary."""
        vectors, weights = getattr(self, depth), token_weights[self.ids]
        if depth == "tuned":  # it has learned which tokens matter
            weights = np.ones_like(weights)
        if depth == "words" and len(weights[self._own]):
            vectors, weights = vectors[self._own], weights[self._own]
        pooling = self._encoder.pooling if depth == "final" else "mean"
        pooled: Floats = (
            vectors[0]
            if pooling == "cls"
            else vectors.max(axis=0)
            if pooling == "max"
            else weights / weights.sum() @ vectors
        )
        return pooled
