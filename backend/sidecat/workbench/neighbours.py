"""Learning from links (lecture slides 94 to 99): the text of links to a page, and its neighbours' labels."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from sidecat.errors import SidecatError
from sidecat.model.taxonomy import Taxonomy
from sidecat.model.trained.branches import Tree
from sidecat.model.trained.neighbours import Graph, LinkFeatures, Neighbourhood
from sidecat.model.trained.representation import WORD, Representation
from sidecat.model.trained.scorers import Array
from sidecat.model.trained.terms import Analysis
from sidecat.workbench.corpora import Labels
from sidecat.workbench.features import Vocabulary, count_terms
from sidecat.workbench.progress import track
from sidecat.workbench.recipe import Recipe
from sidecat.workbench.selection import ranked
from sidecat.workbench.trees import Grower

_FOLDS = 2
_WORDS_OF_NEIGHBOURS = 500


def links_among(documents: Sequence[str]) -> Graph:
    if not (graph := Graph.of(documents)).links:
        raise SidecatError(
            "--neighbours needs pages that link to each other, in a table with the columns “url” and “html”. "
            "These documents have no such links."
        )
    return graph


def _anchor_representation(graph: Graph, recipe: Recipe) -> Representation:
    """Numbers count, as the name of a course or a product is often all that a link says."""
    scheme = recipe.scheme
    analysis, texts = Analysis(bool(scheme.analysis and scheme.analysis.stem), keep_digits=True), graph.anchor_texts()
    if not any(map(analysis.terms, texts)):
        return Representation(analysis, scheme.weighting, [], np.zeros(0, np.float32), np.zeros(0, np.int8), None)
    counts = count_terms(texts, analysis)
    vocabulary = Vocabulary(scheme, counts.matrix, counts.kinds)
    terms = [counts.terms[column] for column in vocabulary.columns.tolist()]
    return Representation(analysis, scheme.weighting, terms, vocabulary.idf, vocabulary.kinds, None)


def grow_linked(
    graph: Graph, own: csr_array, kinds: Array, labels: Sequence[Labels], recipe: Recipe, calibrate: bool = True
) -> tuple[Neighbourhood, Tree]:
    """`kinds` has an entry for each of the terms in `own`.

    The second tree learns from neighbours' labels that were predicted with those pages held out. From their true
    labels it would learn to trust them more than they deserve.
    """
    words = np.zeros(0, int)
    # Neighbours' words drown a page's own, except for rules, which pick the few that tell.
    if recipe.learner == "foil" and len(plain := np.flatnonzero(kinds == WORD)):
        classes = np.unique([each[0] for each in labels], return_inverse=True)[1]
        words = np.sort(plain[ranked("ig", own[:, plain], classes)[:_WORDS_OF_NEIGHBOURS]])
    topics = Taxonomy({label for each in labels for label in each}).paths
    links = LinkFeatures(_anchor_representation(graph, recipe), words, topics, len(kinds))

    def grown(features: csr_array, labels: Sequence[Labels], calibrate: bool = False) -> Tree:
        return Grower(features, labels, own.shape[1] - len(kinds), recipe.seed).grow(recipe, calibrate)

    unlabelled, predicted = links.unlabelled(graph, own), list(labels)
    fold_of = np.random.default_rng(recipe.seed).permutation(len(labels)) % _FOLDS
    for fold in track(range(_FOLDS), "Predicting the neighbours' labels"):
        learning, held = np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)
        tree = grown(unlabelled[learning], [labels[row] for row in learning.tolist()])
        for row, found in zip(held.tolist(), tree.labels(unlabelled[held]), strict=True):
            predicted[row] = found
    first = grown(unlabelled, labels)
    return Neighbourhood(links, first), grown(links.labelled(graph, unlabelled, predicted), labels, calibrate)
