"""The torch back end beside transformers' eager pass, on each device that this machine has."""

import importlib
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from mtrouter.bench.load_generator import measure_call_ms
from mtrouter.edge.inference.artifact_cache import prepared_encoder
from mtrouter.kernels.devices import GPUS, absence
from mtrouter.models.encoder import Encoder
from mtrouter.models.pretrained import fetch


def measure_median_ms(function, items):
    return statistics.median(measure_call_ms(function, item) for item in items)


@pytest.mark.parametrize("device", ["cpu", *(pytest.param(name, marks=getattr(pytest.mark, name)) for name in GPUS)])
def test_encoder_latency_against_transformers(device, texts, report):
    """All 12 layers. Ours includes the trip to the worker process, and the canary."""
    if device != "cpu" and (cause := absence(device)):
        pytest.skip(cause)
    import torch
    from transformers import AutoModel, AutoTokenizer

    if device == "musa":
        importlib.import_module("torch_musa")
    encoder = Encoder(prepared_encoder(None))
    encoder.devices.gpu = gpu = encoder.devices.proven(device, encoder.proof)
    tokenizer, model = AutoTokenizer.from_pretrained(fetch()), AutoModel.from_pretrained(fetch()).to(device).eval()

    def encode_with_transformers(text):
        with torch.no_grad():
            return model(**tokenizer(text, return_tensors="pt").to(device)).last_hidden_state.cpu()

    def encode_with_mtrouter(text):
        return encoder.encode(text).final

    texts = texts[: 100 if device == "cpu" else None]
    with ThreadPoolExecutor(31) as pool:
        list(pool.map(encode_with_mtrouter, texts))  # captures the graphs
        started = time.perf_counter()
        per_second = len(list(pool.map(encode_with_mtrouter, texts))) / (time.perf_counter() - started)
    eager_ms, ours_ms = (
        measure_median_ms(encode_with_transformers, texts),
        measure_median_ms(encode_with_mtrouter, texts),
    )
    report(
        f"torch on {device}",
        ours_ms=ours_ms,
        eager_ms=eager_ms,
        times_faster=eager_ms / ours_ms,
        batched_per_second=per_second,
    )
    assert encoder.devices.gpu is gpu
    gpu.close()
    assert device == "cpu" or eager_ms / ours_ms >= 3
