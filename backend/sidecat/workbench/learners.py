"""The learners, behind one scikit-learn estimator. Each leaves a scorer of plain arrays, fit for a model file."""

import warnings
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.naive_bayes import BernoulliNB, ComplementNB, MultinomialNB
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from sidecat.model.trained.scorers import Array, DecisionTree, Linear, Neighbours, Scorer, Unsigned, margins, unsigned
from sidecat.workbench.bayes_net import bayes_net
from sidecat.workbench.blend import blend
from sidecat.workbench.foil import foil
from sidecat.workbench.linear import constant, linear, linear_of, side_by_side
from sidecat.workbench.perceptron import voted_perceptron
from sidecat.workbench.shrinkage import shrunk_naive_bayes

_NEIGHBOURS = 15
_PERCEPTRON_PASSES = 2
# By name, the most terms that a term has as parents.
BAYES_NETS = {"bayes-net": 2, "bayes-net1": 1, "bayes-net2": 2, "bayes-net3": 3, "bayes-net4": 4}
_COUNTING = ("cnb", "mnb", "bnb", "shrinkage", "foil", *BAYES_NETS)


def as_features(matrix: Any) -> csr_array:
    """With the 32-bit indices that liblinear and the trees insist on."""
    features = csr_array(matrix, dtype=np.float32)
    features.indices, features.indptr = (
        part.astype(np.int32, copy=False) for part in (features.indices, features.indptr)
    )
    return features


class Learner(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The last `dense` columns are the encoder's vector. `shrinkage` reads the classes' names as paths.

    With `even`, `cnb` weighs the documents as if every class had as many as the largest.
    """

    def __init__(self, name: str = "svm", dense: int = 0, seed: int = 0, even: bool = False) -> None:
        self.name, self.dense, self.seed, self.even = name, dense, seed, even

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        checked, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float32)
        self.classes_, classes = np.unique(y, return_inverse=True)
        features = as_features(checked)
        with warnings.catch_warnings():
            # On raw counts the optimisers may stop short, and the figures show what that costs.
            warnings.simplefilter("ignore", ConvergenceWarning)
            # Deep in a directory, classes of one document are normal.
            warnings.filterwarnings("ignore", "The number of unique classes")
            check_classification_targets(y)
            if len(self.classes_) == 1:
                self.scorer_: Scorer = constant(features.shape[1], [0])
            elif self.name in _COUNTING and features.data.min(initial=0) < 0:
                self.scorer_ = Unsigned(self._learn(unsigned(features), classes))
            else:
                self.scorer_ = self._learn(features, classes)
        return self

    def _scores(self, X: Any) -> Array:
        check_is_fitted(self)
        return self.scorer_.scores(as_features(validate_data(self, X, accept_sparse="csr", reset=False)))

    def decision_function(self, X: Any) -> Array:
        scores = self._scores(X)
        return margins(scores) if scores.shape[1] == 2 else scores

    def predict(self, X: Any) -> Array:
        best = self._scores(X).argmax(1)
        return np.asarray(self.classes_[best])

    def _learn(self, features: csr_array, classes: Array) -> Scorer:
        if self.name in BAYES_NETS:
            return bayes_net(features, classes, BAYES_NETS[self.name])
        learners: dict[str, Callable[[csr_array, Array], Scorer]] = {
            "blend": lambda x, y: blend(x, y, self.dense, self.seed),
            "cnb": self._complement,
            "mnb": _multinomial,
            "bnb": _binary_naive_bayes,
            "shrinkage": lambda x, y: shrunk_naive_bayes(x, y, list(map(str, self.classes_))),
            "svm": lambda x, y: linear_of(LinearSVC(dual=True, random_state=self.seed).fit(x, y)),
            "maxent": lambda x, y: linear_of(LogisticRegression(C=10, max_iter=200).fit(x, y)),
            "least-squares": lambda x, y: linear_of(RidgeClassifier(solver="lsqr").fit(x, y)),
            "perceptron": self._perceptrons,
            "knn": lambda x, y: Neighbours(x, y, _NEIGHBOURS if len(y) > 20 * _NEIGHBOURS else max(len(y) // 20, 1)),
            "tree": self._tree,
            "foil": foil,
        }
        return learners[self.name](features, classes)

    def _complement(self, features: csr_array, classes: Array) -> Scorer:
        sizes = np.bincount(classes)
        weights = (sizes.max() / sizes)[classes] if self.even else None
        return linear(ComplementNB().fit(features, classes, sample_weight=weights).feature_log_prob_)

    def _perceptrons(self, features: csr_array, classes: Array) -> Scorer:
        order = np.tile(np.random.default_rng(self.seed).permutation(len(classes)), _PERCEPTRON_PASSES)
        if len(self.classes_) == 2:
            return voted_perceptron(features, classes == 1, order)
        return side_by_side([voted_perceptron(features, classes == one, order) for one in range(len(self.classes_))])

    def _tree(self, features: csr_array, classes: Array) -> Scorer:
        """Entropy and two documents a leaf, as in C4.5."""
        grown = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=self.seed)
        tree = grown.fit(features, classes).tree_
        parts = tree.feature, tree.threshold, tree.children_left, tree.children_right, tree.value[:, 0]
        return DecisionTree(*(np.array(part) for part in parts))


def _multinomial(features: csr_array, classes: Array) -> Linear:
    fitted = MultinomialNB().fit(features, classes)
    return linear(fitted.feature_log_prob_, fitted.class_log_prior_)


def _binary_naive_bayes(features: csr_array, classes: Array) -> Linear:
    fitted = BernoulliNB().fit(features, classes)
    absent = np.log1p(-np.exp(fitted.feature_log_prob_))
    return linear(fitted.feature_log_prob_ - absent, fitted.class_log_prior_ + absent.sum(1), binary=True)
