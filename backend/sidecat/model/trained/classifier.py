"""A trained classifier: all that a model file holds, and all that labelling a document takes."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.branches import Tree
from sidecat.model.trained.familiarity import Familiarity
from sidecat.model.trained.neighbours import Graph, Neighbourhood
from sidecat.model.trained.representation import Representation
from sidecat.model.trained.terms import visible_text

_MOST_DOCUMENTS, _MOST_CHARACTERS = 2000, 4 << 20
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def batches(documents: Iterable[str]) -> Iterator[list[str]]:
    """Pieces small enough that memory does not grow with the stream."""
    remaining = iter(documents)
    while True:
        batch, size = [], 0
        for document in islice(remaining, _MOST_DOCUMENTS):
            batch.append(document)
            if (size := size + len(document)) > _MOST_CHARACTERS:
                break
        if not batch:
            return
        yield batch


def digests_of(documents: Sequence[str]) -> np.ndarray:
    """A number for each, which is the same for texts that differ only in case and spacing."""
    plain = (" ".join(document.lower().split()).encode(errors="replace") for document in documents)
    return np.frombuffer(b"".join(hashlib.blake2b(text, digest_size=8).digest() for text in plain), "<u8")


class Verdict(NamedTuple):
    """With a row for each document."""

    probabilities: Matrix
    # Whether it is unlike all that was learned, and whether it surely belongs to the model's subject.
    is_other: np.ndarray
    is_sure: np.ndarray


class Classifier(Struct):
    representation: Representation
    tree: Tree
    # The options of `sidecat train` that say how it was made.
    recipe: str
    documents: int
    # Whether the training texts were in English, so that other languages are beyond it.
    is_english: bool
    # How deep the labels were cut, if they were.
    depth: int | None
    # Format 1 has none of the following.
    # Whether a text that is blank, or unlike all that was learned, gets no label.
    says_other: bool = False
    # Only where the encoder is used. Without it, a text is unlike the others if it has no known term.
    familiarity: Familiarity | None = None
    # Of the training documents, to recognise them in a test.
    digests: np.ndarray | None = None
    neighbourhood: Neighbourhood | None = None

    def batches(self, documents: Iterable[str]) -> Iterator[list[str]]:
        """Pages that may link to each other have to be seen all at once."""
        return filter(None, [list(documents)]) if self.neighbourhood else batches(documents)

    def features(self, batch: Sequence[str]) -> csr_array:
        own = self.representation.features(batch)
        return self.neighbourhood.settled(Graph.of(batch), own, self.tree) if self.neighbourhood else own

    def probabilities(self, documents: Sequence[str]) -> Matrix:
        """A column for each of the tree's topics, supposing that each document belongs to the model's subject."""
        parts = [self.tree.probabilities(self.features(batch)) for batch in self.batches(documents)]
        return np.concatenate(parts) if parts else np.zeros((0, len(self.tree.topics)), np.float32)

    def labels(self, documents: Iterable[str]) -> Iterator[tuple[str, ...]]:
        """Best first. An empty tuple means Other."""
        for batch in self.batches(documents):
            yield from self.labels_of(batch, self.features(batch))

    def labels_of(self, documents: Sequence[str], features: csr_array) -> list[tuple[str, ...]]:
        is_other, _ = self._standing(documents, features)
        return [() if other else labels for labels, other in zip(self.tree.labels(features), is_other, strict=True)]

    def judge(self, batch: Sequence[str]) -> Verdict:
        features = self.features(batch)
        return Verdict(self.tree.probabilities(features), *self._standing(batch, features))

    def _standing(self, documents: Sequence[str], features: csr_array) -> tuple[np.ndarray, np.ndarray]:
        if not self.familiarity:
            return self.says_other & (np.diff(features.indptr) == 0), np.zeros(len(documents), bool)
        vectors = features[:, -self.familiarity.examples.shape[1] :].toarray()
        likeness = self.familiarity.likeness(documents, vectors)
        likeness[[not _LETTER_OR_DIGIT.search(visible_text(document)) for document in documents]] = -np.inf
        return self.says_other & (likeness < self.familiarity.unlike_below), likeness >= self.familiarity.sure_from

    def has_seen(self, documents: Sequence[str]) -> np.ndarray:
        return np.isin(digests_of(documents), () if self.digests is None else self.digests)

    def check(self) -> None:
        """Raises if the parts do not fit together, so that a damaged file fails when it is opened."""
        if self.tree.taxonomy.paths != self.tree.topics:
            raise ValueError("its topics are out of order")
        features = self.features(sample := [" ".join(self.representation.terms[-3:])])
        for branch in self.tree.branches:
            if branch.probabilities(features, self.tree.multi_label).shape != (1, len(branch.outcomes)):
                raise ValueError("a classifier does not match its topics")
        self.labels_of(sample, features)
