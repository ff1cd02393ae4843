"""The trained model: for each text, a sentence vector and the chance of every topic."""

import hashlib
import os
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from sidecat.bundled import SHIPPED_MODEL
from sidecat.errors import SidecatError
from sidecat.model.language import is_foreign
from sidecat.model.taxonomy import Matrix, Taxonomy
from sidecat.model.thresholds import Thresholds, file_under

MODEL_FORMAT = 1
_MOST_REMEMBERED = 5000
_MOST_THREADS = 4
# Chosen on the measuring pages; the model card says how.
_CALIBRATION = 2.8

onnxruntime.disable_telemetry_events()  # For Windows, whose tracing ignores the variable that the package sets.


class Description(msgspec.Struct):
    """model.json"""

    format: int
    # Changes whenever the weights do, so that stored vectors are known to be out of date.
    id: str
    topics: list[str]
    vector_size: int
    thresholds: Thresholds


class Prediction(NamedTuple):
    # Unit vectors: texts that mean the same are close.
    vectors: Matrix
    # A column for each topic. A subtopic's chance is its parent's times its own within that parent.
    # What the top level leaves over is the chance of Other.
    probabilities: Matrix


class Network:
    """The encoder with its classifiers, on onnxruntime. It remembers the texts that it has read lately."""

    def __init__(self, graph: Path | bytes, tokenizer: str, vector_size: int, topic_count: int) -> None:
        options = onnxruntime.SessionOptions()
        # A thread for each text beats many threads on one batch, above all when another core is busy.
        options.intra_op_num_threads = 1
        # The fused operator is ten times slower than the two that it replaces.
        self._session = onnxruntime.InferenceSession(
            graph, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        self._tokenizer = Tokenizer.from_str(tokenizer)
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS), "encoder")
        self._remembered: OrderedDict[bytes, Matrix] = OrderedDict()
        self._vector_size, self._width = vector_size, vector_size + topic_count

    def read(self, texts: list[str], remember: bool = True) -> Prediction:
        # Keyed by digest, so that the texts themselves do not linger in memory.
        keys = [hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts]
        rows = {key: self._remembered[key] for key in keys if key in self._remembered}
        fresh = {key: text for key, text in zip(keys, texts, strict=True) if key not in rows}
        rows.update(zip(fresh, self._run(list(fresh.values())), strict=True))
        if remember:
            for key, row in rows.items():
                self._remembered[key] = row
                self._remembered.move_to_end(key)
            while len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.popitem(last=False)
        table = np.array([rows[key] for key in keys], np.float32).reshape(len(keys), self._width)
        return Prediction(table[:, : self._vector_size], table[:, self._vector_size :])

    def _run(self, texts: list[str]) -> list[Matrix]:
        return list(self._threads.map(self._run_one, texts))

    def _run_one(self, text: str) -> Matrix:
        """One text a run: nothing is padded, and int8 rounding cannot depend on a text's neighbours."""
        ids = np.array([self._tokenizer.encode(text).ids], np.int32)
        row: Matrix = np.concatenate(self._session.run(["vector", "chances"], {"ids": ids}), axis=None)
        return row


class TopicModel:
    def __init__(self, folder: Path) -> None:
        try:
            description = msgspec.json.decode((folder / "model.json").read_bytes(), type=Description)
            if description.format != MODEL_FORMAT:
                raise ValueError(f"it has format {description.format}")
            tokenizer = (folder / "tokenizer.json").read_text("utf-8")
            self.network = Network(folder / "network.onnx", tokenizer, description.vector_size, len(description.topics))
        except Exception as error:  # onnxruntime and tokenizers raise nothing more specific.
            raise SidecatError(f"Cannot load the model in {folder}: {error}. Install Sidecat again.") from error
        self.id = self.encoder_id = description.id
        self.taxonomy = Taxonomy(description.topics)
        self.thresholds, self.vector_size = description.thresholds, description.vector_size

    @classmethod
    def shipped(cls) -> "TopicModel":
        return cls(SHIPPED_MODEL)

    def read(self, texts: list[str], remember: bool = True) -> Prediction:
        return self.network.read(texts, remember)

    def understands(self, text: str) -> bool:
        return not is_foreign(text)

    def file(self, probabilities: Matrix) -> list[int]:
        """The topics for one row of probabilities, best first."""
        return file_under(probabilities, self.taxonomy, self.thresholds)

    def confidence(self, chance: float) -> float:
        """The chance that a person would accept the topic. Probabilities add up to one, yet several can fit."""
        return 1 - float((1 - chance) ** _CALIBRATION)
