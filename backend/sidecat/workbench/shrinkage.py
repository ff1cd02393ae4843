"""Multinomial Naive Bayes with each class's estimates shrunk towards its ancestors' (lecture slide 68)."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from sidecat.topics.scorers import Array, Linear
from sidecat.topics.taxonomy import lineage
from sidecat.workbench.selection import class_sums

_MOST_ROUNDS, _SETTLED = 100, 1e-4
# The uniform estimate keeps at least this weight, so that no term is ever impossible.
_LEAST_UNIFORM = 1e-4


def mixing_weights(estimates: Array, counts: Array) -> Array:
    """By EM. `estimates` has a row for each held-out term, with its chance under each distribution to be mixed."""
    weights = np.full(estimates.shape[1], 1 / estimates.shape[1])
    for _ in range(_MOST_ROUNDS if counts.sum() else 0):
        earlier, weights = weights, weights * ((counts / (estimates @ weights)) @ estimates) / counts.sum()
        if abs(weights - earlier).max() < _SETTLED:
            break
    return weights


def _shares(counts: Array, total: Array | float) -> Array:
    return np.asarray(counts.clip(0) / np.maximum(total, 1e-6))


def shrunk_naive_bayes(features: csr_array, classes: Array, paths: Sequence[str]) -> Linear:
    """An ancestor counts only the documents outside the child on the path, so the estimates are independent."""
    sums, width = class_sums(features, classes), features.shape[1]
    under: dict[str, list[int]] = {}
    for number, path in enumerate(paths):
        for ancestor in ["", *lineage(path)]:
            under.setdefault(ancestor, []).append(number)
    totals = {path: sums[members].sum(0) for path, members in under.items() if len(members) > 1}
    weights = np.empty((width, len(paths)), np.float32)
    for number, path in enumerate(paths):
        nested = [sums[number], *(totals[step] for step in reversed(["", *lineage(path)]) if step in totals)]
        rings = [ring for ring in np.diff(nested, axis=0) if ring.sum() > 1e-6]
        estimates = np.array([*(_shares(ring, ring.sum()) for ring in [nested[0], *rings]), np.full(width, 1 / width)])
        # Each of the class's documents is held out in turn, by taking its counts away from the class's own estimate.
        own = features[classes == number].tocoo()
        held_out = estimates[:, own.col].T
        held_out[:, 0] = _shares(nested[0][own.col] - own.data, nested[0].sum() - own.sum(1)[own.row])
        mix = mixing_weights(held_out, own.data)
        if own.shape[0] == 1:  # With its one document held out, a class would learn to ignore that document.
            mix = np.full(len(mix), 1 / len(mix))
        mix[-1] = max(mix[-1], _LEAST_UNIFORM)
        weights[:, number] = np.log(mix @ estimates / mix.sum())
    return Linear(weights, np.log(np.bincount(classes) / len(classes)).astype(np.float32))
