"""The scorers of FOIL's rules and of the Bayesian network. Both see only whether a feature is present."""

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from sidecat.model.taxonomy import Matrix


class Rules(Struct, tag=True):
    """A decision list: the first rule whose conditions all hold decides. The last has none."""

    # A row for each rule: 1 for a feature that must be present, and -1 for one that must be absent.
    conditions: csr_array
    # How many training documents of each class a rule holds for. For the last: those that no other holds for.
    covered: np.ndarray

    def holding(self, features: csr_array) -> np.ndarray:
        """A row for each document, and a column for each rule."""
        met = ((features > 0).astype(np.float32) @ self.conditions.T).toarray()
        return np.asarray(met == (self.conditions > 0).sum(1))

    def fired(self, features: csr_array) -> np.ndarray:
        return np.asarray(self.holding(features).argmax(1))

    def scores(self, features: csr_array) -> Matrix:
        counts = self.covered + 1 / self.covered.shape[1]
        return np.asarray(np.log(counts / counts.sum(1, keepdims=True))[self.fired(features)], np.float32)


def states_of(present: np.ndarray, parents: np.ndarray) -> csr_array:
    """For each term, a 1 in the column for its state: its presence is the lowest bit, and its parents' the others."""
    count, terms = present.shape
    padded = np.c_[present, np.zeros(count, bool)].view(np.uint8)  # A missing parent, -1, is never present.
    states = padded[:, :terms].copy()
    for bit, parent in enumerate(parents.T, start=1):
        states |= padded[:, parent] << bit
    each = 2 << parents.shape[1]
    columns = states + np.arange(terms, dtype=np.int32) * each
    parts = np.ones(columns.size, np.float32), columns.ravel(), np.arange(count + 1) * terms
    return csr_array(parts, shape=(count, terms * each))


class BayesNet(Struct, tag=True):
    """Binary Naive Bayes, but for some terms that depend on others."""

    # As in binary Naive Bayes; zero for the dependent terms.
    weights: np.ndarray
    bias: np.ndarray
    # The columns of the dependent terms, and each one's parents among those.
    dependent: np.ndarray
    parents: np.ndarray
    # A row for each column of `states_of`: the log probability, in each class, of the term given its parents.
    tables: np.ndarray

    def scores(self, features: csr_array) -> Matrix:
        present = features > 0
        given_parents = states_of(present[:, self.dependent].toarray(), self.parents) @ self.tables
        return np.asarray(present @ self.weights + self.bias + given_parents, np.float32)
