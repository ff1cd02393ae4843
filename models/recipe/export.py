"""The student as an int8 ONNX graph, written with onnxruntime's fused attention."""

import hashlib
import re
import tempfile
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic
from sidecat.model.shipped import MODEL_FORMAT, Description, Network
from sidecat.model.thresholds import Thresholds

from recipe.hierarchy import TAXONOMY, belonging
from recipe.student import MOST_TOKENS, Student, student_tokenizer
from recipe.teacher import VECTOR_SIZE

_FUSED = "com.microsoft"
_WORD_VECTOR_SIZE = 128
# Chosen on the measuring pages; the model card says how.
_THRESHOLDS = Thresholds(first=0.37, second=0.33, deeper=0.28)


class _Graph:
    """Operators take the names of earlier outputs or torch tensors, which become the graph's weights."""

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.weights: list[Any] = []

    def _name_of(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        self.weights.append(numpy_helper.from_array(np.ascontiguousarray(value.detach()), f"w{len(self.weights)}"))
        return str(self.weights[-1].name)

    def op(self, kind: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        output = output or f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, list(map(self._name_of, inputs)), [output], output, **attributes))
        return output

    def norm(self, states: str, norm: Any) -> str:
        return self.op("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def add_and_norm(self, states: str, change: str, block: Any) -> str:
        change = self.op("Add", self.op("MatMul", change, block.dense.weight.T), block.dense.bias)
        return self.norm(self.op("Add", change, states), block.LayerNorm)


def _layer(graph: _Graph, states: str, layer: Any) -> str:
    attention = layer.attention.self
    parts = (attention.query, attention.key, attention.value)
    weight, bias = torch.cat([part.weight for part in parts]).T, torch.cat([part.bias for part in parts])
    mixed = graph.op("Attention", states, weight, bias, domain=_FUSED, num_heads=attention.num_attention_heads)
    states = graph.add_and_norm(states, mixed, layer.attention.output)
    wide = graph.op("MatMul", states, layer.intermediate.dense.weight.T)
    wide = graph.op("BiasGelu", wide, layer.intermediate.dense.bias, domain=_FUSED)
    return graph.add_and_norm(states, wide, layer.output)


def _embeddings(graph: _Graph, embeddings: Any) -> str:
    """Each word has its own int8 scale, since one scale for the whole table would blur the rare words."""
    words = embeddings.word_embeddings.weight
    scales = words.abs().amax(1, keepdim=True).clamp_min(1e-8) / 127
    rows = graph.op("Cast", graph.op("Gather", (words / scales).round().to(torch.int8), "ids"), to=TensorProto.FLOAT)
    states = graph.op("Mul", rows, graph.op("Gather", scales, "ids"))
    positions = embeddings.position_embeddings.weight[:MOST_TOKENS] + embeddings.token_type_embeddings.weight[0]
    used = graph.op("Slice", positions, torch.tensor([0]), graph.op("Shape", "ids", start=1))
    return graph.norm(graph.op("Add", states, used), embeddings.LayerNorm)


def _network(student: Student) -> Any:
    """It reads one text at a time, so it needs no mask."""
    graph = _Graph()
    states = _embeddings(graph, student.encoder.embeddings)
    for layer in student.encoder.encoder.layer:
        states = _layer(graph, states, layer)
    pooled = graph.op("ReduceMean", states, torch.tensor([1]), keepdims=0)
    features = graph.op("LpNormalization", graph.op("Sub", pooled, student.centre))
    # The heads are small and stay in floating point: Gemm is not quantised.
    vector = graph.op("Gemm", features, student.projection.weight.T, student.projection.bias)
    graph.op("LpNormalization", vector, output="vector")
    classifiers = student.classifiers
    scores = graph.op("Gemm", features, classifiers.weight.T, classifiers.bias)
    graph.op("Gemm", graph.op("Softmax", scores), belonging(TAXONOMY.paths), output="chances")
    inputs = [helper.make_tensor_value_info("ids", TensorProto.INT32, [1, "tokens"])]
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, None]) for name in ("vector", "chances")]
    return helper.make_model(
        helper.make_graph(graph.nodes, "sidecat", inputs, outputs, graph.weights),
        ir_version=9,
        opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(_FUSED, 1)],
    )


def _write_word_vectors(folder: Path) -> None:
    """Each whole word of the vocabulary, read as a text of its own. Group labels are chosen with them."""
    tokenizer = student_tokenizer()
    words = sorted(word for word in tokenizer.get_vocab() if re.fullmatch("[a-z]{3,}", word))
    network = Network(folder / "network.onnx", tokenizer.to_str(), VECTOR_SIZE, len(TAXONOMY.paths))
    vectors = network.read(words, remember=False).vectors[:, :_WORD_VECTOR_SIZE]
    scaled = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True) * 127).round().astype(np.int8)
    np.savez_compressed(folder / "words.npz", words=np.array(words, "S"), vectors=scaled)


def export(student: Student, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    network = folder / "network.onnx"
    with tempfile.TemporaryDirectory() as scratch:
        onnx.save(_network(student), Path(scratch, "float.onnx"))
        quantize_dynamic(
            Path(scratch, "float.onnx"),
            Path(scratch, "int8.onnx"),
            op_types_to_quantize=["Attention", "MatMul"],
            per_channel=True,
            reduce_range=True,  # Full-range weights overflow on processors without VNNI.
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
        network.write_bytes(Path(scratch, "int8.onnx").read_bytes())
    student_tokenizer().save(str(folder / "tokenizer.json"), pretty=False)
    _write_word_vectors(folder)
    model_id = hashlib.sha256(network.read_bytes()).hexdigest()[:12]
    description = Description(MODEL_FORMAT, model_id, TAXONOMY.paths, VECTOR_SIZE, _THRESHOLDS)
    (folder / "model.json").write_bytes(msgspec.json.format(msgspec.json.encode(description)) + b"\n")
