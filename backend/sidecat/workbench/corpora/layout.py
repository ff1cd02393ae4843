"""How to read a corpus, and what comes of reading it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct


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
    # By default it is told from the bytes.
    encoding: str | None = None
    # Of a workbook that has several tables.
    sheet: str | None = None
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
    url: str = ""


@dataclass
class Account:
    """What was read, for the user to check."""

    source: str
    # As the end of a sentence: which columns, and in what encoding.
    how: str = ""
    text_columns: list[str] = field(default_factory=list)
    label_columns: list[str] = field(default_factory=list)
    # Counts by the reason, such as "without a label".
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def all_notes(self) -> list[str]:
        return [f"Left out {count:,} {reason}." for reason, count in self.left_out.items()] + self.notes
