"""Reading each result in the light of its page."""

import numpy as np

from sidecat.topics.taxonomy import Matrix


def in_context(chances: Matrix, vectors: Matrix) -> Matrix:
    """Average each result's chances with those of the results that are like it.

    Unlike results have no say, so the one odd sense of an ambiguous query keeps its own topic.
    """
    say = np.clip((vectors @ vectors.T - 0.3) / 0.7, 0, 1) ** 2
    np.fill_diagonal(say, 1)
    mixed: Matrix = say @ chances / say.sum(1, keepdims=True)
    return mixed
