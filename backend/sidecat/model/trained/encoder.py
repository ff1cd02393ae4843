"""The product's encoder as a source of features for a user's classifier."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from msgspec import Struct

from sidecat.bundled import SHIPPED_MODEL
from sidecat.model.shipped import Network, TopicModel
from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.terms import Html, visible_text

# Well past what the encoder reads.
_MOST_CHARACTERS = 600


@cache
def shipped_model() -> TopicModel:
    return TopicModel.shipped()


def _opening(document: str) -> str:
    text = " ".join(visible_text(document).split()) if isinstance(document, Html) else document.lstrip()
    return text[:_MOST_CHARACTERS].encode(errors="replace").decode()


class Encoder(Struct, dict=True):
    """Weights learnt on one encoder's vectors mean nothing on another's, so a model carries its own copy."""

    id: str
    graph: np.ndarray
    tokenizer: str
    vector_size: int
    topic_count: int

    @classmethod
    def shipped(cls) -> "Encoder":
        model = shipped_model()
        graph = np.fromfile(SHIPPED_MODEL / "network.onnx", np.uint8)
        tokenizer = (SHIPPED_MODEL / "tokenizer.json").read_text("utf-8")
        return cls(model.encoder_id, graph, tokenizer, model.vector_size, len(model.taxonomy.paths))

    @cached_property
    def _network(self) -> Network:
        if self.id == shipped_model().encoder_id:
            return shipped_model().network
        return Network(self.graph.tobytes(), self.tokenizer, self.vector_size, self.topic_count)

    def vectors(self, documents: Sequence[str]) -> Matrix:
        return self._network.read(list(map(_opening, documents)), remember=False).vectors
