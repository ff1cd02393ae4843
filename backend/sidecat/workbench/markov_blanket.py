"""Koller and Sahami's backward elimination by approximate Markov blankets (lecture slides 46 to 48)."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from sidecat.model.trained.scorers import Array
from sidecat.workbench.progress import track

_BLANKET = 2
_MOST_DOCUMENTS = 20_000


def elimination_order(features: csr_array, classes: Array) -> Array:
    """Column numbers, in the order of their going. It takes time and memory for every pair of columns.

    A term's blanket is the remaining terms that are most correlated with it. The term that says least about the
    class, once its blanket is known, goes first; and whatever had it in its blanket gets a new one.
    """
    rows = np.sort(np.random.default_rng(0).permutation(len(classes))[:_MOST_DOCUMENTS])
    present, classes = csr_array(features[rows] != 0, dtype=np.float32), classes[rows]
    correlation, having = _correlations(present), present.T.astype(np.uint8).toarray(order="C")
    count, class_count = len(having), int(classes.max()) + 1
    n_log_n = xlogy(numbers := np.arange(len(classes) + 1), numbers)
    blankets, losses = np.zeros((count, _BLANKET), int), np.zeros(count)

    def weigh(term: int) -> None:
        state, nearness = having[term].copy(), correlation[term].copy()
        for bit in range(_BLANKET):
            blankets[term, bit] = nearest = nearness.argmax()
            if nearness[nearest] >= 0:
                state |= having[nearest] << (bit + 1)
            nearness[nearest] = -1
        cells = np.bincount((classes << (_BLANKET + 1)) + state, minlength=class_count << (_BLANKET + 1))
        # By class, the blanket's state, and the term's presence.
        table = cells.reshape(class_count, -1, 2)
        given_both = n_log_n[table].sum() - n_log_n[table.sum(0)].sum()
        losses[term] = given_both - n_log_n[table.sum(2)].sum() + n_log_n[table.sum((0, 2))].sum()

    for term in range(count):
        weigh(term)
    order = []
    for _ in track(range(count), "Looking for Markov blankets"):
        # Of equals, the later column goes.
        order.append(gone := count - 1 - int(losses[::-1].round(9).argmin()))
        losses[gone], correlation[:, gone], blankets[gone] = np.inf, -1, -1
        for term in np.flatnonzero((blankets == gone).any(1)).tolist():
            weigh(term)
    return np.array(order, int)


def _correlations(present: csr_array) -> Array:
    """Without their sign, and -1 for a term with itself."""
    shares = present.mean(0)
    spread = np.sqrt(shares * (1 - shares)).clip(1e-6)
    found = abs((present.T @ present).toarray() / present.shape[0] - np.outer(shares, shares))
    found /= np.outer(spread, spread)
    np.fill_diagonal(found, -1)
    return np.asarray(found)
