"""Baseline routers, which the CLI and the report call "peers".

Each is a module with `fit_model(config, directory)`, which returns a description of its setup for the report, and
`load_predictor(config, directory)`. Fitting and serving run in separate processes, so that the measured memory and
startup time cover serving only.
"""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

DEFAULT_SETFIT_STEPS = 50


@dataclass(frozen=True)
class BaselineSpec:
    module: str
    packages: tuple[str, ...] = ()
    # The minimum confidence for a call. With 0, the top class is always selected, as by a classifier's `predict`.
    threshold: float = 0.0


BASELINES = {
    "keywords": BaselineSpec("keywords"),
    "semantic-router": BaselineSpec(
        "semantic_router_baseline", ("semantic-router", "torch", "transformers"), threshold=0.5
    ),
    "model2vec": BaselineSpec("model2vec_baseline", ("model2vec", "torch", "datasets")),
    "setfit": BaselineSpec("setfit_baseline", ("setfit", "sentence-transformers")),
}


@dataclass
class BaselineConfig:
    """The input of every baseline. A label that is not a tool name marks requests that expect no call."""

    texts: list[str]
    labels: list[str]
    keywords: dict[str, list[str]]  # has an entry for every tool
    device: str
    fine_tuning_steps: int
    cache_directory: str  # for artifacts that do not depend on the catalog


@dataclass
class BaselinePrediction:
    tool: str  # the top-ranked tool, regardless of the threshold
    confidence: float  # 0 if a no-call class ranks higher

    @classmethod
    def from_scores(cls, scores: Iterable[tuple[str, float]], config: BaselineConfig) -> "BaselinePrediction":
        ranked = sorted(scores, key=lambda pair: -pair[1])
        tool, score = next((pair for pair in ranked if pair[0] in config.keywords), ("", 0.0))
        return cls(str(tool), float(score) if ranked and ranked[0][0] == tool else 0.0)


Predictor = Callable[[str], Awaitable[BaselinePrediction]]


class BaselineFitError(Exception):
    """The baseline cannot be fitted. The message appears in the report."""
