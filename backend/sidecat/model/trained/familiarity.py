"""How like its training documents a text is. A classifier's probabilities cannot tell: they only compare classes."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from sidecat.model.taxonomy import Matrix

# A few words are never as near to a document as another document is, so their cosine is raised by up to this share.
_FOR_BREVITY, _FULL_LENGTH = 0.25, 120


def brevity_factor(documents: Sequence[str]) -> Matrix:
    lengths = np.fromiter(map(len, documents), np.float32, len(documents))
    factor: Matrix = 1 + _FOR_BREVITY * (1 - lengths / _FULL_LENGTH).clip(0)
    return factor


class Familiarity(Struct):
    # The encoder's vectors of some training documents.
    examples: np.ndarray
    # Below this likeness a text is Other; from that one on, it surely belongs to the model.
    unlike_below: float
    sure_from: float

    def likeness(self, documents: Sequence[str], vectors: Matrix) -> Matrix:
        """The cosine with the nearest example."""
        nearest: Matrix = (vectors @ self.examples.T.astype(np.float32)).max(1)
        return nearest * brevity_factor(documents)
