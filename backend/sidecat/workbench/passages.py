"""Whether the encoder reads past a document's opening: that takes four times as long, and a title may say all."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.encoder import Encoder
from sidecat.workbench.choosing import main_language
from sidecat.workbench.corpora import Labels
from sidecat.workbench.features import encode

_PASSAGES = 4
# Few documents are read in passages without a trial, which would take as long as it could save. Many never are.
_FEWEST_FOR_A_TRIAL, _MOST_READ_IN_PASSAGES = 1000, 15_000
_TRIED, _NEIGHBOURS, _LEAST_GAIN = 400, 5, 0.05


def _agreement(vectors: Matrix, labels: Sequence[Labels]) -> float:
    """The share of the documents' nearest neighbours that have a label in common with them."""
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, -1)
    nearest = zip(map(set, labels), np.argsort(-cosines)[:, :_NEIGHBOURS].tolist(), strict=True)
    return float(np.mean([not own.isdisjoint(labels[row]) for own, rows in nearest for row in rows]))


def encoded(texts: Sequence[str], labels: Sequence[Labels]) -> tuple[Encoder, Matrix]:
    """An encoder and its vectors. It reads in passages where, on a sample, that brings a class's documents together."""
    opening = Encoder.shipped(main_language(texts))
    whole, is_few = replace(opening, passages=_PASSAGES), len(texts) < _FEWEST_FOR_A_TRIAL
    first = whole if is_few else opening
    vectors = encode(texts, first, "Encoding documents")
    if is_few or len(texts) > _MOST_READ_IN_PASSAGES:
        return first, vectors
    rows = np.random.default_rng(0).choice(len(texts), _TRIED, replace=False).tolist()
    sample, known = [texts[row] for row in rows], [labels[row] for row in rows]
    tried = encode(sample, whole, "Trying further passages", vectors[rows])
    if _agreement(tried, known) - _agreement(vectors[rows], known) < _LEAST_GAIN:
        return opening, vectors
    return whole, encode(texts, whole, "Encoding further passages", vectors)
