"""BERT's parts as ONNX operators, with onnxruntime's fused attention."""

from typing import Any

import torch
from onnx import TensorProto, helper, numpy_helper

FUSED = "com.microsoft"


class Graph:
    """Operators take the names of earlier outputs or torch tensors, which become the graph's weights."""

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.weights: list[Any] = []

    def _name_of(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        self.weights.append(numpy_helper.from_array(value.detach().numpy().copy(order="C"), f"w{len(self.weights)}"))
        return str(self.weights[-1].name)

    def op(self, kind: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        output = output or f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, list(map(self._name_of, inputs)), [output], output, **attributes))
        return output

    def linear(self, states: str, layer: Any) -> str:
        return self.op("Add", self.op("MatMul", states, layer.weight.T), layer.bias)

    def norm(self, states: str, norm: Any) -> str:
        return self.op("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def embeddings(self, embeddings: Any, positions: slice) -> str:
        """Each word has its own int8 scale, since one scale for the whole table would blur the rare words."""
        words = embeddings.word_embeddings.weight
        scales = words.abs().amax(1, keepdim=True).clamp_min(1e-8) / 127
        rows = self.op("Cast", self.op("Gather", (words / scales).round().to(torch.int8), "ids"), to=TensorProto.FLOAT)
        states = self.op("Mul", rows, self.op("Gather", scales, "ids"))
        places = embeddings.position_embeddings.weight[positions] + embeddings.token_type_embeddings.weight[0]
        used = self.op("Slice", places, torch.tensor([0]), self.op("Shape", "ids", start=1))
        return self.norm(self.op("Add", states, used), embeddings.LayerNorm)

    def attention(self, states: str, layer: Any) -> str:
        attention = layer.attention.self
        parts = (attention.query, attention.key, attention.value)
        weight, bias = torch.cat([part.weight for part in parts]).T, torch.cat([part.bias for part in parts])
        return self.op("Attention", states, weight, bias, domain=FUSED, num_heads=attention.num_attention_heads)

    def after_attention(self, states: str, mixed: str, layer: Any) -> str:
        states = self._add_and_norm(states, mixed, layer.attention.output)
        wide = self.op("MatMul", states, layer.intermediate.dense.weight.T)
        wide = self.op("BiasGelu", wide, layer.intermediate.dense.bias, domain=FUSED)
        return self._add_and_norm(states, wide, layer.output)

    def layer(self, states: str, layer: Any) -> str:
        return self.after_attention(states, self.attention(states, layer), layer)

    def _add_and_norm(self, states: str, change: str, block: Any) -> str:
        return self.norm(self.op("Add", self.linear(change, block.dense), states), block.LayerNorm)
