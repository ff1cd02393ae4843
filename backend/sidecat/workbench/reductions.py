"""Many classes from two-class learners (thesis 2.2.3)."""

from itertools import product

import numpy as np
from scipy.sparse import csc_array, csr_array
from scipy.spatial.distance import pdist
from sklearn.base import clone
from sklearn.multiclass import OneVsOneClassifier

from sidecat.errors import SidecatError
from sidecat.model.trained.scorers import Array, Decoder, Scorer, Tournament
from sidecat.workbench.learners import Learner
from sidecat.workbench.linear import constant, side_by_side
from sidecat.workbench.progress import track

_MOST_CLASSES_FOR_EXHAUSTIVE, _CODES_TRIED = 7, 50
_MOST_CLASSES_IN_PAIRS = 100


def one_against_all(learner: Learner, features: csr_array, belongs: csc_array) -> Scorer:
    """`belongs` has a column for each class. A document may be in several, or in none."""
    parts: list[Scorer] = []
    # The thesis trains on as many negative documents as positive. Without that balance, Complement
    # Naive Bayes says no to every small class, whose few counts the smoothing drowns.
    learner = clone(learner).set_params(even=True)
    for column in track(range(belongs.shape[1]), "Training a classifier for each class"):
        is_in = belongs[:, [column]].toarray().ravel() > 0
        if is_in.all() or not is_in.any():
            parts.append(constant(features.shape[1], [0, 1 if is_in.any() else -1]))
        else:
            parts.append(learner.fit(features, is_in.astype(np.int8)).scorer_)
    return side_by_side(parts)


def round_robin(learner: Learner, features: csr_array, classes: Array) -> Scorer:
    if (count := int(classes.max()) + 1) > _MOST_CLASSES_IN_PAIRS:
        raise SidecatError(
            f"Round robin takes at most {_MOST_CLASSES_IN_PAIRS} classes at a node, and here are {count}. "
            "Use error-correcting, or a --hierarchy."
        )
    pairs = OneVsOneClassifier(learner).fit(features, classes).estimators_
    return Tournament(side_by_side([pair.scorer_ for pair in pairs]), count)


def code_words(count: int, seed: int) -> Array:
    """A row of bits for each class: the exhaustive code for a few classes, else the best of some random codes.

    scikit-learn's OutputCodeClassifier draws one code blindly, and can give two classes the same word.
    """
    if count <= _MOST_CLASSES_FOR_EXHAUSTIVE:
        return np.array([(True, *rest) for rest in product((False, True), repeat=count - 1) if not all(rest)]).T
    random = np.random.default_rng(seed)
    # Each bit splits the classes in half.
    halves = np.tile(np.arange(count)[:, None] % 2 == 0, int(np.ceil(10 * np.log2(count))))
    codes = (random.permuted(halves, axis=0) for _ in range(_CODES_TRIED))
    return max(codes, key=lambda code: float(pdist(code, "hamming").min()))


def error_correcting(learner: Learner, features: csr_array, classes: Array) -> Scorer:
    code = code_words(int(classes.max()) + 1, learner.seed)
    bits = one_against_all(learner, features, csc_array(code[classes]))
    return Decoder(bits, np.where(code, 1, -1).astype(np.float32))
