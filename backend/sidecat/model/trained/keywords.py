"""Telling what belongs to a model that has kept no vectors of its documents, from the keywords of its topics."""

from collections.abc import Sequence

import numpy as np

from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.model.model import shipped_model
from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.classifier import Classifier
from sidecat.model.trained.representation import WORD

_COMMONEST_WORDS, _WORDS_IN_A_LIST, _LISTS_FOR_A_TOPIC, _MOST_LISTS = 3000, 12, 3, 150
# The least cosine with a list of keywords. Fewer than one in a hundred results on other subjects reach it.
_SURE_FROM = 0.42


def _vectors(items: Sequence[Item]) -> Matrix:
    model = shipped_model()
    prediction = finish(model.predict(items, facets=(), remember=False))
    return prediction.vectors * model.comparable(prediction)[:, None]


class Keywords:
    def __init__(self, classifier: Classifier) -> None:
        known, taxonomy = classifier.representation, classifier.tree.taxonomy
        columns = np.flatnonzero(known.kinds == WORD)
        columns = columns[np.argsort(known.idf[columns], kind="stable")[:_COMMONEST_WORDS]]
        words, idf = np.array([known.terms[column] for column in columns]), known.idf[columns]
        # A keyword is common, and points to its topic by itself.
        weights = classifier.probabilities(words.tolist()) * (idf.max(initial=0) + 1 - idf)[:, None]
        outermost = sorted(range(len(taxonomy.paths)), key=lambda topic: len(taxonomy.ancestors(topic)))
        topics = taxonomy.leaves if len(taxonomy.leaves) <= _MOST_LISTS else outermost[:_MOST_LISTS]
        ranked = words[np.argsort(-weights[:, topics], axis=0).T]
        starts = range(0, min(len(words), _LISTS_FOR_A_TOPIC * _WORDS_IN_A_LIST), _WORDS_IN_A_LIST)
        lists = [" ".join(own[start : start + _WORDS_IN_A_LIST]) for start in starts for own in ranked]
        self._vectors = _vectors(list(map(Item, lists[:_MOST_LISTS])))

    def are_near(self, items: Sequence[Item]) -> np.ndarray:
        near: np.ndarray = (_vectors(items) @ self._vectors.T).max(1, initial=0) >= _SURE_FROM
        return near
