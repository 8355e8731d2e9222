"""The encoder's layers as every back end reads them: one BERT shape, with int8 matrices."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Hidden = NDArray[np.floating[Any]]
# Seven bits: with eight, the int8 products saturate on x86 processors that lack VNNI.
WEIGHT_LEVELS = 63
# The upper stage follows the lower. The tuned stage, if there is one, is a trained copy of the first layers.
LOWER, UPPER, TUNED = range(3)
_LINEARS = {
    "qkv": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "attended": ["attention.output.dense"],
    "inner": ["intermediate.dense"],
    "outer": ["output.dense"],
}
_NORMS = {"attended_norm": "attention.output.LayerNorm", "outer_norm": "output.LayerNorm"}


@dataclass(frozen=True)
class Shape:
    width: int
    heads: int
    epsilon: float
    layers: int
    middle: int  # the layers of the lower stage
    tuned: int = 0  # and of the tuned stage, which are numbered after the others

    @classmethod
    def load(cls, folder: Path) -> "Shape":
        return cls(**json.loads((folder / "shape.json").read_bytes()))

    def stage(self, stage: int) -> range:
        """All but the upper stage take word vectors with their positions added, and normalise them first."""
        edges = (0, self.middle, self.layers, self.layers + self.tuned)
        return range(edges[stage], edges[stage + 1])


@dataclass
class Network:
    shape: Shape
    arrays: Mapping[str, NDArray[Any]]

    @classmethod
    def quantised(cls, shape: Shape, weights: Mapping[str, Hidden]) -> "Network":
        """From weights under transformers' names for BERT. Query, key and value become one matrix."""
        norms, arrays = {"input_norm": "embeddings.LayerNorm"}, dict[str, NDArray[Any]]()
        for layer in range(shape.layers):
            norms |= {f"{layer}.{name}": f"encoder.layer.{layer}.{source}" for name, source in _NORMS.items()}
            for name, sources in _LINEARS.items():
                matrix, bias = (
                    np.concatenate([weights[f"encoder.layer.{layer}.{source}.{part}"] for source in sources])
                    for part in ("weight", "bias")
                )
                scale = np.abs(matrix).max(axis=1) / WEIGHT_LEVELS + 1e-12
                arrays[f"{layer}.{name}.weight"] = np.round(matrix.T / scale).astype(np.int8)
                arrays[f"{layer}.{name}.scale"], arrays[f"{layer}.{name}.bias"] = scale, bias
        arrays |= {f"{name}.{part}": weights[f"{norms[name]}.{part}"] for name in norms for part in ("weight", "bias")}
        return cls(shape, arrays)

    @classmethod
    def load(cls, folder: Path) -> "Network":
        return cls(Shape.load(folder), np.load(folder / "layers.npz"))

    def save(self, folder: Path) -> None:
        (folder / "shape.json").write_text(json.dumps(asdict(self.shape)))
        np.savez(folder / "layers.npz", **self.arrays)  # type: ignore[arg-type]

    @property
    def fingerprint(self) -> int:
        """From numbers that no arithmetic has touched, so it is the same on every machine."""
        return zlib.crc32(self.arrays["0.inner.bias"].tobytes())

    def floats(self, name: str) -> tuple[Hidden, Hidden]:
        """A matrix or a norm's weights, and its bias."""
        weight, bias = self.parts(name, "weight", "bias")
        return weight * self.arrays[f"{name}.scale"] if weight.dtype == np.int8 else weight, bias

    def changes_to(self, trained: Mapping[str, Hidden]) -> dict[str, NDArray[Any]]:
        """A matrix changes by whole steps of its scale, which compress well. Rounding by lot keeps small changes."""
        changes, lots = {}, np.random.default_rng(0)
        for name, values in trained.items():
            own = self.arrays[name]
            if own.dtype == np.int8:
                steps = np.floor(values / self.arrays[name.replace("weight", "scale")] + lots.random(own.shape))
                values = steps.clip(-WEIGHT_LEVELS, WEIGHT_LEVELS)
            changes[name] = (values - own).astype(own.dtype)
        return changes

    def with_tuned(self, changes: Mapping[str, NDArray[Any]]) -> "Network":
        arrays, tuned = dict(self.arrays), {name.partition(".")[0] for name in changes}
        for name in self.arrays:
            layer, _, part = name.partition(".")
            if layer in tuned:
                arrays[f"{self.shape.layers + int(layer)}.{part}"] = arrays[name] + changes.get(name, 0)
        return Network(replace(self.shape, tuned=len(tuned)), arrays)

    def parts(self, name: str, *parts: str) -> list[NDArray[Any]]:
        return [self.arrays[f"{name}.{part}"] for part in parts]
