"""semantic-router, as in its README: an IndexedRouter, calibrated on queries that are not in its index."""

import pickle
import random
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from semantic_router import IndexedRouter, Route
from semantic_router.encoders import HuggingFaceEncoder

from ...models.encoder import REPOSITORY, REVISION
from . import BaselineConfig, BaselinePrediction, Predictor

MAX_HELD_OUT_EXAMPLES = 300
AGGREGATIONS = ("mean", "max", "sum")
STATE_FILE_NAME = "semantic.pickle"


def fit_model(config: BaselineConfig, directory: Path) -> str:
    examples = random.Random(0).sample(list(zip(config.texts, config.labels, strict=True)), len(config.texts))
    held_out_count = min(MAX_HELD_OUT_EXAMPLES, len(examples) // 5)
    held_out = examples[:held_out_count]
    encoder = _load_encoder(config)
    index = IndexedRouter(encoder=encoder, routes=_build_routes(examples[held_out_count:])).index
    routers = {name: IndexedRouter(encoder=encoder, index=index, aggregation=name) for name in AGGREGATIONS}
    reports = {name: router.fit(*zip(*held_out, strict=True)) for name, router in routers.items()}
    best_aggregation = max(reports, key=lambda name: reports[name].accuracy)
    # The held-out examples are indexed after calibration, so that every baseline has the same training data.
    IndexedRouter(encoder=encoder, index=index, routes=_build_routes(held_out))
    state = {"index": index, "aggregation": best_aggregation, "calibrator": routers[best_aggregation].calibrator}
    (directory / STATE_FILE_NAME).write_bytes(pickle.dumps(state))
    return (
        f"IndexedRouter on {REPOSITORY} through its HuggingFaceEncoder (torch), with no sparse encoder. Calibrated "
        f"with `fit` on {held_out_count} held-out examples, which also chose the aggregation ({best_aggregation}) "
        "and were then indexed. It calls from a confidence of 0.5, as in its README, and is served through `acall`. "
        "Its README's FastEmbed encoder (ONNX) is not tried, and may be faster."
    )


def load_predictor(config: BaselineConfig, directory: Path) -> Predictor:
    router = IndexedRouter(encoder=_load_encoder(config), **pickle.loads((directory / STATE_FILE_NAME).read_bytes()))

    async def predict_tool(text: str) -> BaselinePrediction:
        choices = await router.acall(text, limit=None)
        return BaselinePrediction.from_scores(((choice.name, choice.confidence) for choice in choices), config)

    return predict_tool


def _load_encoder(config: BaselineConfig) -> Any:
    revision_kwargs = {"revision": REVISION}
    return HuggingFaceEncoder(
        name=REPOSITORY, model_kwargs=revision_kwargs, tokenizer_kwargs=revision_kwargs, device=config.device
    )


def _build_routes(examples: Iterable[tuple[str, str]]) -> list[Any]:
    utterances = defaultdict(list)
    for text, label in examples:
        utterances[label].append(text)
    # Sorting by length minimizes padding in the encoder's batches.
    return [Route(name=label, utterances=sorted(texts, key=len)) for label, texts in utterances.items()]
