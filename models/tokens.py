"""Text to token ids, without the marks for its ends."""

import json
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from .subword_tokenizer import SubwordTokenizer

PIECES, OTHER = "pieces.model", "tokenizer.json"


class Pieces:
    """A unigram vocabulary. It takes a twentieth of the memory here that it does in `tokenizers`."""

    def __init__(self, folder: Path) -> None:
        self._model = SentencePieceProcessor(model_proto=(folder / PIECES).read_bytes())

    def ids(self, text: str) -> list[int]:
        ids: list[int] = self._model.encode(text)
        return ids

    def offsets(self, text: str) -> list[tuple[int, int]]:
        offsets, end = [], 0
        for piece in self._model.encode(text, out_type=str):
            start = max(text.find(piece.lstrip("▁"), end), end)
            end = min(start + len(piece.lstrip("▁")), len(text))
            offsets.append((start, end))
        return offsets


def load_tokens(folder: Path) -> Pieces | SubwordTokenizer:
    if (folder / PIECES).exists():
        return Pieces(folder)
    return SubwordTokenizer(json.loads((folder / OTHER).read_bytes()))
