"""A keyword table, as in the MTClaw and BossAgents integration: calls a tool if the request contains its keyword."""

from pathlib import Path

from ...router.language.text import clean
from . import BaselineConfig, BaselineFitError, BaselinePrediction, Predictor


def fit_model(config: BaselineConfig, _directory: Path) -> str:
    if not (keyword_count := sum(map(len, config.keywords.values()))):
        raise BaselineFitError("the catalogue has no `keywords`")
    return (
        f"The catalogue's {keyword_count} keywords, matched anywhere in the request, as in the MTClaw and BossAgents "
        "integration. Where several tools match, the one with the most matched characters wins. It uses no examples."
    )


def load_predictor(config: BaselineConfig, _directory: Path) -> Predictor:
    keywords_by_tool = {tool: [clean(word).clean for word in words] for tool, words in config.keywords.items()}

    async def predict_tool(text: str) -> BaselinePrediction:
        match_lengths = {
            tool: sum(len(word) for word in words if word in text) for tool, words in keywords_by_tool.items()
        }
        best_tool = max(match_lengths, key=match_lengths.__getitem__)
        return BaselinePrediction(best_tool, 1.0) if match_lengths[best_tool] else BaselinePrediction("", 0.0)

    return predict_tool
