"""Multinomial Naive Bayes with each class's estimates shrunk towards its ancestors' (lecture slide 68)."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from sidecat.model.taxonomy import lineage
from sidecat.model.trained.scorers import Array, Linear
from sidecat.workbench.selection import class_sums

_MOST_ROUNDS, _SETTLED = 100, 1e-4
# A few documents give erratic weights, and the class that happens to get the flattest then draws in every text.
# So each class starts from the weights that suit all classes, as if it had seen this many documents with them.
_PRIOR_DOCUMENTS = 30
# Every estimate keeps a little weight, so that no term is ever impossible.
_LEAST = 1e-4


def mixing_weights(estimates: Array, counts: Array, prior: Array | float = _LEAST) -> Array:
    """By EM. `estimates` has a row for each held-out term, with its chance under each distribution to be mixed."""
    weights = np.full(estimates.shape[1], 1 / estimates.shape[1])
    for _ in range(_MOST_ROUNDS):
        explained = weights * ((counts / (estimates @ weights)) @ estimates) + prior
        earlier, weights = weights, explained / explained.sum()
        if abs(weights - earlier).max() < _SETTLED:
            break
    return weights


def _distributions(sums: Array, paths: Sequence[str]) -> Iterator[Array]:
    """For each class: its own, one for each ancestor, and the uniform one.

    An ancestor counts only the documents outside the child on the path, so the estimates are independent.
    """
    under: dict[str, list[int]] = {}
    for number, path in enumerate(paths):
        for ancestor in ["", *lineage(path)]:
            under.setdefault(ancestor, []).append(number)
    totals = {path: sums[members].sum(0) for path, members in under.items() if len(members) > 1}
    for own, path in zip(sums, paths, strict=True):
        nested = [own, *(totals[step] for step in reversed(["", *lineage(path)]) if step in totals)]
        rings = [ring.clip(0) for ring in np.diff(nested, axis=0) if ring.sum() > 1e-6]
        counts = np.array([own, *rings, np.ones(len(own))])
        yield counts / counts.sum(1, keepdims=True).clip(1e-6)


def shrunk_naive_bayes(features: csr_array, classes: Array, paths: Sequence[str]) -> Linear:
    sums, sizes = class_sums(features, classes), np.bincount(classes)
    # A term that no other document has would not be in the vocabulary of a new one, so it has no say.
    is_shared = np.bincount(features.indices, minlength=features.shape[1]) > 1
    held_out = []
    for number, distributions in enumerate(_distributions(sums, paths)):
        # Each of the class's documents is held out in turn, by taking its counts away from the class's own estimate.
        own = features[classes == number].tocoo()
        estimates = distributions[:, own.col].T
        rest = sums[number].sum() - own.sum(1)[own.row]
        estimates[:, 0] = (sums[number, own.col] - own.data).clip(0) / rest.clip(1e-6)
        held_out.append((estimates, own.data * is_shared[own.col] * (sizes[number] > 1)))

    common = {}
    for length in {estimates.shape[1] for estimates, _ in held_out}:
        alike = [each for each in held_out if each[0].shape[1] == length]
        common[length] = mixing_weights(*(np.concatenate(parts) for parts in zip(*alike, strict=True)))
    prior_terms = _PRIOR_DOCUMENTS * sum(counts.sum() for _, counts in held_out) / len(classes)
    weights = np.empty((features.shape[1], len(paths)), np.float32)
    for number, distributions in enumerate(_distributions(sums, paths)):
        mix = mixing_weights(*held_out[number], prior_terms * common[len(distributions)] + _LEAST)
        weights[:, number] = np.log(mix @ distributions)
    return Linear(weights, np.log(sizes / len(classes)).astype(np.float32))
