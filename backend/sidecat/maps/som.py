"""Kohonen's self-organising map, in its batch form, and its division into regions. Nothing in it is random."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidecat.jobs import Progress, Steps
from sidecat.model.taxonomy import Matrix

Numbers = NDArray[np.intp]
# The width of the neighbourhood in the last epoch, in cells.
_LAST_WIDTH = 0.65
_EPOCHS = 24


class Grid(NamedTuple):
    columns: int
    rows: int

    def places(self) -> Matrix:
        """The middle of each hexagon. Neighbours are 1 apart."""
        row, column = np.divmod(np.arange(self.columns * self.rows), self.columns)
        return np.column_stack([column + row % 2 / 2, row * 3**0.5 / 2]).astype(np.float32)

    def squared_distances(self) -> Matrix:
        places = self.places()
        distances: Matrix = ((places[:, None] - places) ** 2).sum(2)
        return distances


def unit(vectors: Matrix) -> Matrix:
    scaled: Matrix = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
    return scaled


def nearest_cells(vectors: Matrix, codebook: Matrix) -> Numbers:
    cells: Numbers = (vectors @ codebook.T).argmax(1)
    return cells


def _sums(vectors: Matrix, cells: Numbers, count: int) -> Matrix:
    order = np.argsort(cells, kind="stable")
    used, starts = np.unique(cells[order], return_index=True)
    sums = np.zeros((count, vectors.shape[1]), np.float32)
    sums[used] = np.add.reduceat(vectors[order], starts)
    return sums


def train(vectors: Matrix, grid: Grid) -> Steps[Matrix]:
    """A unit vector for each cell.

    Pages start where the encoder's two main dimensions put them. Those do not depend on the pages, as principal
    components would, so that a map of much the same pages lies much the same way.
    """
    places, distances = grid.places(), grid.squared_distances()
    start = (vectors[:, :2].argsort(0).argsort(0) + 0.5) / len(vectors) * places.max(0)
    cells = ((start[:, None] - places) ** 2).sum(2).argmin(1)
    for epoch, width in enumerate(np.geomspace(grid.columns / 5, _LAST_WIDTH, _EPOCHS).tolist()):
        yield Progress("Laying out the map", epoch, _EPOCHS)
        # Past the floor, 32-bit numbers would become so small that arithmetic on them is slow.
        pull = np.exp((-distances / (2 * width**2)).clip(-20))
        codebook = unit(pull @ _sums(vectors, cells, len(places)))
        cells = nearest_cells(vectors, codebook)
    return codebook


def regions_of(codebook: Matrix, sizes: Numbers, grid: Grid, count: int) -> Numbers:
    """A number for each cell. Ward's method, in which only regions that touch are joined."""
    touches = grid.squared_distances() < 1.1
    np.fill_diagonal(touches, False)
    # An empty cell weighs next to nothing, so it is soon joined to the neighbour that is most like it.
    means, weights, region = codebook.astype(float), sizes + 1e-3, np.arange(len(codebook))
    costs = np.full(touches.shape, np.inf)

    def weigh(one: int) -> None:
        others = np.flatnonzero(touches[one])
        spread = ((means[others] - means[one]) ** 2).sum(1)
        costs[one, others] = costs[others, one] = spread / (1 / weights[one] + 1 / weights[others])

    for cell in range(len(codebook)):
        weigh(cell)
    for _ in range(len(codebook) - count):
        kept, gone = divmod(int(costs.argmin()), len(costs))
        means[kept] = np.average(means[[kept, gone]], axis=0, weights=weights[[kept, gone]])
        weights[kept] += weights[gone]
        touches[kept] = touches[:, kept] = touches[kept] | touches[gone]
        touches[gone] = touches[:, gone] = touches[kept, kept] = False
        costs[gone] = costs[:, gone] = np.inf
        region[region == gone] = kept
        weigh(kept)
    return region
