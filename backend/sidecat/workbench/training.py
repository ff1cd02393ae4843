"""From labelled documents to a classifier."""

from collections.abc import Sequence

from sidecat.errors import SidecatError
from sidecat.model.trained.classifier import Classifier
from sidecat.model.trained.encoder import Encoder
from sidecat.model.trained.representation import Representation
from sidecat.model.trained.terms import Analysis
from sidecat.workbench.choosing import completed, cut, is_english, usual_depth
from sidecat.workbench.corpora import Labels
from sidecat.workbench.features import Vocabulary, count_terms, encode
from sidecat.workbench.recipe import Recipe, parse_representation
from sidecat.workbench.trees import Grower


def train(texts: Sequence[str], labels: Sequence[Labels], recipe: Recipe, depth: int | None = None) -> Classifier:
    if depth := depth or usual_depth(labels):
        labels = cut(labels, depth)
    if len(classes := {label for each in set(labels) for label in each}) < 2:
        raise SidecatError(f"Training needs two classes or more, and there is only “{min(classes, default='')}”.")
    recipe = completed(recipe.checked(), texts, labels)
    scheme = parse_representation(recipe.representation or "")
    counts = count_terms(texts, scheme.analysis)
    vocabulary = Vocabulary(scheme, counts.matrix, counts.kinds)
    encoder = Encoder.shipped() if scheme.encoder else None
    features = vocabulary.features(counts.matrix, encode(texts, encoder) if encoder else None)
    terms = [counts.terms[column] for column in vocabulary.columns.tolist()]
    del counts
    tree = Grower(features, labels, encoder.vector_size if encoder else 0, scheme.lsi, recipe.seed).grow(recipe)
    analysis = scheme.analysis or Analysis()
    representation = Representation(analysis, scheme.weighting, terms, vocabulary.idf, vocabulary.kinds, encoder)
    return Classifier(representation, tree, recipe.options(), len(texts), is_english(texts), depth)
