"""The encoder's layers in torch, for `musa`, `cuda` and `cpu`, tuned for short requests.

Attention is plain matrix products: old MUSA stacks misread SDPA's masks. Nothing in a pass reads a value back to
the host, so a pass can be captured as a graph.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .network import UPPER, Hidden, Network, Shape

# A pass is padded to these sizes, and captured once for each. Larger ones are rare, and run uncaptured.
LENGTHS = (16, 32, 64, 128)
BATCHES = (2, 4, 8, 16, 32)
MASKED = -1e4  # within fp16's range
MUSA_WITH_GRAPHS = (2, 2)
Weights = Mapping[str, tuple[Tensor, Tensor]]


@dataclass
class _Captured:
    hidden: Tensor
    mask: Tensor
    output: Tensor
    replay: Callable[[], None]


class TorchLayers:
    def __init__(self, network: Network, device: str) -> None:
        self._shape, self._device = network.shape, torch.device(device)
        self._api: Any = getattr(torch, device)
        self._dtype = torch.float32 if device == "cpu" else torch.float16
        self._weights = {
            name.removesuffix(".weight"): self._loaded(network, name.removesuffix(".weight"))
            for name in network.arrays
            if name.endswith(".weight")
        }
        self._captured: dict[tuple[int, int, int], _Captured] = {}
        self._last_graph: object = None
        self._graph = getattr(self._api, f"{device.upper()}Graph", None)
        if device == "musa" and tuple(self._api.get_device_capability(0)) < MUSA_WITH_GRAPHS:
            self._graph = None
        self.graphs = "on" if self._graph else "off: this device has none"

    @torch.no_grad()
    def __call__(self, stage: int, texts: Sequence[Hidden]) -> list[Hidden]:
        """Each text is [tokens, width]."""
        longest = max(map(len, texts))
        rows, length = (
            next((size for size in sizes if size >= needed), needed) if self._graph else needed
            for sizes, needed in ((BATCHES, len(texts)), (LENGTHS, longest))
        )
        padded = np.zeros((rows, length, self._shape.width), np.float32)
        hidden_from = np.zeros((rows, length), np.float32)
        for row, text in enumerate(texts):
            padded[row, : len(text)], hidden_from[row, len(text) :] = text, MASKED
        hidden, mask = torch.from_numpy(padded), torch.from_numpy(hidden_from)
        if captured := self._graph and rows in BATCHES and length in LENGTHS and self._capture(stage, hidden, mask):
            captured.hidden.copy_(hidden)
            captured.mask.copy_(mask)
            captured.replay()
            output = captured.output
        else:
            output = self._pass(stage, hidden.to(self._device), mask.to(self._device))
        result = output.cpu().numpy()
        return [result[row, : len(text)] for row, text in enumerate(texts)]

    def _loaded(self, network: Network, name: str) -> tuple[Tensor, Tensor]:
        """The CPU's own rounded weights, for the heads were fitted on those."""
        weight, bias = (torch.from_numpy(each).contiguous().to(self._dtype) for each in network.floats(name))
        return weight.to(self._device), bias.to(self._device)

    def _capture(self, stage: int, hidden: Tensor, mask: Tensor) -> _Captured | None:
        key = (stage, len(hidden), hidden.shape[1])
        if key not in self._captured and self._graph:
            api, hidden, mask = self._api, hidden.to(self._device), mask.to(self._device)
            original_stream = api.current_stream()
            try:
                stream, graph = api.Stream(), self._graph()
                self._last_graph = graph  # after a failed capture, the allocator still refers to its memory pool
                stream.wait_stream(original_stream)
                with api.stream(stream):  # libraries set themselves up on a first pass, which cannot be captured
                    self._pass(stage, hidden, mask)
                api.synchronize()
                # If ending the capture fails, api.graph leaves `stream` current. The outer block restores the original.
                with api.stream(original_stream), api.graph(graph, stream=stream):
                    output = self._pass(stage, hidden, mask)
            except RuntimeError as error:
                self._graph, self.graphs = None, f"off: capturing failed ({type(error).__name__}: {error})"
            else:
                self._captured[key] = _Captured(hidden, mask, output, graph.replay)
        return self._captured.get(key)

    def _pass(self, stage: int, hidden: Tensor, mask: Tensor) -> Tensor:
        hidden, mask = hidden.to(self._dtype), mask.to(self._dtype)
        return forward(self._shape, self._weights, self._shape.stage(stage), hidden, mask, first=stage != UPPER).float()


def forward(
    shape: Shape, weights: Weights, layers: range, hidden: Tensor, mask: Tensor, *, first: bool, dropout: float = 0.0
) -> Tensor:
    """From and to [texts, tokens, width]. `mask` is MASKED at padding. Only training gives a `dropout`."""

    def dropped(values: Tensor) -> Tensor:
        return functional.dropout(values, dropout) if dropout else values

    def linear(name: str, values: Tensor) -> Tensor:
        weight, bias = weights[name]
        return torch.addmm(bias, values, weight)

    def normalised(name: str, values: Tensor) -> Tensor:
        return functional.layer_norm(values, (shape.width,), *weights[name], shape.epsilon)

    (rows, length, width), heads = hidden.shape, shape.heads
    size, hidden = width // heads, hidden.view(-1, width)
    mask = mask.view(rows, 1, 1, length).expand(-1, heads, length, -1).reshape(-1, length, length)
    if first:
        hidden = dropped(normalised("input_norm", hidden))
    for layer in layers:
        packed = linear(f"{layer}.qkv", hidden).view(rows, length, 3, heads, size)
        query, key, value = packed.permute(2, 0, 3, 1, 4).reshape(3, -1, length, size).unbind()
        scores = torch.baddbmm(mask, query, key.transpose(1, 2), alpha=size**-0.5)
        context = torch.bmm(scores.softmax(-1), value).view(rows, heads, length, size)
        attended = linear(f"{layer}.attended", context.transpose(1, 2).reshape(-1, width))
        hidden = normalised(f"{layer}.attended_norm", dropped(attended) + hidden)
        inner = functional.gelu(linear(f"{layer}.inner", hidden))
        hidden = normalised(f"{layer}.outer_norm", dropped(linear(f"{layer}.outer", inner)) + hidden)
    return hidden.view(rows, length, width)
