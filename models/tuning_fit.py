"""Train a copy of the encoder's first layers to tell classes, arguments and the starts of requests apart."""

import logging
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from ..kernels.network import Network
from ..kernels.torch_layers import MASKED, forward
from .arrays import Floats
from .drills import Drill, Recipe
from .encoder import Encoder

SORTED_BATCHES = 12  # drills of like length share a batch, so that little is padding
SHARPNESS = 16.0
HEAD_RATE = 2e-3
WARM_UP = 0.06
IGNORED = -100
RARE = -4.0  # the log odds of an edge, before training
BEGINS, ENDS, JOINT = range(3)
REPORT_SECONDS = 30
log = logging.getLogger("mtrouter")


@dataclass
class _Batch:
    placed: Tensor  # [texts, tokens, width]
    present: Tensor  # [texts, tokens]
    classes: Tensor  # [texts, classes]: each row adds up to 1, or to 0 if they are not known
    tags: Tensor  # [texts, tokens]
    edges: Tensor  # [texts, tokens, 3]


class Trainer:
    def __init__(self, encoder: Encoder, network: Network, recipe: Recipe, classes: int, tags: int, device: str):
        torch.manual_seed(recipe.seed)
        self._encoder, self._network, self._recipe, self._device = encoder, network, recipe, torch.device(device)
        self._random, width = np.random.default_rng(recipe.seed), network.shape.width
        layers = tuple(f"{layer}." for layer in range(recipe.layers))
        names = [name.removesuffix(".bias") for name in network.arrays if name.endswith(".bias")]
        self._trained = [name for name in names if name.startswith(layers)]
        self._weights = {name: self._pair(name) for name in ("input_norm", *self._trained)}
        self._centre = torch.zeros(width, device=self._device)
        self._prototypes = torch.zeros(classes, width, device=self._device, requires_grad=True)
        self._tags, self._edges = (torch.nn.Linear(width, size, device=self._device) for size in (tags + 1, 3))
        torch.nn.init.constant_(self._edges.bias, RARE)
        # Elsewhere, 16-bit products are emulated and slow.
        has_bf16 = torch.cuda.is_bf16_supported() if device == "cuda" else device == "cpu" and _cpu_has_bf16()
        self._precision = torch.autocast("cuda" if device == "cuda" else "cpu", torch.bfloat16, enabled=has_bf16)

    def train(self, plain: Sequence[Drill], drills: Iterator[Drill], seconds: float) -> None:
        """Short of time, it goes through its schedule in fewer steps."""
        started = reported = time.monotonic()
        self._start_from(plain)
        layers = [each for name in self._trained for each in self._weights[name]]
        heads = [self._prototypes, *self._tags.parameters(), *self._edges.parameters()]
        fused = self._device.type != "musa"
        optimiser = torch.optim.Adam([{"params": layers}, {"params": heads}], betas=(0.9, 0.98), fused=fused)
        for step, batch in enumerate(self._batches(drills, self._recipe.blanked), 1):
            progress = max(step / self._recipe.steps, (time.monotonic() - started) / seconds)
            if progress > 1:
                break
            for group, rate in zip(optimiser.param_groups, (self._recipe.rate, HEAD_RATE), strict=True):
                group["lr"] = rate * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            (loss := self._loss(batch)).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(layers, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            if time.monotonic() - reported > REPORT_SECONDS:
                log.info("Training: %d%% done in %d steps, loss %.3f.", 100 * progress, step, loss.item())
                reported = time.monotonic()

    @property
    def changes(self) -> dict[str, NDArray[Any]]:
        trained = {
            f"{name}.{part}": _array(values)
            for name in self._trained
            for part, values in zip(("weight", "bias"), self._weights[name], strict=True)
        }
        return self._network.changes_to(trained)

    @property
    def joints(self) -> Floats:
        return np.append(_array(self._edges.weight[JOINT]), _array(self._edges.bias[JOINT]))

    @torch.no_grad()
    def share_split_rightly(self, drills: Sequence[Drill]) -> float:
        right = 0.0
        for batch in self._batches(iter(drills), blanked=0.0):
            found = (self._edges(self._vectors(batch, 0.0)[0])[..., JOINT] > 0) * batch.present
            right += (found == batch.edges[..., JOINT]).all(dim=1).sum().item()
        return right / max(1, len(drills))

    def _pair(self, name: str) -> tuple[Tensor, Tensor]:
        weight, bias = (
            torch.tensor(np.ascontiguousarray(each), device=self._device, requires_grad=name in self._trained)
            for each in self._network.floats(name)
        )
        return weight, bias

    @torch.no_grad()
    def _start_from(self, plain: Sequence[Drill]) -> None:
        """Each class starts where its examples are. A random head would tear up what the layers know."""
        batches = [(self._vectors(batch, 0.0)[1], batch.classes) for batch in self._batches(iter(plain), blanked=0.0)]
        pooled, classes = (torch.cat(each) for each in zip(*batches, strict=True))
        self._centre = pooled.mean(dim=0)
        self._prototypes += functional.normalize(classes.T @ functional.normalize(pooled - self._centre))

    def _vectors(self, batch: _Batch, dropout: float) -> tuple[Tensor, Tensor]:
        shape, layers, mask = self._network.shape, range(self._recipe.layers), (1 - batch.present) * MASKED
        with self._precision:
            tokens = forward(shape, self._weights, layers, batch.placed, mask, first=True, dropout=dropout).float()
        return tokens, (tokens * batch.present[..., None]).sum(dim=1) / batch.present.sum(dim=1, keepdim=True)

    def _loss(self, batch: _Batch) -> Tensor:
        tokens, pooled = self._vectors(batch, self._recipe.dropout)
        likeness = functional.normalize(pooled - self._centre) @ functional.normalize(self._prototypes).T
        of_classes = -(batch.classes * (SHARPNESS * likeness).log_softmax(dim=1)).sum()
        of_tags = functional.cross_entropy(self._tags(tokens).flatten(0, 1), batch.tags.flatten(), reduction="sum")
        of_edges = functional.binary_cross_entropy_with_logits(self._edges(tokens), batch.edges, reduction="none")
        is_tagged = (batch.tags != IGNORED)[..., None]
        of_spans = of_tags + (of_edges[..., :JOINT] * is_tagged).sum()
        of_joints = (of_edges[..., JOINT] * batch.present).sum()
        loss: Tensor = (of_classes + self._recipe.span_weight * (of_spans + 2 * of_joints)) / len(tokens)
        return loss

    def _batches(self, drills: Iterator[Drill], blanked: float) -> Iterator[_Batch]:
        size = self._recipe.batch
        while some := sorted(islice(drills, size * SORTED_BATCHES), key=lambda drill: len(drill.text.encode())):
            for start in self._random.permutation(range(0, len(some), size)).tolist():
                yield self._batch(some[start : start + size], blanked)

    def _batch(self, drills: list[Drill], blanked: float) -> _Batch:
        encoder, encodings = self._encoder, [self._encoder.encode(drill.text) for drill in drills]
        size = len(drills), max(len(encoding.ids) for encoding in encodings)
        ids, tags = np.zeros(size, np.int64), np.full(size, IGNORED)
        present, edges = np.zeros(size, np.float32), np.zeros((*size, 3), np.float32)
        classes = np.zeros((len(drills), len(self._prototypes)), np.float32)
        for row, (drill, encoding) in enumerate(zip(drills, encodings, strict=True)):
            length, token_of = len(encoding.ids), encoding.token_of
            ids[row, :length], present[row, :length] = encoding.ids, 1
            for index in drill.classes:
                classes[row, index] += 1 / len(drill.classes)
            edges[row, [token_of[start] for start in drill.joints], JOINT] = 1
            if drill.tags is not None:
                tags[row, 1 : length - 1] = 0
                for start, end, tag in drill.tags:
                    if 0 < (first := token_of[start]) <= (last := token_of[end - 1]):
                        tags[row, first : last + 1], edges[row, first, BEGINS], edges[row, last, ENDS] = tag + 1, 1, 1
        # A blanked word stands for one that the layers have never met.
        kept = self._random.random((*size, 1), np.float32) >= blanked
        placed = encoder.words[ids] * (encoder.scales[ids] * kept) + encoder.positions[: size[1]]
        return _Batch(*(torch.from_numpy(each).to(self._device) for each in (placed, present, classes, tags, edges)))


def _array(values: Tensor) -> NDArray[np.float32]:
    return values.detach().cpu().numpy()


def _cpu_has_bf16() -> bool:
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())
