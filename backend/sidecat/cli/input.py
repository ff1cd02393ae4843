"""Reading JSON Lines from a file or standard input."""

from collections.abc import Iterator
from functools import partial
from typing import TextIO, TypeVar

import click

from sidecat.errors import SidecatError

Shape = TypeVar("Shape")
text_file = click.File(encoding="utf-8-sig")
_LONGEST_LINE = 32 << 20


def lines(file: TextIO) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    try:
        for number, line in enumerate(iter(partial(file.readline, _LONGEST_LINE + 1), ""), start=1):
            if len(line) > _LONGEST_LINE:
                raise SidecatError(f"{file.name}, line {number}: longer than {_LONGEST_LINE >> 20} MiB.")
            if line.strip():
                yield number, line
    except UnicodeDecodeError as error:
        raise SidecatError(f"{file.name} is not UTF-8 text. Save it as UTF-8.") from error


def json_lines(file: TextIO, shape: type[Shape]) -> Iterator[Shape]:
    import msgspec

    for number, line in lines(file):
        try:
            yield msgspec.json.decode(line, type=shape)
        except msgspec.ValidationError as error:
            raise SidecatError(f"{file.name}, line {number}: {error}") from error
        except (msgspec.DecodeError, RecursionError) as error:
            raise SidecatError(
                f"{file.name}, line {number}: each line must be one whole JSON object ({error})"
            ) from error
