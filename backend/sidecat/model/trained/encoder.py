"""The product's encoder as a source of features for a user's classifier."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from msgspec import Struct

from sidecat.model.encoder import Encoder as ShippedEncoder
from sidecat.model.encoder import Network
from sidecat.model.model import shipped_model
from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.terms import Html, visible_text

# Well past what the encoder reads, and about what it does read.
_MOST_CHARACTERS, _PASSAGE = 600, 200
# Passages are spread over this much of a document. What follows is often quoted mail or references.
_SPREAD_OVER = 6000


def _passages(document: str, most: int) -> list[str]:
    """Its opening, then further passages at even steps."""
    text = " ".join(visible_text(document).split()) if isinstance(document, Html) else document.lstrip()
    passages, body = [text[:_MOST_CHARACTERS]], " ".join(text[:_SPREAD_OVER].split())
    for step in range(1, count := min(most, round(len(body) / _PASSAGE))):
        middle = len(body) * step // count
        start = max(body.find(" ", middle, middle + 40) + 1, middle)
        passages.append(body[start : start + 2 * _PASSAGE])
    return [passage.encode(errors="replace").decode() for passage in passages]


class Encoder(Struct, dict=True):
    """Weights learnt on one encoder's vectors mean nothing on another's, so a model carries its own copy."""

    id: str
    graph: np.ndarray
    tokenizer: str
    vector_size: int
    # The most that it reads of a document. Format 1 read only the opening.
    passages: int = 1

    @classmethod
    def shipped(cls, language: str) -> "Encoder":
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

    def vectors(self, documents: Sequence[str], openings: Matrix | None = None) -> Matrix:
        """The opening, which usually holds the title, counts as much as the other passages together.

        `openings` are the vectors of the openings alone, if the caller has them already.
        """
        parts = [_passages(document, self.passages) for document in documents]
        vectors = self._encode([passages[0] for passages in parts]) if openings is None else openings.copy()
        others = iter(self._encode([passage for passages in parts for passage in passages[1:]]))
        for vector, passages in zip(vectors, parts, strict=True):
            if len(passages) > 1:
                vector += np.mean(list(islice(others, len(passages) - 1)), axis=0)
                vector /= np.linalg.norm(vector)
        return vectors

    def _encode(self, texts: list[str]) -> Matrix:
        if shipped := self._still_shipped:
            return shipped.encode(texts, remember=False).vectors
        return np.array(self._network.run(texts), np.float32).reshape(len(texts), self.vector_size)
