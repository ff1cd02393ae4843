"""Writing the shipped files: each encoder as an int8 ONNX graph with its description, and the topic head."""

import re
import tempfile
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import onnx
import torch
from onnx import TensorProto, helper
from onnx.external_data_helper import set_external_data
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer

from recipe.graph import FUSED, Graph
from recipe.multilingual import Multilingual
from recipe.student import Student
from sidecat.model.description import Description, EncoderDescription
from sidecat.model.encoder import Encoder

_WORD_VECTOR_SIZE = 128


def write_description(description: Description, path: Path) -> None:
    path.write_bytes(msgspec.json.format(msgspec.json.encode(description)) + b"\n")


def _network(graph: Graph) -> Any:
    """It reads one text at a time, so it needs no mask."""
    inputs = [helper.make_tensor_value_info("ids", TensorProto.INT32, [1, "tokens"])]
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, None]) for name in ("vector", "features")]
    return helper.make_model(
        helper.make_graph(graph.nodes, "sidecat", inputs, outputs, graph.weights),
        ir_version=9,
        opset_imports=[helper.make_opsetid(*each) for each in (("", 18), (FUSED, 1))],
    )


def write_mapped_network(folder: Path) -> None:
    """The same graph, but its int8 matrices are places in network.onnx. So they are mapped, not read and copied."""
    whole = (folder / "network.onnx").read_bytes()
    network = onnx.load_from_string(whole)
    for weight in network.graph.initializer:
        if weight.data_type == TensorProto.INT8 and len(weight.dims) == 2:
            set_external_data(weight, "network.onnx", whole.index(weight.raw_data), len(weight.raw_data))
            weight.ClearField("raw_data")
    (folder / "mapped.onnx").write_bytes(network.SerializeToString())


def write_encoder(
    trained: Student | Multilingual, student: Student, tokenizer: Tokenizer, about: EncoderDescription, folder: Path
) -> Encoder:
    folder.mkdir(parents=True, exist_ok=True)
    graph = Graph()
    features = graph.op("LpNormalization", trained.draw(graph), output="features")
    graph.op("LpNormalization", graph.linear(features, student.projection), output="vector")
    with tempfile.TemporaryDirectory() as scratch:
        onnx.save(_network(graph), Path(scratch, "float.onnx"))
        quantize_dynamic(
            Path(scratch, "float.onnx"),
            Path(scratch, "int8.onnx"),
            op_types_to_quantize=["Attention", "MatMul"],
            per_channel=True,
            reduce_range=True,  # Full-range weights overflow on processors without VNNI.
            extra_options={"DefaultTensorType": TensorProto.FLOAT, "MatMulConstBOnly": True},
        )
        # A running daemon may have mapped the old file, and must keep it.
        (folder / "network.onnx").unlink(missing_ok=True)
        (folder / "network.onnx").write_bytes(Path(scratch, "int8.onnx").read_bytes())
    write_mapped_network(folder)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    write_description(about, folder / "encoder.json")
    return Encoder(folder)


def write_topic_weights(head: torch.nn.Module, folder: Path) -> None:
    np.savez_compressed(folder / "topics.npz", weights=head.weight.detach().T.numpy(), bias=head.bias.detach().numpy())


def write_word_vectors(encoder: Encoder, tokenizer: Tokenizer, folder: Path) -> None:
    """Each whole word of the vocabulary, read as a text of its own. Labels and links are chosen with them."""
    words = sorted(word for word in tokenizer.get_vocab() if re.fullmatch("[a-z]{3,}", word))
    vectors = encoder.encode(words, remember=False).vectors[:, :_WORD_VECTOR_SIZE]
    scaled = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True) * 127).round().astype(np.int8)
    np.savez(folder / "words.npz", words=np.array(words, "S"), vectors=scaled)
