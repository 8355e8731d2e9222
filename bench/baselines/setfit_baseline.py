"""SetFit, as in its quick start: contrastive fine-tuning of a sentence transformer, then a logistic head."""

from pathlib import Path

from setfit import SetFitModel

from ...models.encoder import REPOSITORY, REVISION
from . import BaselineConfig, BaselinePrediction, Predictor

BATCH_SIZE = 16


def fit_model(config: BaselineConfig, directory: Path) -> str:
    from datasets import Dataset
    from sentence_transformers import SentenceTransformer
    from setfit import Trainer, TrainingArguments
    from sklearn.linear_model import LogisticRegression

    encoder = SentenceTransformer(REPOSITORY, revision=REVISION, device=config.device)
    # SetFit's default head, with `max_iter` raised so that it converges.
    model = SetFitModel(encoder, LogisticRegression(max_iter=1000))
    arguments = TrainingArguments(
        output_dir=str(directory / "checkpoints"),
        batch_size=BATCH_SIZE,
        max_steps=config.fine_tuning_steps,
        save_strategy="no",
        report_to="none",
        show_progress_bar=False,
    )
    examples = Dataset.from_dict({"text": config.texts, "label": config.labels})
    Trainer(model=model, args=arguments, train_dataset=examples).train()
    model.save_pretrained(directory / "model")
    return (
        f"{REPOSITORY}, fine-tuned for {config.fine_tuning_steps:,} steps of {BATCH_SIZE} pairs, then its default "
        "logistic head on all the examples. By default it would train on every pair, which takes hours on a CPU and "
        "is likely to do better: --setfit-steps raises the bound. The best class wins."
    )


def load_predictor(config: BaselineConfig, directory: Path) -> Predictor:
    model = SetFitModel.from_pretrained(str(directory / "model"), device=config.device)

    async def predict_tool(text: str) -> BaselinePrediction:
        scores = model.predict_proba([text], as_numpy=True, show_progress_bar=False)[0]
        return BaselinePrediction.from_scores(zip(model.model_head.classes_, scores, strict=True), config)

    return predict_tool
