"""Turn a pretrained encoder into the small form that serving loads."""

import hashlib
import json
import re
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from sentencepiece import sentencepiece_model_pb2

from ..kernels.cpu import GRAPHS
from ..kernels.network import LOWER, TUNED, UPPER, Network
from ..kernels.onnx_graph import build_graph
from . import tokens
from .encoder import FORMAT, MANIFEST
from .pretrained import Pretrained
from .subword_tokenizer import SubwordTokenizer
from .tuning import FACTS, Tuning

# Requests are lower-cased before the encoder sees them, so only these pieces can occur in Chinese or English.
KEPT_PIECE = re.compile(r"▁?[ -@\[-~\u3001-\u303f\u4e00-\u9fff°±×÷φ℃‰“”‘’—…·]*")


def prepare(source: Pretrained, target: Path) -> None:
    """Write the prepared encoder to `target`, which appears whole or not at all."""
    weights = source.weights
    positions = weights["embeddings.position_embeddings.weight"][source.first_position :]
    if (types := weights.get("embeddings.token_type_embeddings.weight")) is not None:
        positions = positions + types[0]
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch, "encoder")
        folder.mkdir()
        kept = _write_tokenizer(source, folder)
        words = weights["embeddings.word_embeddings.weight"][kept]
        scales = np.abs(words).max(axis=1, keepdims=True) / 127 + 1e-12
        np.save(folder / "words.npy", np.round(words / scales).astype(np.int8))
        np.save(folder / "scales.npy", scales)
        np.save(folder / "positions.npy", positions)
        (network := Network.quantised(source.shape, weights)).save(folder)
        for stage in (LOWER, UPPER):
            (folder / GRAPHS[stage]).write_bytes(build_graph(network, stage))
        first, last = map(kept.index, SubwordTokenizer(source.tokenizer).get_boundary_ids())
        opening = [first, *tokens.load_tokens(folder).ids(source.prefix.strip())]
        contents = hashlib.sha256(b"".join((folder / name).read_bytes() for name in ("words.npy", *GRAPHS[:TUNED])))
        manifest = {"format": FORMAT, "opening": opening, "closing": [last], "pooling": source.pooling}
        (folder / MANIFEST).write_text(json.dumps(manifest | {"weights": contents.hexdigest()}))
        folder.rename(target)


def prepare_tuned(base: Path, tuning: Tuning, target: Path) -> None:
    """The prepared encoder at `base`, with the tuned stage too."""
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch, "encoder")
        folder.mkdir()
        for file in base.iterdir():
            shutil.copyfile(file, folder / file.name)
        (network := Network.load(base).with_tuned(tuning.changes)).save(folder)
        (folder / GRAPHS[TUNED]).write_bytes(build_graph(network, TUNED))
        replace(tuning, changes={}).save(folder / FACTS)
        (folder / MANIFEST).write_text(json.dumps(json.loads((base / MANIFEST).read_bytes()) | {"tuned": target.name}))
        folder.rename(target)


def _write_tokenizer(source: Pretrained, folder: Path) -> list[int]:
    """Returns the rows of the vocabulary that it keeps."""
    given = source.tokenizer["model"]
    if not isinstance(given["vocab"], list):  # only a Unigram vocabulary is a list, and `type` is optional
        (folder / tokens.OTHER).write_text(json.dumps(source.tokenizer))
        return list(range(len(source.weights["embeddings.word_embeddings.weight"])))
    model, kept = sentencepiece_model_pb2.ModelProto(), []
    model.trainer_spec.model_type = model.trainer_spec.UNIGRAM
    # Cleaning has done the normaliser's work, and a "<s>" that someone types stays text.
    model.normalizer_spec.name = "identity"
    kinds = model.SentencePiece
    special = {"<unk>": kinds.UNKNOWN, "<s>": kinds.CONTROL, "</s>": kinds.CONTROL, "<pad>": kinds.CONTROL}
    for row, (piece, score) in enumerate(given["vocab"]):
        if KEPT_PIECE.fullmatch(piece) and piece != "<mask>":
            model.pieces.add(piece=piece, score=score, type=special.get(piece, kinds.NORMAL))
            kept.append(row)
    (folder / tokens.PIECES).write_bytes(model.SerializeToString())
    return kept
