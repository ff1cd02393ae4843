"""JSON lists, JSON Lines and fastText's lines, as tables."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from sidecat.errors import SidecatError
from sidecat.inputs.table import Record, Table

STARTS_AS_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{])')
FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)")


def parsed_json(name: object, text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except ValueError as error:
        raise SidecatError(f"{name}: its JSON is damaged or cut off: {error}.") from error
    except RecursionError as error:
        raise SidecatError(f"{name}: its JSON is nested more than 100 deep.") from error


def is_json_lines(lines: list[str]) -> bool:
    with suppress(SidecatError):
        return len(lines) > 1 and isinstance(parsed_json("", lines[0]), dict)
    return False


def listed_table(name: str, data: Any) -> Table:
    """From a list of objects, which may be the only list in an object: {"items": [...]}."""
    if isinstance(data, dict):
        lists = [value for value in data.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
        data = lists[0] if len(lists) == 1 else [data]
    return _table(name, enumerate(data if isinstance(data, list) else [data], start=1), "entry")


def json_lines_table(name: str, lines: Iterable[str]) -> Table:
    def objects() -> Iterator[tuple[int, object]]:
        for number, line in enumerate(lines, start=1):
            try:
                if line.strip():
                    yield number, json.loads(line)
            except (ValueError, RecursionError) as error:
                hint = "" if line.endswith("\n") else " The file seems to be cut off."
                raise SidecatError(f"{name}, line {number}: each line must be one whole JSON object.{hint}") from error

    return _table(name, objects(), "line")


def _table(name: str, objects: Iterable[tuple[int, object]], unit: str) -> Table:
    """An object may leave out a field, so the header grows as new ones come."""
    header: list[str] = []
    seen: set[str] = set()

    def rows() -> Iterator[Record]:
        for number, found in objects:
            if not isinstance(found, dict):
                raise SidecatError(f"{name}, {unit} {number}: each {unit} must be one whole JSON object.")
            if not seen.issuperset(found):
                header.extend(key for key in found if key not in seen)
                seen.update(found)
            yield Record(number, [found.get(key) for key in header])

    return Table(name, header, rows(), unit)


def fasttext_table(name: str, lines: Iterable[str]) -> Table:
    rows = (
        Record(number, [FASTTEXT_LABEL.sub("", line).strip(), [x.rstrip(",") for x in FASTTEXT_LABEL.findall(line)]])
        for number, line in enumerate(lines, start=1)
        if line.strip()
    )
    return Table(name, ["text", "label"], rows)
