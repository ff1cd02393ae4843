"""Ranking features by how well they tell classes apart (thesis 2.1.5; lecture slides 31 to 40).

scikit-learn's `chi2` weighs only the documents that have a term, and its `mutual_info_classif` loops over the terms
in Python, so these work on the whole presence-by-class table at once.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import entr
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.utils.sparsefuncs import min_max_axis

from sidecat.model.trained.scorers import Array
from sidecat.workbench.markov_blanket import elimination_order

# `classes` numbers each row's class from 0, with no gaps.
Measure = Callable[[csr_array, Array], Array]
_RELIEF_NEIGHBOURS, _RELIEF_SAMPLE, _RELIEF_POOL = 10, 500, 20_000
_BLANKET_SHORTLIST = 3000


def class_sums(features: csr_array, classes: Array) -> Array:
    """A row for each class."""
    membership = csr_array((np.ones(len(classes)), (classes, np.arange(len(classes)))))
    return np.asarray((membership @ features).toarray())


class _Table(NamedTuple):
    """Shares of all documents, with a row for each class and a column for each term."""

    having: Array
    lacking: Array
    prior: Array
    term: Array


def _table(features: csr_array, classes: Array) -> _Table:
    counts, sizes = class_sums(features != 0, classes), np.bincount(classes)[:, None]
    total = len(classes)
    return _Table(counts / total, (sizes - counts) / total, sizes / total, counts.sum(0) / total)


def _ratio(above: Array, below: Array) -> Array:
    return np.asarray(np.divide(above, below, out=np.zeros(np.shape(above)), where=below > 1e-12))


def _entropies(features: csr_array, classes: Array) -> tuple[Array, Array, float]:
    """In bits: the information gain, each term's own entropy, and that of the classes."""
    table = _table(features, classes)
    of_term, of_class = entr(table.term) + entr(1 - table.term), entr(table.prior).sum()
    gain = (of_term + of_class - (entr(table.having) + entr(table.lacking)).sum(0)).clip(0)
    return gain / np.log(2), of_term / np.log(2), of_class / np.log(2)


def frequency(features: csr_array, classes: Array) -> Array:
    """The number of documents that have the term."""
    return np.asarray((features != 0).sum(0), float)


def chi_square(features: csr_array, classes: Array) -> Array:
    table = _table(features, classes)
    deviation = ((table.having - table.prior * table.term) ** 2 / table.prior).sum(0)
    return _ratio(len(classes) * deviation, table.term * (1 - table.term))


def information_gain(features: csr_array, classes: Array) -> Array:
    return _entropies(features, classes)[0]


def gain_ratio(features: csr_array, classes: Array) -> Array:
    gain, of_term, _ = _entropies(features, classes)
    return _ratio(gain, of_term)


def symmetrical_uncertainty(features: csr_array, classes: Array) -> Array:
    gain, of_term, of_class = _entropies(features, classes)
    return _ratio(2 * gain, of_term + of_class)


def fisher_index(features: csr_array, classes: Array) -> Array:
    """The squared distances between the classes' means, over the sum of their variances."""
    sizes, exact = np.bincount(classes)[:, None], features.astype(float)
    means = class_sums(exact, classes) / sizes
    spread = (class_sums(exact.power(2), classes) / sizes - means**2).sum(0)
    return np.asarray(len(sizes) ** 2 * means.var(0) / spread.clip(1e-12))


def relief_f(features: csr_array, classes: Array) -> Array:
    """Kononenko's ReliefF. Neighbours are found by cosine: the thesis blames its failure on Euclidean distance."""
    priors = np.bincount(classes) / len(classes)
    pool = np.sort(np.random.default_rng(0).permutation(len(classes))[:_RELIEF_POOL])
    features, classes = features[pool], classes[pool]
    sample = np.random.default_rng(1).permutation(len(pool))[:_RELIEF_SAMPLE]
    likeness = cosine_similarity(features[sample], features)
    likeness[np.arange(len(sample)), sample] = -np.inf
    merit = np.zeros(features.shape[1])
    for other in np.unique(classes):
        members = np.flatnonzero(classes == other)
        nearest = members[np.argsort(-likeness[:, members], axis=1, kind="stable")[:, :_RELIEF_NEIGHBOURS]]
        is_neighbour = nearest != sample[:, None]
        say = np.where(
            classes[sample] == other, -1, _ratio(priors[other].repeat(len(sample)), 1 - priors[classes[sample]])
        )
        weights = is_neighbour * _ratio(say, is_neighbour.sum(1))[:, None]
        merit += weights.ravel() @ abs(features[sample.repeat(nearest.shape[1])] - features[nearest.ravel()])
    least, most = min_max_axis(features, axis=0)
    return _ratio(merit / len(sample), most - least)


def markov_blanket(features: csr_array, classes: Array) -> Array:
    """How long a term of the shortlist outlasts the others. The rest follow, by information gain."""
    order = ranked("ig", features, classes)
    shortlist = order[:_BLANKET_SHORTLIST].copy()
    order[: len(shortlist)] = shortlist[elimination_order(features[:, shortlist], classes)[::-1]]
    return -np.argsort(order).astype(float)


MEASURES: dict[str, Measure] = {
    "frequency": frequency,
    "chi": chi_square,
    "ig": information_gain,
    "gr": gain_ratio,
    "su": symmetrical_uncertainty,
    "relieff": relief_f,
    "fisher": fisher_index,
    "markov-blanket": markov_blanket,
}


def ranked(measure: str, features: csr_array, classes: Array) -> Array:
    """Column numbers, best first. Ties, of which gain ratio has thousands, go to the commoner term."""
    return np.lexsort((-frequency(features, classes), -MEASURES[measure](features, classes).round(12)))
