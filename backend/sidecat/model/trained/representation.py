"""From documents to rows of numbers: term weights, followed by the encoder's vector where it is used."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import numpy as np
from msgspec import Struct
from scipy import sparse
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.encoder import Encoder
from sidecat.model.trained.terms import Analysis

Frequency = Literal["binary", "tf", "logtf"]
WORD, PHRASE, CHARACTERS, LEAD, TAGGED = range(5)
# Each kind of term is normalised by itself, to this length, so that the numerous kinds do not drown the words.
_LENGTH_OF_KIND = np.array([1, 0.6, 0.8, 0.6, 1], np.float32)


def kinds_of(terms: Sequence[str]) -> np.ndarray:
    def kind(term: str) -> int:
        if term[0] in "#^":
            return CHARACTERS if term[0] == "#" else LEAD
        return TAGGED if ":" in term else PHRASE if " " in term else WORD

    return np.fromiter(map(kind, terms), np.int8, len(terms))


class Weighting(Struct, frozen=True):
    """As the thesis has them: logtf is log(1 + tf), and idf is log(documents / documents with the term)."""

    frequency: Frequency = "tf"
    idf: bool = False
    normalise: bool = False

    def apply(self, counts: csr_array, idf: np.ndarray, kinds: np.ndarray) -> csr_array:
        values = counts.data.astype(np.float32)
        if self.frequency != "tf":
            values = np.log1p(values) if self.frequency == "logtf" else np.ones_like(values)
        if self.idf:
            values *= idf[counts.indices]
        weights = csr_array((values, counts.indices, counts.indptr), counts.shape)
        if self.normalise and values.size and not kinds.any():
            normalize(weights, copy=False)
        elif self.normalise and values.size:
            kind = kinds[counts.indices]
            part = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr)) * len(_LENGTH_OF_KIND) + kind
            lengths = np.sqrt(np.bincount(part, values**2)).astype(np.float32).clip(1e-12)
            weights.data *= _LENGTH_OF_KIND[kind] / lengths[part]
        return weights


def side_by_side(weights: csr_array, vectors: Matrix | None) -> csr_array:
    return weights if vectors is None else sparse.hstack([weights, csr_array(vectors)], format="csr")


class Representation(Struct, dict=True):
    analysis: Analysis
    weighting: Weighting
    terms: list[str]
    idf: np.ndarray
    kinds: np.ndarray
    encoder: Encoder | None

    @cached_property
    def _counter(self) -> CountVectorizer:
        return CountVectorizer(analyzer=self.analysis.terms, vocabulary=self.terms, dtype=np.float32)

    def features(self, documents: Sequence[str]) -> csr_array:
        counts = self._counter.transform(documents) if self.terms else csr_array((len(documents), 0))
        weights = self.weighting.apply(counts, self.idf, self.kinds)
        return side_by_side(weights, self.encoder.vectors(documents) if self.encoder else None)
