"""Excel's and LibreOffice's workbooks."""

import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from sidecat.errors import SidecatError
from sidecat.inputs.table import ROWS_ABOVE_HEADER, Knows, Record, Table, below_its_header, known_names
from sidecat.inputs.text import reading

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# A sheet is held in memory whole.
_MOST_UNPACKED_BYTES = 1 << 30


def is_workbook(path: Path) -> bool:
    if path.suffix.lower() in WORKBOOKS:
        return True
    if not path.is_file() or not zipfile.is_zipfile(path):
        return False
    with reading(path), zipfile.ZipFile(path) as archive:
        return not {"xl/workbook.xml", "content.xml"}.isdisjoint(archive.namelist())


def _as_shown(cell: object) -> str:
    """A sheet keeps every number as a float. Dates come out as ISO 8601."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _rows(sheet: CalamineSheet) -> Iterator[Record]:
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        yield Record(number, list(map(_as_shown, cells)))


def workbook_table(path: Path, sheet: str | None, knows: Knows) -> Table:
    """Without `sheet`, the only one that has a table in it."""
    if zipfile.is_zipfile(path):
        with reading(path), zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_BYTES:
                raise SidecatError(f"{path} unpacks to more than {_MOST_UNPACKED_BYTES >> 30} GiB. Save it as CSV.")
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        names = [each.name for each in book.sheets_metadata if sheet or each.visible == SheetVisibleEnum.Visible]
        wanted = [name for name in names if not sheet or name.casefold() == sheet.casefold()]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted]
    except CalamineError as error:
        raise SidecatError(
            f"{path} is damaged, locked, too large or not a workbook ({error}). Save it as CSV."
        ) from error
    if not wanted:
        raise SidecatError(f"{path} has no sheet called “{sheet}”. Its sheets are: {', '.join(names)}.")
    if not (filled := [each for each in sheets if each.height]):
        raise SidecatError(f"{path} is empty.")
    known = [max(known_names(row, knows) for row in islice(_rows(each), ROWS_ABOVE_HEADER)) for each in filled]
    tables = [each for each, count in zip(filled, known, strict=True) if count >= min(max(known), 2)]
    if len(tables) > 1:
        listed = ", ".join(each.name for each in tables)
        raise SidecatError(f"{path} has several sheets: {listed}. Name one with --sheet.")
    name = f"{path} (sheet “{tables[0].name}”)" if len(names) > 1 else str(path)
    return below_its_header(name, _rows(tables[0]), knows, "row")
