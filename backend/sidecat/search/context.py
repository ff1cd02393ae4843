"""Reading each result in the light of its page and its query."""

import numpy as np

from sidecat.model.taxonomy import Matrix

# However many neighbours agree, a result's own text keeps the rest.
_MOST_FROM_CONTEXT = 0.8


def in_context(vectors: Matrix, probabilities: Matrix, unrelated: float) -> Matrix:
    """Each row, averaged with those of the texts like it. Those with a cosine under `unrelated` have no say."""
    say = np.square(((vectors @ vectors.T - unrelated) / (1 - unrelated)).clip(0))
    np.fill_diagonal(say, 0)
    total = say.sum(1, keepdims=True)
    mixed: Matrix = probabilities + _MOST_FROM_CONTEXT * (say @ probabilities - total * probabilities) / (total + 1)
    return mixed.clip(0)
