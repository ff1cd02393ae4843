"""How to read a corpus, and which of a table's columns are its text and its label."""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

# Every one of these that a table has is read, in this order.
_TEXT_NAMES = (
    *("title", "headline", "subject", "text", "texts", "body", "content", "contents", "description", "snippet"),
    *("abstract", "summary", "document", "article", "message", "review", "comment", "sentence", "question", "html"),
)
# Only where a table has nothing better.
_LAST_RESORTS = ("name", "url")
# The first of these that a table has is read.
_LABEL_NAMES = (
    *("label", "labels", "class", "classes", "category", "categories", "topic", "topics", "path", "tag", "tags"),
    *("target", "class name", "label name", "category name", "category path", "topic path"),
)


class Layout(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Columns go by name, or by number from 1 in a table without a header."""

    text: tuple[str, ...] = ()
    label: str | None = None
    # A column whose values keep documents together in cross-validation.
    group: str | None = None
    # Between the labels of one document. By default | or ;
    label_separator: str | None = None
    # Between the steps of a path. By default / or > or ›
    path_separator: str | None = None
    encoding: str = "utf-8-sig"
    # Cut paths to this many levels.
    depth: Annotated[int, Meta(ge=1)] | None = None
    # Keep only the labels under these topics, and leave out those under these.
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()

    @property
    def is_headless(self) -> bool:
        return bool(self.text) and all(name.isdecimal() for name in self.text)


class Row(NamedTuple):
    text: str
    # As written: a string, or in JSON also a number, a list or null.
    label: object
    source: str
    group: str = ""


class Columns(NamedTuple):
    """Positions in a header."""

    text: list[int]
    label: int | None
    group: int | None
    is_html: bool


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip(' "#').casefold()


def find_columns(header: Sequence[str], layout: Layout) -> Columns:
    names = [_plain(name) for name in header]

    def present(wanted: Sequence[str]) -> list[int]:
        return [names.index(name) for name in map(_plain, wanted) if name in names]

    label = next(iter(present([layout.label] if layout.label else _LABEL_NAMES)), None)
    group = next(iter(present([layout.group or "\0"])), None)
    # Such as "Ticket text". Only beside a label, or a title above the header could pass for one.
    qualified = [at for at, name in enumerate(names) if label is not None and name.rpartition(" ")[2] in _TEXT_NAMES]
    obvious = [at for at in present(_TEXT_NAMES) or qualified or present(_LAST_RESORTS) if at not in (label, group)]
    text = present(layout.text) if layout.text else obvious
    return Columns(text, label, group, any(names[at] == "html" for at in text))


def lack(header: Sequence[str], layout: Layout, labelled: bool) -> str | None:
    """What the header lacks, as the end of a sentence about its file."""
    names, columns = set(map(_plain, header)), find_columns(header, layout)
    has = "Its columns are: " + ", ".join(name[:30] for name in header[:20])
    asked = [*layout.text, *filter(None, [layout.label, layout.group])]
    if missing := [name for name in asked if _plain(name) not in names]:
        return f"has no column called “{missing[0]}”. {has}."
    if labelled and columns.label is None:
        return f"has no label column, such as “label” or “category”. {has}. Name it with --label."
    if not columns.text:
        return f"has no text column, such as “text” or “title”. {has}. Name it with --text."
    return None
