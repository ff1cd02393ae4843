"""The training documents at one node of the tree, and what is learnt from them."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from sklearn.decomposition import TruncatedSVD

from sidecat.model.trained.scorers import Array, Clustered, Projected, Scorer, Selected, projected
from sidecat.workbench.blend import relevance_svms
from sidecat.workbench.learners import Learner, as_features
from sidecat.workbench.linear import constant
from sidecat.workbench.progress import track
from sidecat.workbench.recipe import Recipe
from sidecat.workbench.reductions import error_correcting, one_against_all, round_robin
from sidecat.workbench.selection import ranked
from sidecat.workbench.term_clusters import term_clusters

_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.2, 5000
_CUT_OFFS = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)


class Examples:
    """Rankings and the held-out part are worked out once, however many recipes ask for them."""

    def __init__(self, features: csr_array, belongs: csr_array, names: list[str], dense: int, seed: int) -> None:
        # `belongs` has a column for each of `names`; the last `dense` features are the encoder's.
        self.features, self.belongs, self.names, self.dense, self.seed = features, belongs, names, dense, seed
        self._terms = features.shape[1] - dense
        self._rankings: dict[str, Array] = {}

    @cached_property
    def split(self) -> "tuple[Examples, Examples]":
        """A part to learn from, which has every class, and a part of each class that is held out."""
        random, columns = np.random.default_rng(self.seed), self.belongs.tocsc()
        count = self.belongs.shape[0]
        share = min(_HELD_OUT_SHARE, _MOST_HELD_OUT / count)
        members = [random.permutation(rows) for rows in np.split(columns.indices, columns.indptr[1:-1])]
        is_held = np.zeros(count, bool)
        for rows in members:
            is_held[rows[: int(np.ceil(share * len(rows)))]] = True
        is_held[[rows[-1] for rows in members]] = False
        if not is_held.any():
            return self, self
        return self._part(~is_held), self._part(is_held)

    def _part(self, rows: Array) -> "Examples":
        return Examples(self.features[rows], self.belongs[rows], self.names, self.dense, self.seed)

    def _one_label_each(self, features: csr_array) -> tuple[csr_array, Array]:
        """A document with several labels comes once for each."""
        rows, classes = self.belongs.nonzero()
        return features if len(rows) == features.shape[0] else features[rows], classes

    def cut_off(self, recipe: Recipe, answering: slice | None) -> int:
        """The fewest features that do best on the held-out part."""
        learning, held = self.split

        def right(size: int) -> int:
            best = learning.learn(recipe, size, answering).scores(held.features).argmax(1)
            return int(held.belongs[:, answering or slice(None)][np.arange(len(best)), best].sum())

        sizes = [size for size in _CUT_OFFS if size < self._terms] + [self._terms]
        return max(track(sizes, "Choosing how many features to keep"), key=right)

    def learn(self, recipe: Recipe, size: int | None, answering: slice | None) -> Scorer:
        """With `answering`, each of those classes gets a yes-or-no classifier; without, the classes compete."""
        if not recipe.selection or size is None or size >= self._terms:
            return self._reduce_and_learn(self.features, recipe, answering)
        if recipe.selection not in self._rankings:
            terms, classes = self._one_label_each(self.features[:, : self._terms])
            self._rankings[recipe.selection] = ranked(recipe.selection, terms, classes)
        columns = np.r_[np.sort(self._rankings[recipe.selection][:size]), self._terms : self.features.shape[1]]
        return Selected(columns, self._reduce_and_learn(self.features[:, columns], recipe, answering))

    def _reduce_and_learn(self, features: csr_array, recipe: Recipe, answering: slice | None) -> Scorer:
        terms, lsi, clusters = features.shape[1] - self.dense, recipe.scheme.lsi, recipe.scheme.clusters
        if clusters and terms:
            membership = term_clusters(*self._one_label_each(features[:, :terms]), clusters, self.seed)
            merged = as_features(projected(features, membership))
            return Clustered(membership, self._learn(merged, self.dense, recipe, answering))
        if not lsi or terms < 2:
            return self._learn(as_features(features), self.dense, recipe, answering)
        with np.errstate(divide="ignore", invalid="ignore"):
            svd = TruncatedSVD(min(lsi, terms, features.shape[0]), random_state=self.seed).fit(features[:, :terms])
        directions = np.ascontiguousarray(svd.components_.T, np.float32)
        reduced = as_features(projected(features, directions))
        return Projected(directions, self._learn(reduced, reduced.shape[1], recipe, answering))

    def _learn(self, features: csr_array, dense: int, recipe: Recipe, answering: slice | None) -> Scorer:
        learner = Learner(recipe.learner or "svm", dense, self.seed)
        if not features.shape[1] or (len(self.names) == 1 and not answering):
            return constant(features.shape[1], np.log(self.belongs.sum(0))[answering or slice(None)])
        if answering or recipe.reduction == "one-against-all":
            belongs = self.belongs.tocsc()[:, answering or slice(None)]
            if learner.name == "blend":
                return relevance_svms(features, belongs, dense, self.seed)
            return one_against_all(learner, features, belongs)
        features, classes = self._one_label_each(features)
        if recipe.reduction:
            return (round_robin if recipe.reduction == "round-robin" else error_correcting)(learner, features, classes)
        # The names are in alphabetical order, as the learner's classes will be.
        named = np.array(self.names)[classes] if learner.name == "shrinkage" else classes
        return learner.fit(features, named).scorer_
