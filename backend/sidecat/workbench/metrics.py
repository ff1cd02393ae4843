"""How well predicted labels match the true ones."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from msgspec import Struct
from sklearn.metrics import precision_recall_fscore_support
from sklearn.preprocessing import MultiLabelBinarizer

from sidecat.model.taxonomy import OTHER, lineage
from sidecat.model.trained.scorers import Array
from sidecat.workbench.corpora import Labels

MEASURES = ("accuracy", "precision", "recall", "f1", "f2")
_MOST_CONFUSIONS = 10


class Confusion(Struct):
    true: str
    predicted: str
    count: int


class ClassScores(Struct):
    label: str
    precision: float
    recall: float
    f1: float
    documents: int


class Evaluation(Struct):
    documents: int
    # The share of documents whose first predicted label is one of theirs.
    accuracy: float
    micro_precision: float
    micro_recall: float
    micro_f1: float
    micro_f2: float
    macro_precision: float
    macro_recall: float
    macro_f1: float
    macro_f2: float
    # Micro-averaged over the labels together with their ancestors, so that a near miss earns part.
    hierarchical_precision: float
    hierarchical_recall: float
    hierarchical_f1: float
    hierarchical_f2: float
    # Accuracy with paths cut to one level, to two, and so on.
    accuracy_by_level: list[float]
    # The share of documents that got no label.
    other: float
    confusions: list[Confusion]
    classes: list[ClassScores]


def accuracy(truth: Sequence[Labels], predicted: Sequence[Labels]) -> float:
    return sum(bool(given) and given[0] in true for true, given in zip(truth, predicted, strict=True)) / len(truth)


class _Outcomes:
    """A column for each class that is true of a document or predicted for one."""

    def __init__(self, truth: Sequence[Labels], predicted: Sequence[Labels]) -> None:
        # Documents with the same outcome are one weighted row, which makes an experiment's many scorings quick.
        counts = Counter(zip(truth, predicted, strict=True))
        true, given = zip(*counts, strict=True)
        self.classes = sorted(set(chain(*true, *given)))
        # A spare column keeps scikit-learn from taking a single one for a two-class target.
        binarizer = MultiLabelBinarizer(classes=[*self.classes, ""], sparse_output=len(self.classes) > 100)
        self._tables, self._counts = (binarizer.fit_transform(true), binarizer.transform(given)), list(counts.values())

    def scores(self, average: str | None = None) -> Array:
        """Precision, recall, F1 and F2: a row for each class, or one for their average."""
        precision, recall, f1, _ = precision_recall_fscore_support(
            *self._tables, labels=range(len(self.classes)), average=average, sample_weight=self._counts, zero_division=0
        )
        return np.column_stack(
            [precision, recall, f1, 5 * precision * recall / np.maximum(4 * precision + recall, 1e-12)]
        )


def measures(truth: Sequence[Labels], predicted: Sequence[Labels], positive: str | None) -> list[float]:
    """MEASURES for the positive class of a two-class problem, as in the thesis; otherwise macro-averaged."""
    outcomes = _Outcomes(truth, predicted)
    rows = [outcomes.classes.index(positive)] if positive in outcomes.classes else slice(None)
    return [accuracy(truth, predicted), *outcomes.scores()[rows].mean(0).tolist()]


def evaluate(truth: Sequence[Labels], predicted: Sequence[Labels]) -> Evaluation:
    def with_ancestors(labels: Sequence[Labels]) -> list[Labels]:
        return [tuple({step for path in each for step in lineage(path)}) for each in labels]

    def at_level(labels: Sequence[Labels], level: int) -> list[Labels]:
        return [tuple("/".join(path.split("/")[:level]) for path in each) for each in labels]

    outcomes = _Outcomes(truth, predicted)
    levels = range(1, max(label.count("/") for label in outcomes.classes) + 2)
    firsts = (given[0] if given else None for given in predicted)
    confused = Counter(
        (true[0], first or OTHER) for true, first in zip(truth, firsts, strict=True) if first not in true
    )
    by_class, documents = outcomes.scores(), Counter(chain.from_iterable(truth))
    hierarchical = _Outcomes(with_ancestors(truth), with_ancestors(predicted))
    averages = {"micro": outcomes.scores("micro"), "macro": by_class, "hierarchical": hierarchical.scores("micro")}
    return Evaluation(
        documents=len(truth),
        accuracy=accuracy(truth, predicted),
        **{
            f"{average}_{measure}": score
            for average, scores in averages.items()
            for measure, score in zip(MEASURES[1:], scores.mean(0).tolist(), strict=True)
        },
        accuracy_by_level=[accuracy(at_level(truth, level), at_level(predicted, level)) for level in levels],
        other=sum(not given for given in predicted) / len(predicted),
        confusions=[Confusion(*pair, count) for pair, count in confused.most_common(_MOST_CONFUSIONS)],
        classes=[
            ClassScores(label, precision, recall, f1, documents[label])
            for label, (precision, recall, f1, _) in zip(outcomes.classes, by_class.tolist(), strict=True)
        ],
    )
