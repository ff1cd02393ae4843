"""CSV, TSV and JSON Lines."""

import csv
import html
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from sidecat.errors import SidecatError
from sidecat.model.trained.terms import Html
from sidecat.workbench.corpora.files import LONGEST_DOCUMENT, Allowance, kind_of, lines_of
from sidecat.workbench.corpora.layout import Columns, Layout, Row, find_columns, lack

_JSON = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", ".tab", *_JSON)
_DELIMITERS = "\t,;|"
_LINES_ABOVE_HEADER, _LINES_SAMPLED = 30, 1000
_TOO_FEW = "Either the file is cut off, or this line is not one of its rows."
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')

csv.field_size_limit(LONGEST_DOCUMENT)


def table_rows(path: Path, layout: Layout, labelled: bool, allowance: Allowance) -> Iterator[Row]:
    lines = lines_of(path, layout.encoding, allowance)
    sample = list(islice(lines, _LINES_SAMPLED))
    first = next((line.lstrip() for line in sample if line.strip()), "")
    if not first:
        raise SidecatError(f"{path} is empty.")
    if "\0" in first:
        raise SidecatError(f"{path} is not a UTF-8 text table. Save it as CSV in UTF-8, or name its --encoding.")
    if first.startswith("[") and kind_of(path) in _JSON:
        raise SidecatError(f"{path} is one JSON list. Write it as JSON Lines: one object a line.")
    if first.startswith("{") or kind_of(path) in _JSON:
        return _json_rows(path, chain(sample, lines), layout, labelled)
    return _delimited_rows(path, sample, lines, layout, labelled)


def _row(cells: Sequence[object], columns: Columns, source: str) -> Row:
    parts = [_as_text(cells[at]) for at in columns.text]
    if columns.is_html and len(parts) > 1:
        parts[:-1] = map(html.escape, parts[:-1])
    text = "\n".join(filter(None, parts))
    label = None if columns.label is None else cells[columns.label]
    group = "" if columns.group is None else _as_text(cells[columns.group]).strip()
    return Row(Html(text) if columns.is_html else text, label, source, group)


def _as_text(cell: object) -> str:
    if isinstance(cell, list):
        return " ".join(map(str, cell))
    return "" if cell is None else str(cell)


def _json_rows(path: Path, lines: Iterable[str], layout: Layout, labelled: bool) -> Iterator[Row]:
    columns_of = lru_cache(64)(lambda keys: find_columns(keys, layout))
    records = _records(path, lines)
    # A record may leave out a field, so the first few show which there are.
    sample = list(islice(records, 100))
    if lacking := lack(list(dict.fromkeys(key for _, record in sample for key in record)), layout, labelled):
        raise SidecatError(f"{path} {lacking}")
    for number, record in chain(sample, records):
        yield _row(list(record.values()), columns_of(tuple(record)), f"{path}:{number}")


def _records(path: Path, lines: Iterable[str]) -> Iterator[tuple[int, dict[str, object]]]:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                hint = "" if line.endswith("\n") else " The file seems to be cut off."
                raise SidecatError(f"{path}, line {number}: each line must be one whole JSON object.{hint}")
            yield number, record


def _find_header(path: Path, sample: list[str], layout: Layout, labelled: bool) -> tuple[list[str], str, int]:
    """The header, its delimiter, and the number of lines before the first row. A title may stand above it."""
    candidates = [
        ([cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))], delimiter, at)
        for at, line in enumerate(sample[:_LINES_ABOVE_HEADER], start=1)
        for delimiter in sorted(_DELIMITERS, key=lambda mark: (mark != "\t" or mark not in line, -line.count(mark)))
        if line.strip()
    ]
    if layout.is_headless and candidates:
        cells, delimiter, at = candidates[0]
        candidates = [([str(number + 1) for number in range(len(cells))], delimiter, at - 1)]
    for header, delimiter, at in candidates:
        if not lack(header, layout, labelled):
            return header, delimiter, at
    near = (
        cells for cells, _, _ in candidates if (found := find_columns(cells, layout)).text or found.label is not None
    )
    likeliest = next(chain(near, (cells for cells, _, _ in candidates)), [])
    raise SidecatError(f"{path} {lack(likeliest, layout, labelled)}")


def _split(
    path: Path, lines: Iterable[str], delimiter: str, quoting: bool, start: int
) -> Iterator[tuple[int, list[str]]]:
    if not quoting:
        for number, line in enumerate(lines, start=start + 1):
            cells = line.rstrip("\n").split(delimiter)
            yield number, list(map(_unquoted, cells)) if '"' in line else cells
        return
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    begins = start + 1
    try:
        for cells in reader:
            yield begins, cells
            begins = start + reader.line_num + 1
    except csv.Error as error:
        cause = "a quote is never closed. Is the file cut off?" if "end of data" in str(error) else f"{error}."
        raise SidecatError(f"{path}, line {begins}: {cause}") from error


def _unquoted(cell: str) -> str:
    return found[1].replace('""', '"') if (found := _QUOTED.fullmatch(cell)) else cell


def _delimited_rows(
    path: Path, sample: list[str], rest: Iterator[str], layout: Layout, labelled: bool
) -> Iterator[Row]:
    header, delimiter, start = _find_header(path, sample, layout, labelled)
    columns, width = find_columns(header, layout), len(header)
    needed = max(*columns.text, columns.label or 0, columns.group or 0) + 1
    # In most TSV files a quote is an ordinary character. It is not where rows run over several lines.
    quoting = delimiter != "\t" or any(line.count("\t") != width - 1 for line in sample[start:] if line.strip())
    quoting = quoting and (delimiter != "\t" or any('\t"' in "\t" + line for line in sample))
    for number, cells in _split(path, chain(sample[start:], rest), delimiter, quoting, start):
        if not any(map(str.strip, cells)) or cells == header:
            continue
        if len(cells) < needed or any(map(str.strip, cells[width:])):
            cause = _TOO_FEW if len(cells) < width else "Put a text that holds the delimiter in quotes."
            raise SidecatError(f"{path}, line {number}: {len(cells)} of {width} columns. {cause}")
        yield _row(cells, columns, f"{path}:{number}")
