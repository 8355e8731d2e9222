"""A BERT-family encoder in the transformers format: fetching it, and reading it without torch."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache
from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError
from safetensors import SafetensorError
from safetensors.numpy import load_file

from ..kernels.network import Shape
from .arrays import Floats
from .encoder import REPOSITORY, REVISION
from .subword_tokenizer import Definition, build_wordpiece_definition

PROBE_SECONDS = 10
MIDDLE_LAYER = 4
FAMILY = ("bert", "distilbert", "roberta", "xlm-roberta", "camembert")
NEEDED = ("config.json", "tokenizer.json", "model.safetensors")
POOLING, PROMPTS = "1_Pooling/config.json", "config_sentence_transformers.json"
_AS_IN_BERT = {
    r"^(?:bert|distilbert|roberta)\.": "",
    r"^transformer\.": "encoder.",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
    "q_lin": "self.query",
    "k_lin": "self.key",
    "v_lin": "self.value",
    "out_lin": "output.dense",
    "sa_layer_norm": "attention.output.LayerNorm",
    r"ffn\.lin1": "intermediate.dense",
    r"ffn\.lin2": "output.dense",
    "output_layer_norm": "output.LayerNorm",
}


@dataclass
class Pretrained:
    shape: Shape
    weights: Mapping[str, Floats]  # under BERT's names
    first_position: int
    tokenizer: Definition
    pooling: str
    prefix: str


def fetch(name: str = REPOSITORY) -> Path:
    """The base encoder is fetched at a pinned revision. The hub client shows progress, and honours HF_ENDPOINT."""
    revision = REVISION if name == REPOSITORY else None
    if not all(isinstance(try_to_load_from_cache(name, file, revision=revision), str) for file in NEEDED):
        # A download retries for long. This asks once, so a box with no network learns it in seconds.
        get_hf_file_metadata(hf_hub_url(name, NEEDED[0], revision=revision), timeout=PROBE_SECONDS)
    folder = Path(hf_hub_download(name, NEEDED[0], revision=revision)).parent
    for file in NEEDED[1:] if revision else (*NEEDED[1:], "vocab.txt", POOLING, PROMPTS):
        try:
            hf_hub_download(name, file, revision=revision)
        except LocalEntryNotFoundError:
            # The hub did not say whether the file exists. Only a cached 404 shows that it does not.
            if try_to_load_from_cache(name, file, revision=revision) is None:
                raise
        except EntryNotFoundError:
            continue
    return folder


def read_pretrained(folder: Path) -> Pretrained:
    """Raises ValueError, with the cause, for a folder that holds no such encoder."""
    config = _read(folder / "config.json")
    if absent := [file for file in NEEDED[::2] if not (folder / file).is_file()]:
        raise ValueError(f"it has no {absent[0]}")
    kind, activation = config.get("model_type"), config.get("hidden_act", config.get("activation"))
    if kind not in FAMILY or activation != "gelu" or config.get("position_embedding_type", "absolute") != "absolute":
        raise ValueError(f"it is a {kind} model with {activation}. Choose a {', '.join(FAMILY)} model with gelu")
    layers = config.get("num_hidden_layers") or config["n_layers"]
    width, heads = config.get("hidden_size") or config["dim"], config.get("num_attention_heads") or config["n_heads"]
    weights = {}
    try:
        arrays = load_file(folder / "model.safetensors")
    except SafetensorError as error:
        raise ValueError(f"{folder / 'model.safetensors'} is damaged: {error}") from None
    for name, array in arrays.items():
        for pattern, replacement in _AS_IN_BERT.items():
            name = re.sub(pattern, replacement, name)
        weights[name] = array.astype(np.float32, copy=False)
    pooling = _read(folder / POOLING)
    return Pretrained(
        shape=Shape(width, heads, config.get("layer_norm_eps", 1e-12), layers, min(MIDDLE_LAYER, layers - 1)),
        weights=weights,
        first_position=0 if kind in ("bert", "distilbert") else config.get("pad_token_id", 1) + 1,
        tokenizer=_tokenizer(folder),
        pooling=pooling.get("pooling_mode")
        or next(
            (mode for mode in ("cls", "max") if pooling.get(f"pooling_mode_{mode}_token{'s' * (mode == 'max')}")),
            "mean",
        ),
        prefix=_prefix(folder, config),
    )


def _tokenizer(folder: Path) -> Definition:
    if (folder / "tokenizer.json").is_file():
        return _read(folder / "tokenizer.json")
    if (folder / "vocab.txt").is_file():
        return build_wordpiece_definition(folder / "vocab.txt")
    raise ValueError("it has no tokenizer.json and no vocab.txt")


def _prefix(folder: Path, config: dict[str, Any]) -> str:
    """Requests and examples are both queries. The E5 models name their prefix only in their cards."""
    given = _read(folder / PROMPTS)
    prompt = (given.get("prompts") or {}).get(given.get("default_prompt_name") or "query")
    names = " ".join([*folder.parts[-3::2], config.get("_name_or_path", "")]).lower()
    return str(prompt or "query: " * bool(re.search(r"(?<![a-z0-9])e5-(?:small|base|large)", names)))


def _read(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_bytes())) if file.is_file() else {}
    except ValueError as error:
        raise ValueError(f"{file} is damaged: {error}") from None
