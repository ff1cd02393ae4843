"""The chance that two results mean the same by the query: a logistic regression on what they and their page show."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from sidecat.bundled import SHIPPED_MODEL
from sidecat.model.description import Description, read_description
from sidecat.model.head import Head
from sidecat.model.model import Prediction
from sidecat.model.taxonomy import Matrix
from sidecat.search.overlap import agreement, names_beside_query, shared_words
from sidecat.search.phrases import Wording, stems_in, stems_of_query, wording_of

# The book, the film and the game of one title are close in meaning, yet they are different things.
_MEDIA = [
    (topics, stems_in(cues, "en"))
    for topics, cues in (
        (["Arts/Movies"], "film movie cinema trailer directed director starring dvd blu-ray imdb"),
        (["Arts/Television"], "tv television episode season sitcom"),
        (["Arts/Music"], "album song lyrics band singer mp3 chords"),
        (["Arts/Literature and Writing"], "book novel author chapter paperback hardcover ebook essay poem"),
        (["Games"], "game gameplay xbox playstation nintendo ps3 ps4 ps5 wii cheats walkthrough multiplayer"),
        (["Arts/Performing Arts"], "musical opera ballet broadway theatre"),
        (["Arts/Comics", "Arts/Animation"], "comic cartoon manga anime superhero"),
    )
]
_YEAR = re.compile(r"(?:19|20)\d\d")
# However many neighbours a result has, it keeps the rest of the say in what it means.
_MOST_FROM_NEIGHBOURS = 0.8
# Neighbours whose weights add up to this get half of that.
_HALF_SAY = 0.05
_MEDIUM_AGAINST_NEIGHBOUR = 0.1


class SenseModel(Description):
    weights: dict[str, float]
    bias: float
    # The likeness under which a result is no neighbour.
    unrelated: float
    # Two groups are one when their results' mean chance of sharing a sense is this much.
    threshold: float

    def predict_proba(self, features: dict[str, Matrix]) -> Matrix:
        odds = self.bias + sum(weight * features[name] for name, weight in self.weights.items())
        probabilities: Matrix = (1 / (1 + np.exp(-odds))).astype(np.float32)
        return probabilities


@cache
def shipped_sense_model() -> SenseModel:
    return read_description(SHIPPED_MODEL / "senses.json", SenseModel)


@dataclass
class Page:
    """What grouping and labelling go by, with a row for each result."""

    wordings: list[Wording]
    vectors: Matrix
    topics: Matrix
    head: Head
    query: set[str]
    # Zeros without a query.
    query_vector: Matrix


def page_of(prediction: Prediction, head: Head, query: str | None = None) -> Page:
    """A query's own prediction is the last."""
    count = len(prediction.items) - bool(query)
    languages = [language or "en" for language in prediction.languages[:count]]
    asked = stems_of_query(query or "", languages) | set(filter(str.isdigit, (query or "").split()))
    wordings = [wording_of(item, asked, language) for item, language in zip(prediction.items, languages, strict=False)]
    vectors = prediction.vectors
    return Page(wordings, vectors[:count], prediction.topics[:count], head, asked, vectors[-1] * bool(query))


def unit(rows: Matrix) -> Matrix:
    scaled: Matrix = rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-6)
    return scaled


def pair_features(page: Page, rows: list[int], unrelated: float) -> dict[str, Matrix]:
    """For each two of these results."""
    wordings, vectors = [page.wordings[row] for row in rows], page.vectors[rows]
    # Every result has the query's words, so its direction says little about which sense is meant.
    along_query: Matrix = np.outer(vectors @ page.query_vector, page.query_vector)
    apart, media, words = unit(vectors - along_query), _media(page, rows), shared_words(wordings)
    # A snippet is a noisy sample of its sense, so each is read together with its neighbours.
    likeness = apart @ apart.T + words - _MEDIUM_AGAINST_NEIGHBOUR * _distances(media)
    mix = _with_neighbours(likeness, unrelated)
    centrality = (vectors @ vectors.sum(0) - 1) / max(len(rows) - 1, 1)
    uses = Counter(stem for wording in wordings for stem in wording.telling)
    names = [names_beside_query(wording, page.query) for wording in wordings]
    has_own_name = np.array([1 / max(uses[stem] or 1 for stem in own) if own else 0 for own in names])
    sites = np.array([wording.site for wording in wordings])
    is_namesake = np.array([any(stem in wording.site for stem in page.query) for wording in wordings])
    namesakes, same_site = np.outer(is_namesake, is_namesake), sites[:, None] == sites
    years = [set(filter(_YEAR.fullmatch, wording.tokens[: wording.title_length])) for wording in wordings]
    return {
        "meaning": _cosines(mix @ unit(vectors - np.float32(0.5) * along_query)),
        "meaning_without_query": _cosines(mix @ apart),
        "meaning_among_nearest": _cosines(_with_neighbours(likeness, unrelated + 0.15) @ apart),
        "lesser_centrality": np.minimum.outer(centrality, centrality),
        "medium_distance": _distances(mix @ media),
        "own_meaning": apart @ apart.T,
        "shared_words": np.sqrt(words),
        "both_have_own_name": np.minimum.outer(has_own_name, has_own_name),
        "one_has_own_name": np.maximum.outer(has_own_name, has_own_name),
        "same_namesake_site": namesakes & same_site,
        "different_namesake_sites": namesakes & ~same_site,
        "same_year": agreement(years),
    }


def _media(page: Page, rows: list[int]) -> Matrix:
    """How far each result is about each medium, half by its topics and half by its words."""
    wordings, number = [page.wordings[row] for row in rows], page.head.taxonomy.number
    cues = np.array([[len(own & w.telling) + len(own & w.in_title) for _, own in _MEDIA] for w in wordings], np.float32)
    topics = [page.topics[rows][:, [number[path] for path in paths if path in number]].sum(1) for paths, _ in _MEDIA]
    media: Matrix = (np.stack(topics, 1) + cues / (cues.sum(1, keepdims=True) + 1)) / 2
    return media


def _with_neighbours(likeness: Matrix, unrelated: float) -> Matrix:
    """Each row adds up to 1."""
    mix: Matrix = np.square((likeness - unrelated).clip(0))
    np.fill_diagonal(mix, 0)
    mix *= _MOST_FROM_NEIGHBOURS / (mix.sum(1, keepdims=True) + _HALF_SAY)
    np.fill_diagonal(mix, 1 - mix.sum(1))
    return mix


def _cosines(rows: Matrix) -> Matrix:
    return unit(rows) @ unit(rows).T


def _distances(rows: Matrix) -> Matrix:
    distances: Matrix = np.abs(rows.T[:, :, None] - rows.T[:, None]).sum(0)
    return distances
