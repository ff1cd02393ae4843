"""The shapes of a map and of a ring. docs/maps.md describes them."""

from msgspec import Struct

MOST_PAGES = 50_000


class MapPage(Struct):
    title: str
    url: str
    # "" is Other.
    topic: str
    # Cells are numbered row by row.
    cell: int = 0


class Region(Struct):
    name: str
    # What sets its titles apart, best first.
    words: list[str]
    # The commonest top-level topic of its pages.
    topic: str
    cells: list[int]


class PageMap(Struct):
    """A grid of hexagons, in which every second row is shifted half a cell to the right."""

    columns: int
    rows: int
    # Largest first.
    regions: list[Region]
    # Newest first.
    pages: list[MapPage]
    # Past the limit, or in a language that no encoder reads.
    left_out: int


class Use(Struct):
    """A word where it stands in the text."""

    before: str
    word: str
    after: str
    # From 0, the start of the text, to 1.
    at: float


class RingWord(Struct):
    word: str
    count: int
    # All of them, or an even sample.
    uses: list[Use]


class Ring(Struct):
    # The picture. Each word is a `g.word`, in the order of `words`, with a `line` for each of its uses.
    svg: str
    # Most telling first.
    words: list[RingWord]
