"""Build an int8 ONNX graph for one stage of the layers, straight from the weights and without torch."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from .network import UPPER, Network

FUSED = "com.microsoft"
LOUD_CHANNELS = 4
GELU_DEPTH = np.array([0.25], np.float32)  # more than its lowest value, so that a size is never 0


def build_graph(network: Network, stage: int) -> bytes:
    """A graph from `input` to `output`, both [texts, tokens, width]. Texts are never padded, so there is no mask."""
    graph = _Graph(network)
    hidden = graph.normalise("input_norm", "input") if stage != UPPER else "input"
    for layer in network.shape.stage(stage):
        hidden = graph.layer(layer, hidden)
    graph.nodes.append(helper.make_node("Identity", [hidden], ["output"]))
    shape: list[str | int] = ["texts", "tokens", network.shape.width]
    ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)] for name in ("input", "output")]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", ends[0], ends[1], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())


class _Graph:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def layer(self, layer: int, hidden: str) -> str:
        packed, parts = self.linear(f"{layer}.qkv", hidden), [f"{part}{layer}" for part in "qkv"]
        self.nodes.append(helper.make_node("Split", [packed], parts, axis=2))
        context = self.node("MultiHeadAttention", parts, FUSED, num_heads=self.network.shape.heads)
        attended = self.node("Add", [self.linear(f"{layer}.attended", context), hidden])
        hidden = self.normalise(f"{layer}.attended_norm", attended)
        inner = self.node("Gelu", [self.widening(layer, hidden)], FUSED)
        return self.normalise(f"{layer}.outer_norm", self.node("Add", [self.narrowing(layer, inner), hidden]))

    def widening(self, layer: int, source: str) -> str:
        """A few channels are far larger than the rest, and would leave those few levels. They stay in floats."""
        gain, shift = self.network.floats(f"{layer}.attended_norm")
        loud = np.argsort(-4 * np.abs(gain) - np.abs(shift), kind="stable")[:LOUD_CHANNELS]
        others = np.ones_like(gain)
        others[loud] = 0
        matrix = self.constant(self.network.floats(f"{layer}.inner")[0][loud])
        of_loud = self.node("MatMul", [self.node("Gather", [source, self.constant(loud)], axis=2), matrix])
        of_others = self.linear(f"{layer}.inner", self.node("Mul", [source, self.constant(others)]))
        return self.node("Add", [of_others, of_loud])

    def narrowing(self, layer: int, source: str) -> str:
        """Here a few tokens are far larger than the rest, so each is brought to the same size before rounding."""
        matrix, scale, bias = map(self.constant, self.network.parts(f"{layer}.outer", "weight", "scale", "bias"))
        size = self.node("Add", [self.node("ReduceMax", [source], axes=[2]), self.constant(GELU_DEPTH)])
        product = self.node("DynamicQuantizeMatMul", [self.node("Div", [source, size]), matrix, scale], FUSED)
        return self.node("Add", [self.node("Mul", [product, size]), bias])

    def linear(self, name: str, source: str) -> str:
        matrix, scale, bias = map(self.constant, self.network.parts(name, "weight", "scale", "bias"))
        return self.node("DynamicQuantizeMatMul", [source, matrix, scale, "", bias], FUSED)

    def normalise(self, name: str, source: str) -> str:
        constants = map(self.constant, self.network.parts(name, "weight", "bias"))
        return self.node("LayerNormalization", [source, *constants], epsilon=self.network.shape.epsilon)

    def node(self, operator: str, inputs: list[str], domain: str = "", **attributes: Any) -> str:
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name
