"""Reading the flat lists that services export, and tables that someone typed."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sidecat.bookmarks.exports.dates import Dates
from sidecat.bookmarks.exports.export import Export, new_root
from sidecat.bookmarks.exports.shelves import Shelves, folder_path, state_attributes
from sidecat.bookmarks.tree import Node, check_counts
from sidecat.errors import SidecatError
from sidecat.inputs.table import Record, Table, as_text, flag, plain_name

# What each field goes by, the likelier name first.
_NAMES = {
    "url": ("url", "href", "link", "address", "uri", "web address", "website", "web site", "urls", "links"),
    # Pinboard's title is its `description`; for the others, that is a note.
    "title": ("title", "name", "page title", "site name", "headline", "description", "titel", "titre", "título"),
    "folder": (
        "folder",
        "folder path",
        "folders",
        "category",
        "collection",
        "path",
        "topic",
        "group",
        "list",
        "ordner",
        "dossier",
        "carpeta",
        "kategorie",
        "catégorie",
        "categoría",
    ),
    "tags": ("tags", "labels", "tag", "label", "keywords", "document tags"),
    "add_date": (
        *("time added", "saved at", "created", "created at", "date added", "creation date", "date created", "added"),
        *("add date", "added on", "saved", "saved date", "date saved", "timestamp", "time", "date"),
        *("datum", "fecha"),
    ),
    "last_modified": ("updated at", "updated", "modified", "last modified", "date modified"),
    "status": ("status", "state"),
    "archived": ("is archived", "archived", "read", "is read"),
    "favorite": ("favorite", "favourite", "is starred", "starred", "is favorite"),
    "toread": ("toread", "to read", "unread"),
    "private": ("private", "is private"),
    "shared": ("shared", "public", "is public"),
}
_NOTES = (
    *("description", "extended", "note", "notes", "comment", "comments", "summary", "selection", "excerpt"),
    *("highlights", "annotations"),
)
_KNOWN = frozenset(name for names in (*_NAMES.values(), _NOTES) for name in names)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?! )", re.I)
_HOST = re.compile(r"(?:[\w-]+\.)+[^\W\d_]{2,}(?::\d+)?(?:[/?#]\S*)?")
_WEB = re.compile(r"(?:https?://|www\.)\S+", re.I)


def knows(name: str) -> bool:
    return name in _KNOWN


def _field_name(title: str) -> str:
    """`Bookmark title` and `Folder name` are `title` and `folder`."""
    name = plain_name(title)
    shorter = re.sub(r"^(?:bookmark|page|link|site|article|item) | names?$", "", name)
    return shorter if not knows(name) and knows(shorter) else name


def whole_address(written: str) -> str | None:
    """People leave out the https://."""
    return f"https://{written}" if _HOST.fullmatch(written[:2000]) else written if _SCHEME.match(written) else None


def _columns(table: Table) -> dict[str, int]:
    """Where each field is. An address and a title are also known by their content."""
    names, columns = list(map(_field_name, table.header)), dict[str, int]()
    for field, its_names in _NAMES.items():
        named = [names.index(name) for name in its_names if name in names]
        if found := [at for at in named if field == "title" or table.column(at)] or named:
            columns[field] = found[0]

    def share(at: int, pattern: re.Pattern[str]) -> float:
        return sum(bool(pattern.fullmatch(as_text(cell).strip()[:2000])) for cell in table.column(at)) / rows

    rows, free = max(len(table.sample), 1), [at for at in range(len(names)) if at not in columns.values()]
    if "url" not in columns or not any(whole_address(as_text(cell).strip()) for cell in table.column(columns["url"])):
        pictures = {at for at in free if re.search("cover|image|icon|thumbnail|picture", names[at])}
        linked = [at for pattern in (_WEB, _HOST) for at in free if at not in pictures and share(at, pattern) > 0.5]
        columns |= {"url": linked[0]} if linked else {}
    if "title" not in columns:
        worded = [at for at in free if at != columns.get("url") and share(at, re.compile(r"(?s).*[^\W\d_]{2}.*")) > 0.5]
        worded = [at for at in worded if names[at] not in _NOTES and names[at] != "id" and share(at, _WEB) < 0.5]
        # Titles differ from row to row, as folders and people's names do not.
        variety = {at: len(set(map(as_text, table.column(at)))) for at in worded}
        columns |= {"title": max(variety, key=variety.__getitem__)} if worded else {}
    return columns


def from_table(table: Table, day_first: bool | None) -> Export | None:
    if any(_WEB.search(name) for name in table.header):
        table.number_columns()
    if "url" not in (columns := _columns(table)):
        if sum(knows(plain_name(name)) for name in table.header) > 2:
            raise SidecatError("The export has no url column or field.")
        return None
    records: list[Record] = []
    for record in table:
        records.append(record)
        check_counts(len(records))
    return _List(table, records, columns, day_first).export()


def _cell(record: Record, at: int | None) -> Any:
    return record.cells[at] if at is not None and at < len(record.cells) else None


class _List:
    def __init__(self, table: Table, records: list[Record], columns: dict[str, int], day_first: bool | None) -> None:
        self._table, self._records, self._columns = table, records, columns
        names = list(map(_field_name, table.header))
        self._notes = [
            names.index(name) for name in _NOTES if name in names and names.index(name) != columns.get("title")
        ]
        # Pinboard's tags hold no spaces, Pocket's no bars, and the others' no commas.
        self._between_tags = r"\s" if names[columns["url"]] == "href" and "extended" in names else "[|,;]"
        dates = (self._text(record, field) for record in records for field in ("add_date", "last_modified"))
        self._dates = Dates(dates, day_first)

    def export(self) -> Export:
        shelves, heading = Shelves(root := new_root([])), ""
        for record in self._records:
            folder = _cell(record, self._columns.get("folder"))
            # A row with nothing but a folder's name heads those below it.
            if isinstance(folder, str) and "".join(map(as_text, record.cells)).strip() == folder.strip() != "":
                heading = folder
                continue
            folder = folder or heading
            path = _names(folder) if isinstance(folder, list | dict) else folder_path(as_text(folder))
            shelves.put(self._bookmark(record), path)
        read = {*self._columns.values(), *self._notes}
        unread = [
            title[:40] or f"column {at + 1}"
            for at, title in enumerate(self._table.header)
            if at not in read and any(as_text(_cell(record, at)).strip() for record in self._records)
        ]
        notes = [f"These fields were not understood, and are not in the copy: {', '.join(unread[:30])}."] * bool(unread)
        return Export(root, (*self._table.notes, *notes, *self._dates.notes()))

    def _text(self, record: Record, field: str) -> str:
        return as_text(_cell(record, self._columns.get(field))).strip()

    def _bookmark(self, record: Record) -> Node:
        if not (url := whole_address(written := self._text(record, "url"))):
            only = f", only “{written[:60]}”" if written else ""
            raise SidecatError(f"{self._table.place(record)} has no whole address{only}. Mend or remove it.")
        attributes, notes = self._states(record), [_note(_cell(record, at)) for at in self._notes]
        for field in ("add_date", "last_modified"):
            if (date := self._text(record, field)) and (count := self._dates.seconds(date)):
                attributes[field] = count
            elif date:
                notes.append(f"{self._table.header[self._columns[field]]}: {date}")
        if tags := self._tags(_cell(record, self._columns.get("tags"))):
            attributes["tags"] = ",".join(tags)
        note = "\n".join(dict.fromkeys(filter(None, notes)))
        return Node(title=self._text(record, "title"), url=url, attributes=attributes, note=note)

    def _states(self, record: Record) -> dict[str, str]:
        attributes = state_attributes(plain_name(state).rstrip(".")) if (state := self._text(record, "status")) else {}
        for field in ("archived", "shared", "private", "toread", "favorite"):
            if not (written := self._text(record, field)):
                continue
            # A typed table marks a yes in any way, such as an x or a star.
            is_set = flag(written) is not False and written.casefold() not in ("n", "-")
            if field == "archived":
                attributes |= state_attributes("archive" if is_set else "unread")
            else:
                attributes["private" if field == "shared" else field] = str(int(is_set != (field == "shared")))
        return attributes

    def _tags(self, tags: Any) -> list[str]:
        if isinstance(tags, str) and tags.startswith("["):  # Instapaper puts JSON into its cell.
            with suppress(ValueError):
                tags = json.loads(tags)
        return _names(tags if isinstance(tags, list | dict) else re.split(self._between_tags, as_text(tags)))


def _names(listed: Sequence[Any] | dict[str, Any]) -> list[str]:
    """Services list tags and folders by name, or as objects that have one."""

    def name_of(each: Any) -> Any:
        return (each.get("name") or each.get("label") or each.get("title")) if isinstance(each, dict) else each

    if isinstance(listed, dict):
        listed = [listed] if isinstance(name_of(listed), str) else list(listed)
    return [name for each in listed if (name := as_text(name_of(each)).strip())]


def _note(cell: Any) -> str:
    """wallabag's annotations are objects, each with the words that were marked and a remark on them."""
    if isinstance(cell, list):
        return "\n".join(filter(None, map(_note, cell)))
    if isinstance(cell, dict):
        return _note([cell.get(name) for name in ("quote", "text", "note", "annotation")])
    return as_text(cell).strip()
