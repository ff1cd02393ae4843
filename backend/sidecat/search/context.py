"""Reading each result in the light of its page and its query."""

import numpy as np

from sidecat.model.shipped import Prediction
from sidecat.model.taxonomy import Matrix

# Results less alike than this have no say on each other, so the one odd sense of an ambiguous query keeps its topic.
_UNRELATED = 0.25
# However many neighbours agree, a result's own text keeps the rest.
_MOST_FROM_CONTEXT = 0.8


def in_context(results: Prediction, query: Prediction) -> Matrix:
    """Each result's probabilities, averaged with those of the results like it. The query, if any, is one of those."""
    vectors, probabilities = (
        np.vstack([results.vectors, query.vectors]),
        np.vstack([results.probabilities, query.probabilities]),
    )
    say = np.square(((results.vectors @ vectors.T - _UNRELATED) / (1 - _UNRELATED)).clip(0))
    np.fill_diagonal(say, 0)
    total = say.sum(1, keepdims=True)
    mixed: Matrix = results.probabilities + _MOST_FROM_CONTEXT * (
        say @ probabilities - total * results.probabilities
    ) / (total + 1)
    return mixed.clip(0)
