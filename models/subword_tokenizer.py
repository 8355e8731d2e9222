"""WordPiece and BPE tokenizers, with the same results under `tokenizers` 0.2x and 1.x.

Version 1 has another API, returns no offsets, and saves a format that 0.2x cannot read. So a tokenizer is stored as the
model's own `tokenizer.json`, and offsets are computed here.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

Definition = dict[str, Any]  # the content of a tokenizer.json
Span = tuple[int, int]

_CJK = re.compile("[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f]")
_PRINTABLE_BYTES = [*range(33, 127), *range(161, 173), *range(174, 256)]
# GPT-2's alphabet: printable bytes stand for themselves, and the others for the code points from 256 on.
_BYTE_OF_CHARACTER = {chr(byte): byte for byte in _PRINTABLE_BYTES} | {
    chr(256 + index): byte for index, byte in enumerate(sorted(set(range(256)) - set(_PRINTABLE_BYTES)))
}


class SubwordTokenizer:
    def __init__(self, definition: Definition) -> None:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_str(json.dumps(definition | {"padding": None, "truncation": None}))
        # With encode_special_tokens, a "[SEP]" in a request stays text.
        if hasattr(tokenizer, "compile"):
            tokenizer = tokenizer.compile()
            self._encode = partial(tokenizer.encode, encode_special_tokens=True)
        else:
            tokenizer.encode_special_tokens = True
            self._encode = partial(tokenizer.encode)
        self._get_token = tokenizer.id_to_token
        model = definition["model"]
        self._is_byte_level = bool(model.get("byte_level")) or '"ByteLevel"' in json.dumps(definition["pre_tokenizer"])
        self._is_wordpiece = "merges" not in model
        self._unknown_token = model.get("unk_token")
        self._prefix = model.get("continuing_subword_prefix") or ""
        self._suffix = model.get("end_of_word_suffix") or ""

    def get_boundary_ids(self) -> list[int]:
        """The ids of the special tokens before and after every text."""
        return list(self._encode("").ids)

    def ids(self, text: str) -> list[int]:
        return list(self._encode(text, add_special_tokens=False).ids)

    def offsets(self, text: str) -> list[Span]:
        """Each token's character span in `text`, without leading whitespace."""
        tokens = [str(self._get_token(token_id)) for token_id in self.ids(text)]
        return list(_align_bytes(text, tokens) if self._is_byte_level else self._align_characters(text, tokens))

    def _align_characters(self, text: str, tokens: list[str]) -> Iterator[Span]:
        folded_characters = [_fold_text(character) for character in text]
        indexes = [index for index, folded in enumerate(folded_characters) for _ in folded]
        folded_text, end = "".join(folded_characters), 0
        for token in tokens:
            if token == self._unknown_token:
                start = len(folded_text) - len(folded_text[end:].lstrip())
                end = _find_word_end(folded_text, start) if self._is_wordpiece else min(start + 1, len(folded_text))
            else:
                content = _fold_text(token.removeprefix(self._prefix).removesuffix(self._suffix).lstrip("▁"))
                start = folded_text.find(content, end)
                start, end = (start, start + len(content)) if start >= 0 else (end, end)
            yield _convert_span(indexes, start, end, len(text))


def build_wordpiece_definition(vocabulary_file: Path) -> Definition:
    """The definition of BERT's uncased tokenizer, for a model that has only a vocab.txt."""
    words = vocabulary_file.read_text("utf-8").removesuffix("\n").split("\n")
    vocabulary = {word.rstrip(): token_id for token_id, word in enumerate(words)}
    if missing := [token for token in ("[UNK]", "[CLS]", "[SEP]") if token not in vocabulary]:
        raise ValueError(f"{vocabulary_file} has no {missing[0]} token")
    return {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": True,
            "strip_accents": None,
            "lowercase": True,
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {
            "type": "BertProcessing",
            "cls": ["[CLS]", vocabulary["[CLS]"]],
            "sep": ["[SEP]", vocabulary["[SEP]"]],
        },
        "decoder": None,
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": vocabulary,
        },
    }


def _align_bytes(text: str, tokens: list[str]) -> Iterator[Span]:
    """Tokens that share the bytes of one character each get that character's span."""
    indexes = [index for index, character in enumerate(text) for _ in character.encode()]
    encoded_text, end = text.encode(), 0
    for token in tokens:
        content = bytes(_BYTE_OF_CHARACTER.get(character, ord(" ")) for character in token).strip(b" ")
        start = encoded_text.find(content, end)
        start, end = (start, start + len(content)) if start >= 0 else (end, end)
        yield _convert_span(indexes, start, end, len(text))


def _convert_span(indexes: list[int], start: int, end: int, text_length: int) -> Span:
    """`indexes` maps each position of a derived string to the index of its character in the text."""
    first = indexes[start] if start < len(indexes) else text_length
    return first, (indexes[end - 1] + 1 if end > start else first)


def _fold_text(text: str) -> str:
    """Remove the differences that a normalizer can introduce: case, accents and control characters."""
    decomposed = unicodedata.normalize("NFD", text).casefold()
    return "".join(
        character
        for character in decomposed
        if character in "\t\n\r" or unicodedata.category(character) not in ("Mn", "Cc", "Cf")
    )


def _find_word_end(text: str, start: int) -> int:
    """BERT's pre-tokenizer splits at whitespace, and isolates each CJK character and punctuation mark."""
    for index in range(start, len(text)):
        character = text[index]
        is_punctuation = not character.isalnum() if character.isascii() else unicodedata.category(character)[0] == "P"
        if is_punctuation or character.isspace() or _CJK.match(character):
            return max(index, start + 1)
    return len(text)
