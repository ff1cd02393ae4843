"""Distributional clustering of terms (thesis 2.1.5), by Dhillon, Mallela and Kumar's divisive algorithm."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.cluster import kmeans_plusplus

from sidecat.model.trained.scorers import Array
from sidecat.workbench.selection import class_sums

_MOST_ROUNDS = 15
# A rare term's distribution is drawn towards that of all terms, with the weight of this many documents.
_PRIOR_DOCUMENTS = 1
_MOST_CLUSTERED = 50_000
# Rarer terms would give each training document's class away, and say little about new ones.
_FEWEST_DOCUMENTS = 3


def term_clusters(features: csr_array, classes: Array, count: int, seed: int) -> csr_array:
    """A row for each term, with a 1 for its cluster. Terms that are spread alike over the classes go together.

    It is k-means under Kullback-Leibler divergence, so each round loses less of what the terms say about the class.
    """
    sums = class_sums(features != 0, classes).T
    documents = sums.sum(1)
    common = min((documents >= _FEWEST_DOCUMENTS).sum(), _MOST_CLUSTERED)
    terms = np.sort(np.argsort(-documents, kind="stable")[: max(common, count)])
    smoothed = sums[terms] + _PRIOR_DOCUMENTS * np.bincount(classes) / len(classes)
    weights = smoothed.sum(1)
    shares = (smoothed / weights[:, None]).astype(np.float32)
    # Between square roots, distance is Hellinger's, which is close to that divergence.
    _, first = kmeans_plusplus(np.sqrt(shares), min(count, len(terms)), sample_weight=weights, random_state=seed)
    centres, cluster_of = shares[first], np.zeros(0, int)
    for _ in range(_MOST_ROUNDS):
        nearest = np.unique((shares @ np.log(centres).T).argmax(1), return_inverse=True)[1]
        if np.array_equal(nearest, cluster_of):
            break
        cluster_of = nearest
        totals = csr_array((weights, (cluster_of, np.arange(len(terms))))) @ shares
        centres = (totals / totals.sum(1, keepdims=True)).astype(np.float32)
    return csr_array((np.ones(len(terms), np.float32), (terms, cluster_of)), shape=(len(sums), len(centres)))
