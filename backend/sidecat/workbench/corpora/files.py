"""Opening plain and compressed files, within limits."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from sidecat.errors import SidecatError

LONGEST_DOCUMENT = 16 << 20
MOST_CHARACTERS = 2 << 30
MOST_LINES = 20_000_000


def _only_member(path: Path) -> IO[bytes]:
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/") and not name.startswith("__MACOSX")]
        if len(names) != 1:
            raise SidecatError(f"{path} holds {len(names)} files, not one table. Unpack it, and name the folder.")
        return archive.open(names[0])


_OPENERS: dict[str, Callable[[Path], Any]] = {
    ".gz": gzip.open,
    ".tgz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zip": _only_member,
}


def kind_of(path: Path) -> str:
    """The suffix, under any compression."""
    return (Path(path.stem) if path.suffix.lower() in _OPENERS else path).suffix.lower()


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns the ways that unpacking and decoding fail into messages."""
    try:
        yield
    except (EOFError, tarfile.ReadError, zipfile.BadZipFile) as error:
        raise SidecatError(f"{path} is cut off, or not the archive that its name says ({error}).") from error
    except UnicodeError as error:
        raise SidecatError(
            f"{path} is not in the expected encoding. Save it as UTF-8, or name its own, as in --encoding cp1252."
        ) from error
    except (OSError, lzma.LZMAError, zlib.error, tarfile.TarError, NotImplementedError) as error:
        raise SidecatError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error


def unpacked(path: Path) -> IO[bytes]:
    opener = _OPENERS.get(path.suffix.lower())
    return opener(path) if opener else path.open("rb")


class Allowance:
    """Counts what one corpus has unpacked."""

    def __init__(self, path: Path, is_limited: bool = True) -> None:
        self._path, self._is_limited, self._characters, self._lines = path, is_limited, 0, 0

    def spend(self, characters: int, lines: int = 1) -> None:
        self._characters += characters
        self._lines += lines
        if self._is_limited and (self._characters > MOST_CHARACTERS or self._lines > MOST_LINES):
            limit = f"{MOST_CHARACTERS >> 30} GiB or {MOST_LINES:,} lines"
            raise SidecatError(f"{self._path} unpacks to more than {limit}, the limit for a corpus.")

    def lines(self, file: IO[str], name: object) -> Iterator[str]:
        for number, line in enumerate(iter(partial(file.readline, LONGEST_DOCUMENT + 1), ""), start=1):
            if len(line) > LONGEST_DOCUMENT:
                raise SidecatError(f"{name}, line {number}: longer than {LONGEST_DOCUMENT >> 20} MiB.")
            self.spend(len(line))
            yield line


def check_size(path: Path) -> None:
    """Unpacking alone is many times quicker than parsing, so a file past the limits is refused soon, in no memory."""
    allowance = Allowance(path)
    with reading(path), unpacked(path) as file:
        for piece in iter(partial(file.read, 1 << 20), b""):
            allowance.spend(len(piece), piece.count(b"\n"))


def lines_of(path: Path, encoding: str, allowance: Allowance) -> Iterator[str]:
    with reading(path), unpacked(path) as file:
        try:
            text = io.TextIOWrapper(file, encoding)
        except LookupError as error:
            raise SidecatError(f"There is no text encoding called “{encoding}”.") from error
        yield from allowance.lines(text, path)
