"""Growing the tree of classifiers: one at the root for a flat model, else one at every topic with subtopics."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import MultiLabelBinarizer

from sidecat.errors import SidecatError
from sidecat.model.taxonomy import ROOT, Taxonomy
from sidecat.model.trained.branches import Branch, Search, Tree
from sidecat.model.trained.scorers import Array, Scorer, Selected
from sidecat.workbench.calibration import platt, softmax_weights
from sidecat.workbench.corpora import Labels
from sidecat.workbench.examples import Examples
from sidecat.workbench.progress import track
from sidecat.workbench.recipe import Recipe

MOST_TOPICS = 20_000
_MOST_WEIGHTS = 400_000_000


class _Node(NamedTuple):
    topic: int
    outcomes: list[int]
    # The features that its documents have; None for all.
    columns: Array | None
    examples: Examples


class Grower:
    """With `remember`, further recipes on the same documents reuse what the earlier ones worked out."""

    def __init__(
        self, features: csr_array, labels: Sequence[Labels], dense: int, seed: int, remember: bool = False
    ) -> None:
        self._features, self._dense, self._seed = features, dense, seed
        binarizer = MultiLabelBinarizer(sparse_output=True)
        self._labelled = csr_array(binarizer.fit_transform(labels), dtype=np.float32)
        self.taxonomy = Taxonomy(binarizer.classes_.tolist())
        if len(self.taxonomy.paths) > MOST_TOPICS:
            raise SidecatError(
                f"The labels make {len(self.taxonomy.paths):,} topics, and a model holds {MOST_TOPICS:,} at most. "
                "Lower --depth, or check that --label names the right column."
            )
        self._labels = [self.taxonomy.number[label] for label in binarizer.classes_]
        self._has_several = self._labelled.nnz > len(labels)
        self._remembered: dict[bool, list[_Node]] | None = {} if remember else None

    def grow(self, recipe: Recipe, calibrate: bool = True) -> Tree:
        """Without `calibrate` the labels are the same, but the probabilities mean little."""
        is_flat = recipe.hierarchy in (None, "flat")
        can_answer = recipe.reduction in (None, "one-against-all") and recipe.learner != "shrinkage"
        multi_label = recipe.other or (self._has_several and can_answer)
        calibrate = calibrate or multi_label or recipe.hierarchy == "best-first" or recipe.stop_below > 0
        nodes: Iterator[_Node] | list[_Node] = self._nodes(is_flat)
        if self._remembered is not None:
            nodes = self._remembered[is_flat] = self._remembered.get(is_flat) or list(nodes)
        branches, weights = [], 0
        for node in track(nodes, "Training the tree", 1 if is_flat else len(self.taxonomy.children)):
            weights += len(node.outcomes) * (
                recipe.scheme.lsi
                or recipe.scheme.clusters
                or min(node.examples.features.shape[1], recipe.features or 1 << 62)
            )
            if weights > _MOST_WEIGHTS:
                raise SidecatError(
                    f"The model would need more than {_MOST_WEIGHTS:,} weights. Lower --depth, use --hierarchy greedy, "
                    "or keep fewer features, as with --selection frequency --features 50000."
                )
            branches.append(self._branch(node, recipe, multi_label, calibrate))
        search: Search = "greedy" if recipe.hierarchy == "greedy" else "best-first"
        return Tree(self.taxonomy.paths, branches, multi_label, search, recipe.stop_below)

    def _nodes(self, is_flat: bool) -> Iterator[_Node]:
        # For each topic, where each label under it leads from there.
        routes: dict[int, dict[int, int]] = {}
        for column, label in enumerate(self._labels):
            path = [ROOT, *([] if is_flat else self.taxonomy.ancestors(label)), label]
            stays = [label] if not is_flat and label in self.taxonomy.children else []
            for topic, outcome in zip(path, path[1:] + stays, strict=False):
                routes.setdefault(topic, {})[column] = outcome
        by_label = self._labelled.tocsc()
        for topic, route in sorted(routes.items()):
            outcomes = sorted(set(route.values()), key=self.taxonomy.paths.__getitem__)
            place = {outcome: number for number, outcome in enumerate(outcomes)}
            leads_to = csr_array((np.ones(len(route)), (range(len(route)), [place[to] for to in route.values()])))
            belongs = csr_array(by_label[:, list(route)] @ leads_to > 0)
            features, columns = self._features, None
            if topic != ROOT:
                rows = np.flatnonzero(np.diff(belongs.indptr))
                features, belongs, width = features[rows], belongs[rows], features.shape[1]
                columns = np.union1d(features.indices, np.arange(width - self._dense, width)).astype(np.int32)
                features = features[:, columns]
            names = [self.taxonomy.paths[outcome] for outcome in outcomes]
            yield _Node(topic, outcomes, columns, Examples(features, belongs, names, self._dense, self._seed))

    def _branch(self, node: _Node, recipe: Recipe, multi_label: bool, calibrate: bool) -> Branch:
        examples, can_stay = node.examples, node.outcomes[0] == node.topic
        # Where each topic answers for itself, staying needs no classifier: it is what happens when all say no.
        answering = slice(int(can_stay), None) if multi_label else None
        size = recipe.features or (examples.cut_off(recipe, answering) if recipe.selection else None)
        scale, shift = 1.0, 0.0
        is_calibrated = recipe.learner == "blend" and not recipe.reduction
        if calibrate and (answering or (len(node.outcomes) > 1 and not is_calibrated)):
            learning, held = examples.split
            scores = learning.learn(recipe, size, answering).scores(held.features)
            if answering:
                scale, shift = platt(scores, held.belongs[:, answering].toarray())
            else:
                scale = float(softmax_weights(scores[:, :, None], held.belongs.argmax(axis=1))[0])
            if self._remembered is None:
                del examples.split, learning, held  # A second copy of the documents.
        scorer: Scorer = examples.learn(recipe, size, answering)
        if node.columns is not None:
            scorer = Selected(node.columns, scorer)
        outcomes = node.outcomes[answering or slice(None)]
        return Branch(node.topic, outcomes, scorer, scale, shift, recipe.other or can_stay)
