"""A tree of topics, each named by its path, such as Science/Biology."""

import hashlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
ROOT = -1
OTHER = "Other"
OTHER_LANGUAGES = "Other languages"
# Stands in a path for a slash that is part of a name, as in TCP/IP.
PLAIN_SLASH = "\N{DIVISION SLASH}"


def as_written(path: str) -> str:
    return path.replace(PLAIN_SLASH, "/")


def lineage(path: str) -> list[str]:
    """The path and its ancestors, outermost first."""
    steps = path.split("/")
    return ["/".join(steps[:depth]) for depth in range(1, len(steps) + 1)]


def is_under(path: str, ancestor: str) -> bool:
    return path == ancestor or path.startswith(ancestor + "/")


class Taxonomy:
    """Topics are numbered with parents before children; a matrix of probabilities has a column for each."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = list(dict.fromkeys(step for path in paths for step in lineage(path)))
        self.number = {path: number for number, path in enumerate(self.paths)}
        self.parents = [self.number.get(path.rpartition("/")[0], ROOT) for path in self.paths]
        self.children: dict[int, list[int]] = {}
        for number, parent in enumerate(self.parents):
            self.children.setdefault(parent, []).append(number)
        self.leaves = np.array([number for number in range(len(self.paths)) if number not in self.children])
        self.id = hashlib.sha256("\n".join(self.paths).encode()).hexdigest()[:12]

    def ancestors(self, topic: int) -> list[int]:
        """Outermost first."""
        parent = ROOT if topic == ROOT else self.parents[topic]
        return [] if parent == ROOT else [*self.ancestors(parent), parent]

    def belonging(self) -> Matrix:
        """1 where a leaf (row) is or lies under a topic (column)."""
        table = np.zeros((len(self.leaves), len(self.paths)), np.float32)
        for row, leaf in enumerate(self.leaves):
            table[row, [*self.ancestors(leaf), leaf]] = 1
        return table

    def best_leaf(self, probabilities: Matrix) -> int:
        return int(self.leaves[probabilities[self.leaves].argmax()])
