"""How well a page fits each of the user's own folders, learned from what is in them."""

import zlib
from collections import Counter

import numpy as np
from scipy import sparse

from sidecat.bookmarks.predictions import Predictions
from sidecat.bookmarks.tree import Node
from sidecat.jobs import Steps
from sidecat.model.taxonomy import Matrix

# A sample tells what a folder is about, and bounds the wait before the first suggestion.
_MOST_EXAMPLES = 4000
_FEWEST_EXAMPLES_EACH, _MOST_EXAMPLES_EACH = 4, 60

# The weight of each kind of evidence, and the score of "none of them". Chosen with benchmarks/bookmarks.py.
_CENTRE, _NEAREST, _TOPIC, _WORDS, _NAME, _SIZE = 5.0, 3.0, 0.8, 5.0, 2.5, 0.35
_NO_FOLDER = 3.0
_LEAST_OVERLAP = 0.002
_BY_CORRECTION = _NO_FOLDER + 5
_MOSTLY = 0.4


def _examples(folder: Node, most: int) -> list[Node]:
    """Chosen by a hash of the address, so that a new bookmark changes the sample by one at most."""
    pages = folder.pages
    if len(pages) > most:
        pages = sorted(pages, key=lambda page: zlib.crc32((page.url or "").encode(errors="replace")))[:most]
    return pages or [folder]


def _unit(rows: Matrix) -> Matrix:
    scaled: Matrix = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-6)
    return scaled


class OwnFolders:
    """A folder is known by its pages' meaning, subtopics and words, and by its name. An empty one has only its name."""

    def __init__(self, folders: list[Node], examples: list[list[Node]], predictions: Predictions) -> None:
        self.folders, self._predictions = folders, predictions
        flat = [example for some in examples for example in some]
        counts = np.array([len(some) for some in examples])
        self._starts = np.cumsum(counts) - counts
        self._vectors, subtopics = predictions.vectors_and_subtopics(flat)
        self._subtopics = np.add.reduceat(subtopics, self._starts) / counts[:, None].astype(np.float32)
        names = predictions.of(folders).vectors * np.array([[bool(folder.title.strip())] for folder in folders])
        self._meanings = _CENTRE * _unit(np.add.reduceat(self._vectors, self._starts)) + _NAME * names
        self._habit = _SIZE * np.log(counts, dtype=np.float32)

        wordings = [predictions.words(node) for node in flat + folders]
        frequency = Counter(word for words in wordings for word in sorted(words))
        self._columns = {word: column for column, word in enumerate(frequency)}
        self._rarity = 1 + np.log((1 + len(wordings)) / (1 + np.array([*frequency.values(), 0], np.float32)))
        owners = np.concatenate([np.repeat(np.arange(len(folders)), counts), np.arange(len(folders))])
        owned = sparse.csr_array((np.ones(len(owners), np.float32), (owners, np.arange(len(owners)))))
        totals = owned @ self._weighted(wordings)
        self._words = (sparse.diags_array(1 / np.sqrt(totals.power(2).sum(axis=1)).clip(1e-6)) @ totals).T.tocsr()

    @classmethod
    def learn(cls, folders: list[Node], predictions: Predictions, also_read: list[Node]) -> Steps["OwnFolders"]:
        most = min(max(_MOST_EXAMPLES // len(folders), _FEWEST_EXAMPLES_EACH), _MOST_EXAMPLES_EACH)
        examples = [_examples(folder, most) for folder in folders]
        yield from predictions.read([*folders, *(example for some in examples for example in some), *also_read])
        return cls(folders, examples, predictions)

    def probabilities(self, pages: list[Node]) -> Matrix:
        """A row for each page and a column for each folder. What a row leaves over is the chance that none fits."""
        vectors, subtopics = self._predictions.vectors_and_subtopics(pages)
        scores = vectors @ self._meanings.T + self._habit
        scores += _NEAREST * np.maximum.reduceat(vectors @ self._vectors.T, self._starts, axis=1)
        scores += _TOPIC * np.log(subtopics @ self._subtopics.T + _LEAST_OVERLAP)
        scores += _WORDS * (self._weighted([self._predictions.words(page) for page in pages]) @ self._words).toarray()
        for row, page in enumerate(pages):
            if (taught := self._predictions.taught(page)) is not None:
                scores[row] = self._by_correction(taught, scores[row], subtopics[row])
        odds = np.exp(scores - _NO_FOLDER)
        probabilities: Matrix = odds / (1 + odds.sum(1, keepdims=True))
        return probabilities

    def _by_correction(self, topic: str, scores: Matrix, subtopics: Matrix) -> Matrix:
        """The page goes to a folder of its topic's name, else to one that is about that topic, else to none."""
        name = topic.rpartition("/")[2].casefold()
        named = np.array([bool(name) and folder.title.strip().casefold() == name for folder in self.folders])
        if named.any():
            return np.where(named, scores.clip(_BY_CORRECTION), -np.inf).astype(np.float32)
        holds = self._subtopics @ (subtopics > 0) >= _MOSTLY
        return np.where(holds, scores, -np.inf).astype(np.float32)

    def _weighted(self, wordings: list[set[str]]) -> sparse.csr_array:
        """Unit tf-idf rows. Words that no folder has share the last column, and only lengthen their row."""
        unknown = len(self._columns)
        rows = np.repeat(np.arange(len(wordings)), [len(words) for words in wordings])
        columns = np.array([self._columns.get(word, unknown) for words in wordings for word in words], np.intp)
        weights = self._rarity[columns]
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        return sparse.csr_array((weights, (rows, columns)), shape=(len(wordings), unknown + 1))
