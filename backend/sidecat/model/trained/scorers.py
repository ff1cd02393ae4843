"""What learning leaves behind, as plain arrays: each scorer gives a score for every class, the higher the likelier.

These shapes are what model files hold, so a change to one needs a new format in model_file.py.
"""

from functools import cached_property
from itertools import combinations

import numpy as np
from msgspec import Struct
from scipy import sparse
from scipy.sparse import csr_array
from sklearn.neighbors import KNeighborsClassifier

from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.rules import BayesNet, Rules

Array = np.ndarray
_MOST_CELLS = 1 << 24


def presence(features: csr_array) -> csr_array:
    return (features > 0).astype(np.float32)


def unsigned(features: csr_array) -> csr_array:
    """Naive Bayes takes only counts, so each feature becomes two: its positive part and its negative part."""
    return sparse.hstack([features.maximum(0), (-features).maximum(0)], format="csr")


def projected(features: csr_array, directions: Matrix | csr_array) -> csr_array:
    """The leading columns projected onto the directions; any further ones stay as they are."""
    width = directions.shape[0]
    return sparse.hstack([csr_array(features[:, :width] @ directions), features[:, width:]], format="csr")


def margins(scores: Matrix) -> Matrix:
    """How far the second of two classes leads the first."""
    return scores[:, 1] - scores[:, 0]


def two_sided(margin: Array) -> Matrix:
    return np.stack([np.zeros_like(margin), margin], axis=-1).astype(np.float32)


class Linear(Struct, tag=True):
    weights: Array
    bias: Array
    # Whether it sees only which features are present.
    binary: bool = False

    def scores(self, features: csr_array) -> Matrix:
        return np.asarray((presence(features) if self.binary else features) @ self.weights + self.bias, np.float32)


class Perceptrons(Struct, tag=True):
    """Freund and Schapire's vote. The k-th perceptron is the sum of the first k updates."""

    updates: csr_array
    signs: Array
    # How many examples each perceptron got right before it was replaced.
    survivals: Array

    def scores(self, features: csr_array) -> Matrix:
        step = max(_MOST_CELLS // max(len(self.signs), 1), 1)
        votes = [
            np.sign(((features[start : start + step] @ self.updates.T).toarray() + self.signs).cumsum(1))
            @ self.survivals
            for start in range(0, features.shape[0], step)
        ]
        return two_sided(np.concatenate(votes) / max(self.survivals.sum(), 1))


class Neighbours(Struct, tag=True, dict=True):
    """The k examples with the highest cosine vote, each as strongly as it is alike."""

    examples: csr_array
    classes: Array
    k: int

    @cached_property
    def _search(self) -> KNeighborsClassifier:
        k = min(self.k, len(self.classes))
        search = KNeighborsClassifier(k, metric="cosine", weights=lambda distance: (1 - distance).clip(0) + 1e-6)
        return search.fit(self.examples, self.classes)

    def scores(self, features: csr_array) -> Matrix:
        return np.asarray(self._search.predict_proba(features), np.float32)


class DecisionTree(Struct, tag=True):
    """A row for each fork or leaf. A leaf's `low` is negative."""

    feature: Array
    threshold: Array
    low: Array
    high: Array
    shares: Array

    def scores(self, features: csr_array) -> Matrix:
        at = np.zeros(features.shape[0], int)
        for _ in self.low:  # No path is longer, so a damaged tree cannot loop.
            rows = np.flatnonzero(self.low[at] >= 0)
            if not len(rows):
                break
            forks = at[rows]
            is_low = features[rows, self.feature[forks]] <= self.threshold[forks]
            at[rows] = np.where(is_low, self.low[forks], self.high[forks])
        return np.asarray(self.shares[at], np.float32)


class SideBySide(Struct, tag=True):
    """Two-class scorers, each giving its margin."""

    parts: "list[Scorer]"

    def scores(self, features: csr_array) -> Matrix:
        return np.column_stack([margins(part.scores(features)) for part in self.parts])


class Tournament(Struct, tag=True):
    """Round robin: a class scores its wins, and its summed margins break ties."""

    pairs: "Scorer"
    classes: int

    def scores(self, features: csr_array) -> Matrix:
        first, second = np.eye(self.classes, dtype=np.float32)[np.array(list(combinations(range(self.classes), 2))).T]
        leads = self.pairs.scores(features)
        total = leads @ (second - first)
        return np.asarray((leads > 0) @ second + (leads <= 0) @ first + total / (3 * (abs(total) + 1)), np.float32)


class Decoder(Struct, tag=True):
    """Error-correcting codes: a class scores as well as its code word of ±1 agrees with the margins."""

    bits: "Scorer"
    code_words: Array

    def scores(self, features: csr_array) -> Matrix:
        return np.asarray(self.bits.scores(features) @ self.code_words.T, np.float32)


class Selected(Struct, tag=True):
    columns: Array
    inner: "Scorer"

    def scores(self, features: csr_array) -> Matrix:
        return self.inner.scores(features[:, self.columns])


class Projected(Struct, tag=True):
    directions: Array
    inner: "Scorer"

    def scores(self, features: csr_array) -> Matrix:
        return self.inner.scores(projected(features, self.directions))


class Clustered(Struct, tag=True):
    # A row for each term, with a 1 for its cluster.
    membership: csr_array
    inner: "Scorer"

    def scores(self, features: csr_array) -> Matrix:
        return self.inner.scores(projected(features, self.membership))


class Unsigned(Struct, tag=True):
    inner: "Scorer"

    def scores(self, features: csr_array) -> Matrix:
        return self.inner.scores(unsigned(features))


Scorer = (
    Linear
    | Perceptrons
    | Neighbours
    | DecisionTree
    | SideBySide
    | Tournament
    | Decoder
    | Selected
    | Projected
    | Clustered
    | Unsigned
    | Rules
    | BayesNet
)
