"""The shapes of `POST /v1/sort` and `sidecat sort`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sidecat.filing.schema import Filing
from sidecat.item import Item, Text
from sidecat.store.feedback import Preferable

MOST_RESULTS = 2000


class Earlier(Struct):
    """Where an earlier answer put a result. Sent back with it, it keeps the tree steady as more results arrive."""

    topics: Annotated[list[Text], Meta(max_length=8)]
    group: Text | None = None


class Result(Item):
    earlier: Earlier | None = None


class SortRequest(Struct):
    results: Annotated[list[Result], Meta(max_length=MOST_RESULTS)]
    query: Text | None = None
    # The paths, kinds and sites that the user has chosen. They stay on offer as more results arrive.
    selected: Annotated[list[Text], Meta(max_length=8)] = []


class SortedResult(Filing, kw_only=True):
    # The muted topic, kind or site that folds it away.
    muted: str | None = None


class Group(Struct, omit_defaults=True):
    label: str
    results: list[int]
    # No label tells it from the other results, so it gets no row.
    vague: bool = False
    # The parts of a page's main subject. They need not cover it.
    aspects: list["Group"] = []


class TreeNode(Struct, omit_defaults=True):
    name: str
    results: list[int]
    children: list["TreeNode"]
    kind: Literal["topic", "group", "other", "languages", "more"]
    # The topics that the row stands for, outermost first: several where a lone child is merged into its parent.
    paths: list[str] = []
    # The group that the row is, or that lends it its label.
    label: str | None = None
    pinned: bool = False


class Chip(Struct, omit_defaults=True):
    """A kind, a site or a language to narrow the results by."""

    name: str
    results: list[int]
    pinned: bool = False


class Muted(Struct):
    facet: Preferable
    name: str
    results: list[int]


class SortAnswer(Struct, omit_defaults=True):
    results: list[SortedResult]
    groups: list[Group]
    tree: list[TreeNode]
    kinds: list[Chip]
    sites: list[Chip]
    muted: list[Muted]
    # By ISO 639-1 code, where the page mixes languages.
    languages: list[Chip] = []
    # The topic that covers the page, and so has no row.
    about: str | None = None
    # Why the user's feedback could not be applied.
    notice: str | None = None
