"""The numerical parts, each against an independent way of getting the same result."""

import numpy as np
import pytest
import torch
from mtrouter.models.arrays import unit_length
from mtrouter.models.calibration import tolerable_risk
from mtrouter.models.encoder import Encoder
from mtrouter.models.head import Kernel, Likeness
from mtrouter.models.head_fit import RIDGE, Example, HeadFit, index_examples
from mtrouter.models.ngrams import bag_of
from mtrouter.models.prepare import prepare
from mtrouter.models.pretrained import MIDDLE_LAYER, fetch, read_pretrained
from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast


@pytest.fixture(scope="module")
def reference():
    return PreTrainedTokenizerFast(tokenizer_file=str(fetch() / "tokenizer.json")), AutoModel.from_pretrained(fetch())


@pytest.mark.parametrize(
    "text", ["一号仓的冰醋酸还剩多少?", "compare prices for 6205-2rs bearings", "查 pa66 gf30 的 bom"]
)
def test_the_int8_encoder_agrees_with_transformers(factory_router, reference, text):
    tokenizer, model = reference
    with torch.no_grad():
        states = model(**tokenizer(text, return_tensors="pt"), output_hidden_states=True).hidden_states
    encoding = factory_router.encoder.encode(text)
    assert "".join(text[start:end] for start, end in encoding.offsets) == text.replace(" ", "")
    for ours, theirs in ((encoding.middle, states[MIDDLE_LAYER]), (encoding.final, states[-1])):
        assert (unit_length(ours) * unit_length(theirs[0].numpy())).sum(axis=1).mean() > 0.98


def test_held_out_scores_equal_those_of_fitting_again():
    texts = ["red bolt", "red nut", "blue bolt", "blue washer", "green nut", "green gear"]
    bags, kernel = [bag_of(text) for text in texts], Kernel(1.0, 1.0, {})
    examples = index_examples([Example(text, [], bag, bag) for text, bag in zip(texts, bags, strict=True)], None, [])
    targets = np.eye(3, dtype=np.float32)[[0, 0, 1, 1, 2, 2]]
    gram = np.stack([Likeness(examples, bag, None).under(kernel) for bag in bags])
    refitted = gram[:2, 2:] @ np.linalg.solve(gram[2:, 2:] + RIDGE * np.eye(4), targets[2:])
    fit = HeadFit(examples, bags, kernel, targets)
    assert np.allclose(fit.held_out(np.array([0, 0, 1, 2, 3, 4]))[:2], refitted, atol=1e-4)
    assert np.allclose(fit.scores_without(gram[0], np.array([0, 1])), refitted[0], atol=1e-4)


def test_the_accepted_risk_spends_the_tolerated_error():
    rng = np.random.default_rng(0)
    risks = rng.beta(0.4, 2, 50_000)
    wrong = rng.random(len(risks)) < risks
    assert (wrong & (risks <= tolerable_risk(risks, 0.05))).mean() == pytest.approx(0.05, abs=0.005)


@pytest.mark.parametrize("kind", ["bert", "distilbert", "roberta"])
def test_other_encoders_agree_with_transformers(kind, tmp_path):
    """Small, with random weights, and with the pooling and the prefix that the folder asks for."""
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "query", ":", "stock", "##s", "of", "库", "存"]
    sizes = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2, "initializer_range": 0.2}
    torch.manual_seed(0)
    model = AutoModel.from_config(AutoConfig.for_model(kind, vocab_size=len(words), pad_token_id=0, **sizes)).eval()
    model.save_pretrained(tmp_path)
    (tmp_path / "vocab.txt").write_text("\n".join(words), "utf-8")
    (tmp_path / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    (tmp_path / "config_sentence_transformers.json").write_text('{"prompts": {"query": "query: "}}')
    prepare(read_pretrained(tmp_path), tmp_path / "prepared")
    encoding = Encoder(tmp_path / "prepared").encode("stocks of 库存")
    assert encoding.ids == [2, 5, 6, 7, 8, 9, 10, 11, 3]
    assert encoding.offsets[3:5] == [(0, 5), (5, 6)]
    with torch.no_grad():
        theirs = model(torch.tensor([encoding.ids])).last_hidden_state[0, 0].numpy()
    assert np.corrcoef(encoding.pooled("final", np.ones(len(words))), theirs)[0, 1] > 0.98
