"""A map of pages on which like lies near like, after WebSOM (thesis 3.2.1). Nothing of it is stored."""

import math
import zlib
from collections import Counter

import numpy as np

from sidecat.jobs import Progress, Steps
from sidecat.maps.names import name_of, telling_words
from sidecat.maps.schema import MapPage, PageMap, Region
from sidecat.maps.som import Grid, nearest_cells, regions_of, train, unit
from sidecat.model.taxonomy import Matrix

# From so many pages on: the grid, and the number of regions.
_SIZES = {0: (Grid(6, 4), 5), 50: (Grid(9, 6), 9), 250: (Grid(14, 9), 14), 1200: (Grid(20, 12), 20)}
_SIZES |= {5000: (Grid(26, 15), 24)}
_DIMENSIONS, _MOST_LEARNT_FROM, _PLACED_AT_A_TIME = 128, 4000, 5000
_GROWTH, _PAGES_A_REGION = 1.25, 5


def _settled(count: int) -> int:
    """How many of the oldest pages shape the map. Newer ones only take their places, until they are a fifth."""
    return max(int(_GROWTH ** int(math.log(count, _GROWTH))), 1)


def make_map(pages: list[MapPage], vectors: Matrix, left_out: int = 0) -> Steps[PageMap]:
    """The pages come oldest first, and get their cells. One whose vector is zero is left out."""
    rows = np.flatnonzero(vectors.any(1))
    pages, left_out = [pages[row] for row in rows.tolist()], left_out + len(pages) - len(rows)
    if not pages:
        return PageMap(0, 0, [], [], left_out)
    vectors, settled = unit(vectors[rows, :_DIMENSIONS]), _settled(len(pages))
    grid, count = _SIZES[max(least for least in _SIZES if least <= settled)]
    # Whether a page is in the sample hardly depends on which others there are.
    lots = [zlib.crc32(f"{page.url}{page.title}".encode(errors="replace")) for page in pages[:settled]]
    sample = np.argsort(lots, kind="stable")[:_MOST_LEARNT_FROM]
    codebook = yield from train(vectors[sample], grid)
    cells = np.zeros(len(pages), np.intp)
    for start in range(0, len(pages), _PLACED_AT_A_TIME):
        yield Progress("Placing the pages", start, len(pages))
        cells[start : start + _PLACED_AT_A_TIME] = nearest_cells(vectors[start : start + _PLACED_AT_A_TIME], codebook)
    sizes = np.bincount(cells[:settled], minlength=len(codebook))
    region_of = regions_of(
        codebook, sizes, grid, min(count, int(np.count_nonzero(sizes)), settled // _PAGES_A_REGION + 1)
    )

    yield Progress("Naming the regions", 0, 0)
    members: dict[int, list[MapPage]] = {}
    for page, cell, region in zip(pages, cells.tolist(), region_of[cells].tolist(), strict=True):
        page.cell = cell
        members.setdefault(region, []).append(page)
    order = sorted(members, key=lambda region: -sizes[region_of == region].sum())
    inside = [members[region] for region in order]
    telling = yield from telling_words(inside)
    regions = [
        Region(name_of(own, words), list(words), _main_topic(own), np.flatnonzero(region_of == region).tolist())
        for region, own, words in zip(order, inside, telling, strict=True)
    ]
    return PageMap(grid.columns, grid.rows, regions, pages[::-1], left_out)


def _main_topic(pages: list[MapPage]) -> str:
    tops = Counter(page.topic.partition("/")[0] for page in pages if page.topic)
    return max(tops, key=tops.__getitem__, default="")
