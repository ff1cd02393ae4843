"""The product's encoder as a source of features for a user's classifier."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct

from sidecat.model.encoder import Encoder as ShippedEncoder
from sidecat.model.encoder import Network
from sidecat.model.model import shipped_model
from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.terms import Html, visible_text

# Well past what the encoder reads.
_MOST_CHARACTERS = 600


def _opening(document: str) -> str:
    text = " ".join(visible_text(document).split()) if isinstance(document, Html) else document.lstrip()
    return text[:_MOST_CHARACTERS].encode(errors="replace").decode()


class Encoder(Struct, dict=True):
    """Weights learnt on one encoder's vectors mean nothing on another's, so a model carries its own copy."""

    id: str
    graph: np.ndarray
    tokenizer: str
    vector_size: int

    @classmethod
    def shipped(cls, language: str = "en") -> "Encoder":
        encoder = shipped_model().encoder_for(language) or shipped_model().encoder
        graph = np.fromfile(encoder.folder / "network.onnx", np.uint8)
        tokenizer = (encoder.folder / "tokenizer.json").read_text("utf-8")
        return cls(encoder.about.id, graph, tokenizer, encoder.about.vector_size)

    @cached_property
    def _network(self) -> Network:
        return Network(self.graph.tobytes(), self.tokenizer, ["vector"])

    @cached_property
    def _still_shipped(self) -> ShippedEncoder | None:
        """It is loaded already, and remembers the texts of a search. Encoders of one vector space share an id."""
        for encoder in shipped_model().encoders:
            if encoder.about.id == self.id and (encoder.folder / "network.onnx").read_bytes() == self.graph.tobytes():
                return encoder
        return None

    def vectors(self, documents: Sequence[str]) -> Matrix:
        texts = list(map(_opening, documents))
        if shipped := self._still_shipped:
            return shipped.encode(texts, remember=False).vectors
        return np.array(self._network.run(texts), np.float32).reshape(len(texts), self.vector_size)
