"""Linked pages: the links among those that are classified together, and the features that come of them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, Self
from urllib.parse import urljoin

import numpy as np
from msgspec import Struct
from scipy import sparse
from scipy.sparse import csr_array

from sidecat.model.taxonomy import lineage
from sidecat.model.trained.branches import Tree
from sidecat.model.trained.representation import Representation
from sidecat.model.trained.terms import Html, parsed
from sidecat.urls import by_address

_INDEX_FILE = re.compile(r"/(?:index|home|default)\.(?:s?html?|php|aspx?)(?=\?)", re.I)
_LONGEST_ANCHOR = 200
_MOST_ROUNDS = 10
# Beside a page's own terms, when those have length 1.
_ANCHOR_WEIGHT, _NEIGHBOUR_WEIGHT = 0.5, 0.3


class WebPage(Html):
    """Markup that has an address, so that other pages can link to it."""

    url: str

    def __new__(cls, html: str, url: str = "") -> Self:
        page = super().__new__(cls, html)
        page.url = url
        return page


def _identity(url: str) -> str:
    return _INDEX_FILE.sub("", by_address(url))


def _links_in(page: WebPage) -> Iterator[tuple[str, str]]:
    if (root := parsed(page)) is None:
        return
    base = root.xpath("string(head/base/@href)")
    for anchor in root.iterfind(".//a[@href]"):
        with suppress(ValueError):  # Not an address.
            url = urljoin(urljoin(page.url, base), anchor.get("href").strip())
            yield url, " ".join(anchor.itertext())[:_LONGEST_ANCHOR]


class Graph(NamedTuple):
    pages: int
    # Each link's page, the page that it leads to, and its text.
    links: list[tuple[int, int, str]]

    @classmethod
    def of(cls, documents: Sequence[str]) -> "Graph":
        pages = {row: page for row, page in enumerate(documents) if isinstance(page, WebPage) and page.url}
        identities = {row: _identity(page.url) for row, page in pages.items()}
        rows_of: dict[str, list[int]] = defaultdict(list)
        for row, identity in identities.items():
            rows_of[identity].append(row)
        links = [
            (row, target, text)
            for row, page in pages.items()
            for url, text in _links_in(page)
            if (identity := _identity(url)) != identities[row]
            for target in rows_of.get(identity, ())
        ]
        return cls(len(documents), links)

    def among(self, rows: np.ndarray) -> "Graph":
        new = {old: number for number, old in enumerate(rows.tolist())}
        return Graph(len(rows), [(new[a], new[b], text) for a, b, text in self.links if a in new and b in new])

    def anchor_texts(self) -> list[str]:
        """For each page, what the links to it say."""
        texts: list[list[str]] = [[] for _ in range(self.pages)]
        for _, target, text in self.links:
            texts[target].append(text)
        return list(map("\n".join, texts))

    def around(self, table: csr_array) -> csr_array:
        """From a row for each page: the sums over the pages that it links to, then over those that link to it."""
        ends = np.array(sorted({link[:2] for link in self.links}), int).reshape(-1, 2).T
        links = csr_array((np.ones(ends.shape[1], np.float32), tuple(ends)), shape=(self.pages, self.pages))
        return sparse.hstack([links @ table, links.T @ table], format="csr").log1p()


class LinkFeatures(Struct):
    """They stand between a page's own terms and the encoder's vector."""

    anchors: Representation
    # The columns of the terms that are also looked for in a page's neighbours.
    words: np.ndarray
    topics: list[str]
    # How many of a page's own features are terms.
    terms: int

    def unlabelled(self, graph: Graph, own: csr_array) -> csr_array:
        anchors = self.anchors.features(graph.anchor_texts()) * self._weight(_ANCHOR_WEIGHT)
        words = graph.around(own[:, self.words] > 0) * self._weight(_NEIGHBOUR_WEIGHT)
        return _inserted(own, own.shape[1] - self.terms, anchors, words)

    def labelled(self, graph: Graph, unlabelled: csr_array, labels: Sequence[tuple[str, ...]]) -> csr_array:
        number = {topic: column for column, topic in enumerate(self.topics)}
        rows = [sorted({number[step] for label in each for step in lineage(label)}) for each in labels]
        columns, ends = np.array([column for row in rows for column in row], int), np.cumsum([0, *map(len, rows)])
        table = csr_array((np.ones(len(columns), np.float32), columns, ends), shape=(len(rows), len(number)))
        dense = unlabelled.shape[1] - self.terms - len(self.anchors.terms) - 2 * len(self.words)
        return _inserted(unlabelled, dense, graph.around(table) * self._weight(_NEIGHBOUR_WEIGHT))

    def _weight(self, if_normalised: float) -> float:
        return if_normalised if self.anchors.weighting.normalise else 1


def _inserted(features: csr_array, dense: int, *more: csr_array) -> csr_array:
    place = features.shape[1] - dense
    return sparse.hstack([features[:, :place], *more, features[:, place:]], format="csr", dtype=np.float32)


class Neighbourhood(Struct):
    features: LinkFeatures
    # It gives the labels to start from, and so sees none of the neighbours'.
    first: Tree

    def settled(self, graph: Graph, own: csr_array, tree: Tree) -> csr_array:
        """The features for `tree`, once labelling every page by its neighbours' labels brings nothing new."""
        unlabelled = self.features.unlabelled(graph, own)
        rounds = [self.first.labels(unlabelled)]
        while True:
            features = self.features.labelled(graph, unlabelled, rounds[-1])
            # Two pages may swap labels for ever, so a state that comes back also ends it.
            if len(rounds) == _MOST_ROUNDS or (labels := tree.labels(features)) in rounds:
                return features
            rounds.append(labels)
