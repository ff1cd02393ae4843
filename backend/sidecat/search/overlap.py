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


def name_agreement(wordings: list[Wording], query: set[str]) -> Matrix:
    """Up to 1 where two results make the query part of the same name; -1 where they put different names before it."""
    before: list[set[str]] = []
    beside: list[set[str]] = []
    for wording in wordings:
        tokens, stems = [*wording.tokens, "|"], [*wording.stems, ""]
        places = [place for place, stem in enumerate(stems) if stem in query]
        first, second = (
            {
                stems[at + step]
                for at in places
                if stems[at + step] in wording.telling and tokens[at + step][0].isupper()
            }
            for step in (-1, 1)
        )
        before.append(first)
        beside.append(first | {f" {stem}" for stem in second})
    has_first = np.array([bool(names) for names in before])
    clash = np.outer(has_first, has_first) & (_cosines(before, by_rarity=False) == 0)
    agreement: Matrix = _cosines(beside, by_rarity=False) - clash
    return agreement
