"""A trained classifier: all that a model file holds, and all that labelling a document takes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from msgspec import Struct

from sidecat.model.taxonomy import Matrix
from sidecat.model.trained.branches import Tree
from sidecat.model.trained.representation import Representation

_MOST_DOCUMENTS, _MOST_CHARACTERS = 2000, 4 << 20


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

    def probabilities(self, documents: Sequence[str]) -> Matrix:
        """A row for each document, and a column for each of the tree's topics."""
        parts = [self.tree.probabilities(self.representation.features(batch)) for batch in batches(documents)]
        return np.concatenate(parts) if parts else np.zeros((0, len(self.tree.topics)), np.float32)

    def labels(self, documents: Iterable[str]) -> Iterator[tuple[str, ...]]:
        """Best first. An empty tuple means Other."""
        for batch in batches(documents):
            yield from self.tree.labels(self.representation.features(batch))

    def check(self) -> None:
        """Raises if the parts do not fit together, so that a damaged file fails when it is opened."""
        if self.tree.taxonomy.paths != self.tree.topics:
            raise ValueError("its topics are out of order")
        features = self.representation.features([" ".join(self.representation.terms[-3:])])
        for branch in self.tree.branches:
            if branch.probabilities(features, self.tree.multi_label).shape != (1, len(branch.outcomes)):
                raise ValueError("a classifier does not match its topics")
        self.tree.labels(features)
