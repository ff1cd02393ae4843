"""Reading the flat lists that services export as JSON or CSV: Pinboard, Delicious, Pocket, Instapaper, Raindrop."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from sidecat.bookmarks.exports.export import Export, new_root, seconds
from sidecat.bookmarks.tree import Node, check_counts
from sidecat.errors import SidecatError

_ADDRESSES = ("url", "href")
_TITLES = ("title", "name", "description")
_NOTES = ("description", "extended", "note", "notes", "selection", "excerpt", "highlights")
_DATES = ("time_added", "time", "timestamp", "created", "created_at", "date_added")
# A list that has other columns, and none of these, could be any table with links in it.
_SIGNS = {*_DATES, *_NOTES, "tags", "folder", "status"}
_STATES = ("unread", "archive", "read archive", "starred", "unsorted")
_YES = ("1", "yes", "true")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.I)
_HEADER_WITHIN_LINES = 20
_LONGEST_CELL = 16 << 20


class Shelves:
    """Services call Unread and Archive folders, but those are states, and what is in them is unfiled."""

    def __init__(self, root: Node) -> None:
        self._contents = {"": root.children if root.children is not None else []}

    def put(self, node: Node, shelf: str) -> None:
        if (state := shelf.casefold()) in _STATES:
            node.attributes |= _state(state)
            shelf = ""
        if shelf not in self._contents:
            self._contents[shelf] = []
            self._contents[""].append(Node(title=shelf, children=self._contents[shelf]))
        self._contents[shelf].append(node)


def _state(name: str) -> dict[str, str]:
    return {"toread": "1"} if name == "unread" else {"status": name.removeprefix("read ")}


def from_json(records: list[Any]) -> Export | None:
    first = [record for record in records[:_HEADER_WITHIN_LINES] if isinstance(record, dict)]
    if not _is_header(_field_name(name) for record in first for name in record):
        return None
    return _export((f"Entry {number}", record) for number, record in enumerate(records, start=1))


def from_csv(text: str) -> Export | None:
    lines = io.StringIO(text)
    csv.field_size_limit(_LONGEST_CELL)
    for skipped, line in enumerate(islice(lines, _HEADER_WITHIN_LINES), start=1):
        for delimiter in ",;\t|":
            header = next(csv.reader([line[:2000]], delimiter=delimiter, skipinitialspace=True))
            if _is_header(map(_field_name, header)):
                return _export(_rows(lines, header, delimiter, skipped))
    return None


def _rows(lines: io.StringIO, header: list[str], delimiter: str, skipped: int) -> Iterator[tuple[str, dict[str, str]]]:
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            place = f"Line {skipped + rows.line_num}"
            if any(cell.strip() for cell in row[len(header) :]):
                raise SidecatError(
                    f"{place} has more cells than the header. Put quotes around text with “{delimiter}”."
                )
            if any(cell.strip() for cell in row) and row != header:
                yield place, dict(zip(header, row, strict=False))
    except csv.Error as error:
        raise SidecatError(f"Line {skipped + rows.line_num} is not valid CSV: {error}.") from error


def _field_name(name: str) -> str:
    """`Time Added` and `timeAdded` are `time_added`."""
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", name.strip()).lower()


def _is_header(names: Iterable[str]) -> bool:
    found = set(names) - {""}
    others = found - {*_ADDRESSES, "title", "name"}
    if found.isdisjoint(_ADDRESSES):
        if found & {"time_added", "selection", "extended"} and len(found & _SIGNS) > 1:
            raise SidecatError("The export has no url column or field.")
        return False
    return bool(others & _SIGNS) if others else len(found) > 1


def _export(records: Iterable[tuple[str, Any]]) -> Export:
    shelves = Shelves(root := new_root([]))
    for count, (place, record) in enumerate(records, start=1):
        check_counts(count)
        fields = {_field_name(name): value for name, value in record.items()} if isinstance(record, dict) else {}
        shelves.put(_bookmark(place, fields), _text(fields, "folder"))
    return Export(root)


def _text(fields: dict[str, Any], *names: str) -> str:
    return next((str(fields[name]).strip() for name in names if fields.get(name) not in (None, "", [])), "")


def _bookmark(place: str, fields: dict[str, Any]) -> Node:
    if not _SCHEME.match(url := _text(fields, *_ADDRESSES)):
        raise SidecatError(f"{place} has no whole address{f', only “{url[:60]}”' if url else ''}. Mend or remove it.")
    # Pinboard's title is its `description`; for the others, that is a note.
    title = next((name for name in _TITLES if name in fields), "title")
    notes = dict.fromkeys(text for name in _NOTES if name != title and (text := _text(fields, name)))
    attributes = _state(state.casefold()) if (state := _text(fields, "status")) else {}
    if date := _text(fields, *_DATES):
        if (added := seconds(date)) is None:
            raise SidecatError(f"{place}: cannot read the date “{date[:40]}”. Write it as 2024-03-31, or in seconds.")
        attributes["add_date"] = added
    if tags := _tags(fields):
        attributes["tags"] = ",".join(tags)
    if shared := _text(fields, "shared"):
        attributes["private"] = str(int(shared.lower() not in _YES))
    for name in ("private", "toread", "favorite"):
        if flag := _text(fields, name):
            attributes[name] = str(int(flag.lower() in _YES))
    return Node(title=_text(fields, title), url=url, attributes=attributes, note="\n".join(notes))


def _tags(fields: dict[str, Any]) -> list[str]:
    tags = fields.get("tags") or []
    if isinstance(tags, str) and tags.startswith("["):  # Instapaper puts JSON into its cell.
        with suppress(ValueError):
            tags = json.loads(tags)
    if not isinstance(tags, list):
        # Pinboard's tags hold no spaces, Pocket's no bars, and the others' no commas.
        tags = re.split(r"\s" if "href" in fields else "[|,]", str(tags))
    return [name for tag in tags if (name := str(tag).strip())]
