"""From plain and compressed files to text, within limits."""

import bz2
import codecs
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from sidecat.errors import SidecatError

LONGEST_DOCUMENT = 16 << 20
MOST_CHARACTERS = 2 << 30
MOST_LINES = 20_000_000
UTF_8 = "utf-8-sig"
_PIECE, _LONGEST_JSON = 1 << 20, 256 << 20
_AS_BROWSERS_READ = {"ascii": "cp1252", "latin_1": "cp1252", "iso8859_9": "cp1254", "shift_jis": "cp932"}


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
            f"{path} is not text in one encoding throughout. Save it as UTF-8, or name its --encoding."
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
        for piece in iter(partial(file.read, _PIECE), b""):
            allowance.spend(len(piece), piece.count(b"\n"))


def encoding_of(raw: bytes) -> str:
    with suppress(UnicodeError):  # What is valid UTF-8 is never anything else, whatever charset it declares.
        raw.decode()
        return UTF_8
    # A guess would overrule a page's own word where it has few accents.
    declared = any_specified_encoding(raw) if raw[:100].lstrip().startswith(b"<") else None
    if declared and not declared.startswith("utf"):
        with suppress(UnicodeError):
            raw.decode(declared := _AS_BROWSERS_READ.get(declared, declared))
            return declared
    matches = from_bytes(raw)
    if not (best := matches.best()):
        raise UnicodeError("no encoding fits")
    # A few accents fit many code pages equally well, and Windows' Western one is by far the commonest.
    as_good = (each for each in matches if each.chaos <= best.chaos and each.coherence > best.coherence - 0.05)
    return "cp1252" if any("cp1252" in each.could_be_from_charset for each in as_good) else best.encoding


def checked_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError as error:
        raise SidecatError(f"There is no text encoding called “{name}”.") from error
    return name


def decoded(raw: bytes, encoding: str | None = None) -> str:
    return raw.decode(checked_encoding(encoding) if encoding else encoding_of(raw)).removeprefix("\ufeff")


class TextFile:
    """Its lines, read once and as a stream. Each ends in \\n, except perhaps the last."""

    def __init__(self, path: Path, encoding: str | None, allowance: Allowance) -> None:
        self.path, self._allowance = path, allowance
        # Unless it is given, it is known from the first piece that is not ASCII.
        self.encoding = encoding and checked_encoding(encoding)
        self.has_byte_order_mark = False

    def _pieces(self) -> Iterator[str]:
        decoder = None
        with reading(self.path), unpacked(self.path) as file:
            for piece in iter(partial(file.read, _PIECE), b""):
                if not self.encoding and not piece.isascii():
                    # Whole lines, so that no character is cut in two. UTF-16 is cut well at any even length.
                    piece += b"" if b"\0" in piece else file.readline(LONGEST_DOCUMENT)
                    self.encoding = encoding_of(piece)
                if self.encoding and not decoder:
                    decoder = codecs.getincrementaldecoder(self.encoding)()
                    self.has_byte_order_mark = piece.startswith(codecs.BOM_UTF8)
                yield decoder.decode(piece) if decoder else piece.decode()
            yield decoder.decode(b"", final=True) if decoder else ""

    def lines(self) -> Iterator[str]:
        newlines, unfinished, number = io.IncrementalNewlineDecoder(None, translate=True), "", 1
        for piece in self._pieces():
            text = newlines.decode(piece, final=not piece)
            *lines, rest = (text if unfinished or number > 1 else text.removeprefix("\ufeff")).split("\n")
            self._allowance.spend(len(piece), len(lines))
            if lines:
                lines[0], unfinished = unfinished + lines[0], ""
            unfinished += rest
            # A whole list of JSON may stand on the first line.
            longest = _LONGEST_JSON if number == 1 and (lines or [unfinished])[0].startswith("[") else LONGEST_DOCUMENT
            if len((lines or [unfinished])[0]) > longest:
                raise SidecatError(f"{self.path}, line {number}: longer than {longest >> 20} MiB.")
            number += len(lines)
            yield from (line + "\n" for line in lines)
        if unfinished:
            yield unfinished
