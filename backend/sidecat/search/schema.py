"""The shapes of `POST /v1/sort` and `sidecat sort`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sidecat.store.feedback import Text

MOST_RESULTS = 2000


class Earlier(Struct):
    """Where an earlier answer put a result. Sent back with it, it keeps the tree steady as more results arrive."""

    topics: Annotated[list[Text], Meta(max_length=8)]
    group: Text | None = None


class Result(Struct):
    title: Text
    snippet: Text | None = None
    url: Text | None = None
    site: Text | None = None
    earlier: Earlier | None = None

    @property
    def address(self) -> str:
        return self.url or self.site or ""


class SortRequest(Struct):
    results: Annotated[list[Result], Meta(max_length=MOST_RESULTS)]
    query: Text | None = None


class Chance(Struct):
    path: str
    p: float


class SortedResult(Struct, omit_defaults=True):
    topics: list[Chance]
    best: Chance
    # The model's own filing, whatever the user has taught.
    stock: list[str]
    english: bool = True
    # The id of the correction that filed it.
    correction: int | None = None
    # The muted topic that folds it away.
    muted: str | None = None


class Group(Struct):
    label: str
    results: list[int]


class Node(Struct, omit_defaults=True):
    name: str
    results: list[int]
    children: list["Node"]
    kind: Literal["topic", "group", "other", "languages"]
    # The topics that the row stands for, outermost first: several where a lone child is merged into its parent.
    paths: list[str] = []
    # The group that the row is, or that lends it its label.
    label: str | None = None
    pinned: bool = False


class SortAnswer(Struct, omit_defaults=True):
    results: list[SortedResult]
    groups: list[Group]
    tree: list[Node]
    # Why the user's lessons could not be applied.
    notice: str | None = None
