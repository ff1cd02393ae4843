"""The workbench as a scikit-learn estimator."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from sidecat.errors import SidecatError
from sidecat.model.taxonomy import OTHER, Matrix, as_written
from sidecat.model.trained import model_file
from sidecat.model.trained.classifier import Classifier
from sidecat.workbench.choosing import cut
from sidecat.workbench.corpora import Labels, Layout
from sidecat.workbench.corpora.labels import LabelReader, are_multi_hot, hot_positions
from sidecat.workbench.metrics import Evaluation, evaluate
from sidecat.workbench.recipe import recipe_from
from sidecat.workbench.training import Training

Label = str | int


def _texts(X: Iterable[str]) -> list[str]:
    texts = list(X)
    if isinstance(X, str) or not all(isinstance(text, str) for text in texts):
        raise SidecatError("X must be a list of strings, one for each document.")
    return texts


class TextClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Its parameters are the options of `sidecat train`. `y` has a label, or a list of labels, for each text."""

    classifier_: Classifier
    classes_: NDArray[Any]

    def __init__(
        self,
        recipe: str | None = None,
        *,
        representation: str | None = None,
        selection: str | None = None,
        features: int | None = None,
        learner: str | None = None,
        reduction: str | None = None,
        hierarchy: str | None = None,
        stop_below: float = 0.0,
        other: bool = False,
        never_other: bool = False,
        neighbours: bool = False,
        depth: int | None = None,
        seed: int = 0,
    ) -> None:
        self.recipe, self.representation, self.selection, self.features = recipe, representation, selection, features
        self.learner, self.reduction, self.hierarchy, self.stop_below = learner, reduction, hierarchy, stop_below
        self.other, self.never_other, self.depth, self.seed = other, never_other, depth, seed
        self.neighbours = neighbours

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array, tags.classifier_tags.multi_label = True, False, True
        return tags

    def fit(self, X: Iterable[str], y: Iterable[Label | Sequence[Label]]) -> Self:
        texts, given = _texts(X), list(y)
        labels = _paths(given, [])
        if len(texts) != len(labels) or not all(labels):
            raise SidecatError(f"Each of the {len(texts)} texts needs a label, and {sum(map(bool, labels))} have one.")
        parts = self.get_params()
        name, depth, never_other = parts.pop("recipe"), parts.pop("depth"), parts.pop("never_other")
        chosen = recipe_from(name, parts)
        # An array of numbers has no place for Other.
        is_numeric = all(isinstance(y, int | np.integer) for y in given) and not (self.stop_below or chosen.other)
        self._adopt(Training(texts, labels, chosen, depth, never_other or is_numeric).classifier())
        if is_numeric:
            self.classes_ = np.sort(self.classes_.astype(int))
        return self

    def _adopt(self, classifier: Classifier) -> None:
        self.classifier_, tree = classifier, classifier.tree
        forks = {
            branch.topic for branch in tree.branches if branch.topic not in branch.outcomes and not branch.may_stop
        }
        ends = {topic for branch in tree.branches for topic in branch.outcomes} - forks
        self.classes_ = np.array(sorted(as_written(tree.topics[topic]) for topic in ends))

    def predict_labels(self, X: Iterable[str]) -> list[Labels]:
        """All of each text's labels, best first. None means Other."""
        check_is_fitted(self)
        return [tuple(map(as_written, labels)) for labels in self.classifier_.labels(_texts(X))]

    def predict(self, X: Iterable[str]) -> NDArray[Any]:
        """Each text's first label, or "Other"."""
        first = np.array([labels[0] if labels else OTHER for labels in self.predict_labels(X)], str)
        return first.astype(int) if self.classes_.dtype.kind == "i" else first

    def predict_proba(self, X: Iterable[str]) -> Matrix:
        """A column for each of `classes_`. A row sums to 1 unless a text may have several labels."""
        check_is_fitted(self)
        tree, probabilities = self.classifier_.tree, self.classifier_.probabilities(_texts(X))
        own = probabilities.copy()
        for parent, children in tree.taxonomy.children.items():
            if parent >= 0 and not tree.multi_label:
                own[:, parent] -= probabilities[:, children].sum(1)
        column = {as_written(topic): number for number, topic in enumerate(tree.topics)}
        return own[:, [column[str(label)] for label in self.classes_]].clip(0, 1)

    def evaluate(self, X: Iterable[str], y: Iterable[Label | Sequence[Label]]) -> Evaluation:
        predicted = self.predict_labels(X)
        return evaluate(cut(_paths(y, self.classifier_.tree.topics), self.classifier_.depth), predicted)

    def score(self, X: Iterable[str], y: Iterable[Label | Sequence[Label]]) -> float:
        return self.evaluate(X, y).accuracy

    def save(self, path: Path | str) -> None:
        check_is_fitted(self)
        model_file.save(self.classifier_, Path(path))

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """It predicts as the saved one did. `classifier_.recipe` says how that was made."""
        loaded = cls()
        loaded._adopt(model_file.load(Path(path)))
        return loaded


def _paths(y: Iterable[Label | Sequence[Label]], known: list[str]) -> list[Labels]:
    reader = LabelReader(Layout(), known)
    lists = [[each] if np.isscalar(each) else list(each) for each in y]  # type: ignore[arg-type]
    return [reader.read(each) or () for each in (map(hot_positions, lists) if are_multi_hot(lists) else lists)]
