"""How likely a word is in each language. Words are kept as checksums, and spelling stands in for the rare ones."""

import math
from bisect import bisect_left, bisect_right
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np

from sidecat.bundled import SHIPPED_MODEL
from sidecat.model.description import FORMAT, loading
from sidecat.model.taxonomy import Matrix

# A stored byte is this many times a negative natural logarithm.
STEPS_A_NAT = 10
# The log of the share that a word is taken to have in a language that does not list it.
UNLISTED = -16.0
_MOST_AGAINST_BY_SPELLING = 4.0
_LONGEST_UNSPACED_WORD = 6


def key_of(word: str) -> int:
    # Turkish İ folds to an i with a second dot.
    return crc32(word.casefold().replace("\u0307", "").encode())


def spelling_of(word: str, buckets: int) -> list[int]:
    """Its runs of three letters, hashed."""
    marked = f" {word[:24]} "
    return [key_of(marked[start : start + 3]) % buckets for start in range(len(marked) - 2)]


class Lexicon:
    def __init__(self, path: Path) -> None:
        with loading(path), np.load(path, allow_pickle=False) as stored:
            if stored["format"] != FORMAT:
                raise ValueError(f"it has format {stored['format']}")
            self.languages: list[str] = stored["languages"].tolist()
            # An entry for each word and language, in the order of the keys, which are stored as steps.
            self._keys = np.cumsum(stored["key_steps"], dtype=np.uint32).data
            self._columns, self._costs = stored["columns"].tobytes(), stored["costs"].tobytes()
            self._spelling_costs = stored["spelling_costs"]

    def listed(self, word: str) -> dict[str, float]:
        """The log of its share of running text, in each language that lists it."""
        return {self.languages[self._columns[at]]: -self._costs[at] / STEPS_A_NAT for at in self._entries(word)}

    def log_shares(self, word: str) -> Matrix:
        """The same for every language."""
        costs = self._spelling_costs[spelling_of(word, len(self._spelling_costs))].sum(0, dtype=np.float32)
        # Each letter is in three runs.
        shares: Matrix = UNLISTED - np.minimum((costs - costs.min()) / (3 * STEPS_A_NAT), _MOST_AGAINST_BY_SPELLING)
        for at in self._entries(word):
            shares[self._columns[at]] = -self._costs[at] / STEPS_A_NAT
        return shares

    def split(self, run: str, language: str) -> list[str]:
        """The likeliest words of a run of Chinese or Japanese."""
        best: list[tuple[float, list[str]]] = [(0, [])]
        for end in range(1, len(run) + 1):
            ways = []
            for start in range(max(end - _LONGEST_UNSPACED_WORD, 0), end):
                word, (share, before) = run[start:end], best[start]
                share += self.listed(word).get(language, UNLISTED if len(word) == 1 else -math.inf)
                ways.append((share, [*before, word]))
            best.append(max(ways))
        return best[-1][1]

    def _entries(self, word: str) -> range:
        first = bisect_left(self._keys, key := key_of(word))
        return range(first, bisect_right(self._keys, key, first, min(first + len(self.languages), len(self._keys))))


@cache
def lexicon() -> Lexicon:
    return Lexicon(SHIPPED_MODEL / "lexicon.npz")
