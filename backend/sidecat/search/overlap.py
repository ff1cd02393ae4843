"""How alike two results are in their very words, which sentence vectors blur."""

from collections import Counter

import numpy as np

from sidecat.model.taxonomy import Matrix
from sidecat.search.phrases import Wording


def _cosines(sets: list[set[str]], by_rarity: bool) -> Matrix:
    counts = Counter(item for items in sets for item in items)
    # What only one set holds needs no column: it adds to that set's length, and to nothing else.
    columns = {item: column for column, item in enumerate(item for item, count in counts.items() if count > 1)}
    has = np.zeros((len(sets), len(columns)), np.float32)
    cells = [row * len(columns) + columns[item] for row, items in enumerate(sets) for item in items if item in columns]
    has.put(cells, 1)
    lone = np.array([len(items) for items in sets], np.float32) - has.sum(1)
    if by_rarity:
        has *= np.log1p(len(sets) / has.sum(0)) / np.log1p(len(sets), dtype=np.float32)
    has /= np.sqrt(np.square(has).sum(1) + lone).clip(1e-6)[:, None]
    return has @ has.T


def shared_words(wordings: list[Wording]) -> Matrix:
    """The cosine of each two results' words, weighted by how rare they are on this page."""
    return _cosines([wording.telling for wording in wordings], by_rarity=True)


def agreement(sets: list[set[str]]) -> Matrix:
    """Up to 1 where two sets share something, -1 where they share nothing, and 0 where one is empty."""
    cosines, is_filled = _cosines(sets, by_rarity=False), np.array(list(map(bool, sets)))
    agreeing: Matrix = cosines - (np.outer(is_filled, is_filled) & (cosines == 0))
    return agreeing


def names_beside_query(wording: Wording, query: set[str]) -> set[str]:
    """The words that make the query part of a longer name in its title: the Brewing of Tamarack Brewing."""
    stems, length = wording.stems, wording.title_length
    beside = (at + step for at in range(length) if stems[at] in query for step in (-1, 1))
    return {stems[at] for at in beside if 0 <= at < length and wording.tokens[at][0].isupper()} - query - {""}
