"""From a text to its vectors."""

import ctypes
import hashlib
import os
import platform
import threading
import time
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from sidecat.model.description import EncoderDescription, loading, read_description
from sidecat.model.taxonomy import Matrix
from sidecat.model.tokens import token_reader

# More than the largest search.
_MOST_REMEMBERED = 2500
_IDLE_SECONDS = 300
_THREADS = ThreadPoolExecutor(min(os.cpu_count() or 1, 4), "encoder")

onnxruntime.disable_telemetry_events()  # For Windows, whose tracing ignores the variable that the package sets.


class Encoding(NamedTuple):
    # Unit vectors: texts that mean the same are close. These are what is stored and compared.
    vectors: Matrix
    # The wider states that the vectors are made from, which the shipped heads read.
    features: Matrix


def _give_back_memory() -> None:
    """glibc keeps what is freed unless it is told otherwise."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


class Network:
    """A transformer on onnxruntime."""

    def __init__(self, graph: Path | bytes, tokenizer: str, outputs: list[str]) -> None:
        self._ids_of = token_reader(tokenizer)
        options = onnxruntime.SessionOptions()
        # A thread for each text beats many threads on one batch, above all when another core is busy.
        options.intra_op_num_threads = 1
        # Both hold on to memory for each length of text.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        # The fused operator is ten times slower than the two that it replaces.
        self._session = onnxruntime.InferenceSession(
            graph, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        self._outputs = outputs
        _give_back_memory()

    def run(self, texts: list[str]) -> list[Matrix]:
        """For each text, the outputs end to end."""
        return list(_THREADS.map(self._run_one, texts))

    def _run_one(self, text: str) -> Matrix:
        """One text a run: nothing is padded, and int8 rounding cannot depend on a text's neighbours."""
        ids = np.array([self._ids_of(text)], np.int32)
        row: Matrix = np.concatenate(self._session.run(self._outputs, {"ids": ids}), axis=None)
        return row


class Encoder:
    """Its network is loaded with the first text, and let go when idle. It remembers the latest texts."""

    def __init__(self, folder: Path, idle_seconds: float = _IDLE_SECONDS) -> None:
        self.folder, self._idle_seconds = folder, idle_seconds
        self.about = read_description(folder / "encoder.json", EncoderDescription)
        self._remembered: OrderedDict[bytes, Matrix] = OrderedDict()
        self._network: Network | None = None
        self._needed_until = 0.0

    @property
    def is_loaded(self) -> bool:
        return self._network is not None

    def _loaded(self) -> Network:
        self._needed_until = time.monotonic() + self._idle_seconds
        if not (network := self._network):
            with loading(self.folder):
                tokenizer = (self.folder / "tokenizer.json").read_text("utf-8")
                network = self._network = Network(self.folder / "mapped.onnx", tokenizer, ["vector", "features"])
            threading.Thread(target=self._unload_when_idle, name="unloading", daemon=True).start()
        return network

    def _unload_when_idle(self) -> None:
        while (left := self._needed_until - time.monotonic()) > 0:
            time.sleep(left)
        self._network = None
        _give_back_memory()

    def encode(self, texts: list[str], remember: bool = True) -> Encoding:
        # Keyed by digest, so that the texts themselves do not linger in memory.
        keys = [hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts]
        rows = {key: self._remembered[key] for key in keys if key in self._remembered}
        if fresh := {key: text for key, text in zip(keys, texts, strict=True) if key not in rows}:
            rows.update(zip(fresh, self._loaded().run(list(fresh.values())), strict=True))
        if remember:
            for key, row in rows.items():
                self._remembered[key] = row
                self._remembered.move_to_end(key)
            while len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.popitem(last=False)
        size = self.about.vector_size
        table = np.array([rows[key] for key in keys], np.float32).reshape(len(keys), size + self.about.feature_size)
        return Encoding(table[:, :size], table[:, size:])
