"""WordPiece and BPE tokens are the same under tokenizers 0.2x and 1.x. CI runs this file under both."""

import json

import pytest
from mtrouter.models.tokens import load_tokens
from support.tiny_model import write_tiny_model

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "cafe", "valve", "##s", "62", "##05", "-", "[", "]", "sep", "库", "存"]
# In GPT-2's alphabet, Ġ is a space, and åºĵ is the three bytes of 库.
BPE_TOKENS = ["<s>", "</s>", "Ġ", "a", "b", "ab", "Ġab", "å", "º", "ĵ", "åº"]
WORDPIECE = {
    "normalizer": {
        "type": "BertNormalizer",
        "clean_text": True,
        "handle_chinese_chars": True,
        "strip_accents": None,
        "lowercase": True,
    },
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "model": {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
        "vocab": {word: index for index, word in enumerate(WORDS)},
    },
    "truncation": {"max_length": 2, "strategy": "LongestFirst", "stride": 0},
    "added_tokens": [
        {"id": 3, "content": "[SEP]", "special": True}
        | dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    ],
}
BYTE_LEVEL_BPE = {
    "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True},
    "model": {
        "type": "BPE",
        "vocab": {token: index for index, token in enumerate(BPE_TOKENS)},
        "merges": ["a b", "Ġ ab", "å º"],
    },
}


@pytest.mark.parametrize(
    ("definition", "text", "expected_ids", "expected_slices"),
    [
        pytest.param(
            WORDPIECE,
            "Café  valves 6205",
            [4, 5, 6, 7, 8],
            ["Café", "valve", "s", "62", "05"],
            id="accents_and_subwords",
        ),
        pytest.param(
            WORDPIECE, "xvalve-valve硫库", [1, 9, 5, 1, 13], ["xvalve", "-", "valve", "硫", "库"], id="unknown_tokens"
        ),
        pytest.param(WORDPIECE, "[SEP]存", [10, 12, 11, 14], ["[", "SEP", "]", "存"], id="special_token_as_text"),
        pytest.param(WORDPIECE, "", [], [], id="empty"),
        pytest.param(BYTE_LEVEL_BPE, "ab ab库b", [5, 6, 10, 9, 4], ["ab", "ab", "库", "库", "b"], id="byte_level_bpe"),
    ],
)
def test_tokens_have_expected_ids_and_offsets(tmp_path, definition, text, expected_ids, expected_slices):
    (tmp_path / "tokenizer.json").write_text(json.dumps({"version": "1.0", "added_tokens": []} | definition))
    tokenizer = load_tokens(tmp_path)
    assert tokenizer.ids(text) == expected_ids
    assert [text[start:end] for start, end in tokenizer.offsets(text)] == expected_slices


def test_model_with_only_a_vocabulary_file_routes(cli, site, tmp_path):
    options = ["--config", site / "mtrouter.yaml", "--model", write_tiny_model(tmp_path / "model")]
    result = cli("route", *options, "订单SO-2291发货了吗", MTROUTER_CACHE=str(tmp_path / "cache"))
    assert "order_status" in result.stdout, result.stderr
