"""Fitting a representation. Counting learns nothing, so one count of a corpus serves all of its folds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer

from sidecat.errors import SidecatError
from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.encoder import Encoder
from sidecat.model.trained.representation import LEAD, WORD, faded_counts, kinds_of, side_by_side
from sidecat.model.trained.scorers import Array
from sidecat.model.trained.terms import Analysis
from sidecat.workbench.progress import track
from sidecat.workbench.recipe import Scheme

_NO_WORDS = "The documents have no words to learn from. Stop words and numbers count only with stopwords and digits"
_ENCODED_AT_A_TIME = 100


class Counts(NamedTuple):
    matrix: csr_array
    terms: list[str]
    kinds: Array


def count_terms(texts: Sequence[str], analysis: Analysis | None) -> Counts:
    if analysis is None:
        return Counts(csr_array((len(texts), 0), dtype=np.float32), [], kinds_of([]))
    documents = track(texts, "Counting terms")
    if analysis.fading:
        columns: dict[str, int] = {}
        matrix = faded_counts(documents, analysis, columns, grow=True)
        terms = sorted(columns)
        return Counts(matrix[:, [columns[term] for term in terms]].sorted_indices(), terms, kinds_of(terms))
    counter = CountVectorizer(analyzer=analysis.terms, dtype=np.float32)
    try:
        matrix = csr_array(counter.fit_transform(documents))
    except ValueError as error:
        raise SidecatError(f"{_NO_WORDS} in --representation.") from error
    terms = sorted(counter.vocabulary_)
    return Counts(matrix, terms, kinds_of(terms))


def encode(texts: Sequence[str], encoder: Encoder, doing: str, openings: Matrix | None = None) -> Matrix:
    parts = [slice(start, start + _ENCODED_AT_A_TIME) for start in range(0, len(texts), _ENCODED_AT_A_TIME)]
    tracked = track(parts, doing, len(texts), lambda part: len(texts[part]))
    return np.concatenate([encoder.vectors(texts[at], None if openings is None else openings[at]) for at in tracked])


class Vocabulary:
    """The terms of some training rows, with their idf."""

    def __init__(self, scheme: Scheme, training: csr_array, kinds: Array) -> None:
        documents = np.bincount(training.indices, minlength=training.shape[1])
        # Most n-grams and tagged terms occur once, and would only swell the model.
        self.columns = np.flatnonzero(documents >= np.where(np.isin(kinds, (WORD, LEAD)), 1, 2))
        if not len(self.columns) and not scheme.encoder:
            raise SidecatError(f"{_NO_WORDS} in --representation.")
        self.idf = np.log(training.shape[0] / documents[self.columns]).astype(np.float32)
        self.kinds, self._weighting = kinds[self.columns], scheme.weighting

    def features(self, counts: csr_array, vectors: Matrix | None) -> csr_array:
        known = counts if len(self.columns) == counts.shape[1] else counts[:, self.columns]
        return side_by_side(self._weighting.apply(known, self.idf, self.kinds), vectors)
