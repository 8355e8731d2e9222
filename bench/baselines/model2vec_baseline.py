"""model2vec, as in its README: a static model, fine-tuned as a classifier and served as a pipeline."""

import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache
from model2vec import StaticModel
from model2vec.inference import StaticModelPipeline

from ...models.encoder import REPOSITORY, REVISION
from . import BaselineConfig, BaselinePrediction, Predictor

PRETRAINED_MODEL = "minishlab/potion-multilingual-128M"
PROBE_TIMEOUT_SECONDS = 10
MAX_EPOCHS = 30


def fit_model(config: BaselineConfig, directory: Path) -> str:
    from model2vec.train import StaticModelForClassification

    try:
        model = _load_pretrained_model()
        source = PRETRAINED_MODEL
    except Exception as error:  # huggingface_hub's exceptions have no common base class
        model = _load_distilled_model(config)
        source = (
            f"a model distilled from {REPOSITORY} (Chinese and English tokens), because its own {PRETRAINED_MODEL}, "
            f"which is likely to do better, could not be fetched ({type(error).__name__})"
        )
    classifier = StaticModelForClassification.from_static_model(model=model)
    classifier.fit(config.texts, config.labels, max_epochs=MAX_EPOCHS, device=config.device)
    classifier.to_pipeline().save_pretrained(str(directory / "model"))
    return (
        f"StaticModelForClassification on {source}. Trained with its defaults and early stopping, for at most "
        f"{MAX_EPOCHS} epochs, and served without torch. The best class wins."
    )


def load_predictor(config: BaselineConfig, directory: Path) -> Predictor:
    pipeline = StaticModelPipeline.from_pretrained(directory / "model")

    async def predict_tool(text: str) -> BaselinePrediction:
        scores = pipeline.predict_proba([text])[0]
        return BaselinePrediction.from_scores(zip(pipeline.classes_, scores, strict=True), config)

    return predict_tool


def _load_pretrained_model() -> Any:
    if not isinstance(try_to_load_from_cache(PRETRAINED_MODEL, "model.safetensors"), str):
        # Fails fast if the hub is unreachable: a download retries for a long time, and this request does not.
        get_hf_file_metadata(hf_hub_url(PRETRAINED_MODEL, "model.safetensors"), timeout=PROBE_TIMEOUT_SECONDS)
    return StaticModel.from_pretrained(PRETRAINED_MODEL, force_download=False)


def _load_distilled_model(config: BaselineConfig) -> Any:
    model_directory = Path(config.cache_directory, f"model2vec-{version('model2vec')}-{REVISION[:12]}")
    if not model_directory.exists():
        from model2vec.distill import distill_from_model
        from transformers import AutoModel, AutoTokenizer

        from ...models.prepare import KEPT_PIECE

        encoder = AutoModel.from_pretrained(REPOSITORY, revision=REVISION)
        tokenizer = AutoTokenizer.from_pretrained(REPOSITORY, revision=REVISION)
        # Uses mtrouter's pruned vocabulary. Distilling all 250,000 tokens would take five times as long.
        remove_pattern = f"(?!(?:{KEPT_PIECE.pattern})$)"
        with tempfile.TemporaryDirectory(dir=config.cache_directory) as temporary_directory:
            model = distill_from_model(encoder, tokenizer, token_remove_pattern=remove_pattern, device=config.device)
            staging_directory = Path(temporary_directory, "model")
            model.save_pretrained(staging_directory)
            staging_directory.rename(model_directory)
    return StaticModel.from_pretrained(model_directory)
