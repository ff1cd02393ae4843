"""From labelled documents to a classifier."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from sidecat.errors import SidecatError
from sidecat.model.trained.classifier import Classifier, digests_of
from sidecat.model.trained.representation import Representation
from sidecat.model.trained.scorers import Array
from sidecat.model.trained.terms import Analysis
from sidecat.workbench.choosing import completed, cut, main_language, usual_depth
from sidecat.workbench.corpora import Labels
from sidecat.workbench.features import Vocabulary, count_terms
from sidecat.workbench.neighbours import grow_linked, links_among
from sidecat.workbench.novelty import familiarity_of
from sidecat.workbench.passages import encoded
from sidecat.workbench.recipe import Recipe, parse_representation
from sidecat.workbench.trees import Grower


class Training:
    """Documents are counted and encoded once, for the classifier and for every fold of an estimate."""

    def __init__(
        self,
        texts: Sequence[str],
        labels: Sequence[Labels],
        recipe: Recipe,
        depth: int | None = None,
        never_other: bool = False,
    ) -> None:
        self._depth, self._never_other = depth or usual_depth(labels), never_other
        self.texts, self.labels = texts, cut(labels, self._depth) if self._depth else labels
        if len(classes := {label for each in set(self.labels) for label in each}) < 2:
            raise SidecatError(f"Training needs two classes or more, and there is only “{min(classes, default='')}”.")
        self.recipe, self.digests = completed(recipe.checked(), texts, self.labels), digests_of(texts)
        self._scheme, self._language = parse_representation(self.recipe.representation or ""), main_language(texts)
        self._graph = links_among(texts) if recipe.neighbours else None
        self._counts = count_terms(texts, self._scheme.analysis)
        encoder, vectors = encoded(texts, self.labels) if self._scheme.encoder else (None, None)
        self._encoder, self._vectors = encoder, vectors

    def classifier(self) -> Classifier:
        return self._fit(np.arange(len(self.texts)))[0]

    def predictions(self, learning: Array, held: Array) -> list[Labels]:
        """For the `held` rows, by a classifier that has seen only the `learning` ones."""
        classifier, vocabulary = self._fit(learning)
        if self._graph and classifier.neighbourhood:
            # A page's neighbours may be in any fold. Their labels are predicted too.
            own = self._features(vocabulary, np.arange(len(self.texts)))
            features = classifier.neighbourhood.settled(self._graph, own, classifier.tree)[held]
        else:
            features = self._features(vocabulary, held)
        return classifier.labels_of([self.texts[row] for row in held], features)

    def _counts_of(self, rows: Array) -> csr_array:
        return self._counts.matrix if len(rows) == len(self.texts) else self._counts.matrix[rows]

    def _features(self, vocabulary: Vocabulary, rows: Array) -> csr_array:
        return vocabulary.features(self._counts_of(rows), None if self._vectors is None else self._vectors[rows])

    def _fit(self, rows: Array) -> tuple[Classifier, Vocabulary]:
        scheme, recipe, encoder = self._scheme, self.recipe, self._encoder
        texts, labels = [self.texts[row] for row in rows], [self.labels[row] for row in rows]
        vocabulary = Vocabulary(scheme, self._counts_of(rows), self._counts.kinds)
        own, neighbourhood = self._features(vocabulary, rows), None
        if self._graph:
            neighbourhood, tree = grow_linked(self._graph.among(rows), own, vocabulary.kinds, labels, recipe)
        else:
            tree = Grower(own, labels, encoder.vector_size if encoder else 0, recipe.seed).grow(recipe)
        terms = [self._counts.terms[column] for column in vocabulary.columns.tolist()]
        analysis = scheme.analysis or Analysis()
        classifier = Classifier(
            Representation(analysis, scheme.weighting, terms, vocabulary.idf, vocabulary.kinds, encoder),
            tree,
            recipe.options() + " --never-other" * self._never_other,
            len(rows),
            self._language == "en",
            self._depth,
            says_other=not self._never_other,
            digests=np.unique(self.digests[rows]),
            neighbourhood=neighbourhood,
        )
        if self._vectors is not None:
            classifier.familiarity = familiarity_of(texts, labels, self._vectors[rows], recipe.seed)
        return classifier, vocabulary
