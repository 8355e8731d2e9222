"""A two-layer BERT with random weights, in the transformers format. It is prepared in about a second, without torch."""

import json
import string

import numpy as np
from safetensors.numpy import save_file

WIDTH = 16
LAYER_COUNT = 2
CHARACTERS = string.ascii_lowercase + string.digits
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *CHARACTERS, *(f"##{character}" for character in CHARACTERS), *"订单发货"]
LINEAR_LAYERS = (
    *(f"attention.self.{name}" for name in ("query", "key", "value")),
    *(f"{name}.dense" for name in ("attention.output", "intermediate", "output")),
)


def write_tiny_model(directory):
    directory.mkdir()
    shapes = {
        "embeddings.word_embeddings.weight": (len(WORDS), WIDTH),
        "embeddings.position_embeddings.weight": (512, WIDTH),
    }
    modules = {"embeddings.LayerNorm": (WIDTH,)}
    for layer in range(LAYER_COUNT):
        modules |= {f"encoder.layer.{layer}.{name}": (WIDTH, WIDTH) for name in LINEAR_LAYERS}
        modules |= {f"encoder.layer.{layer}.{name}.LayerNorm": (WIDTH,) for name in ("attention.output", "output")}
    for name, shape in modules.items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": (WIDTH,)}
    generator = np.random.default_rng(0)
    weights = {name: generator.normal(0, 0.3, shape).astype(np.float32) for name, shape in shapes.items()}
    save_file(weights, directory / "model.safetensors")
    sizes = {"hidden_size": WIDTH, "num_hidden_layers": LAYER_COUNT, "num_attention_heads": 2}
    (directory / "config.json").write_text(json.dumps({"model_type": "bert", "hidden_act": "gelu", **sizes}))
    (directory / "vocab.txt").write_text("\n".join(WORDS), "utf-8")
    return directory


def write_tiny_catalog(directory):
    """One record type, and two tools that are fitted in about a second. "check valve" is routed to `valve_state`."""
    tools = [
        {"name": "valve_state", "description": "state of the valve", "effect": "read", "patterns": ["check valve"]},
        {"name": "pump_speed", "description": "speed of the pump", "effect": "read", "patterns": ["check pump"]},
    ]
    record_types = [{"name": "valve", "key": "code", "fields": {"code": {"headers": "code"}}}]
    (directory / "catalog.json").write_text(json.dumps({"tools": tools, "record_types": record_types}))
    return directory / "catalog.json"
