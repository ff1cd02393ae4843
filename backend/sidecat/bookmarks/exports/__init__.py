"""Reading the files that browsers and bookmarking services export. The content decides the format, not the name."""

import json
import re
from pathlib import Path

from sidecat.bookmarks.exports import browser_json, lists, netscape
from sidecat.bookmarks.exports.export import Export
from sidecat.bookmarks.tree import TOO_DEEP, check, walk
from sidecat.errors import SidecatError

# Browsers put every site's icon into the file.
_LARGEST_FILE = 256 << 20
_NOT_AN_EXPORT = "This is not a bookmark export. Export your bookmarks as HTML, JSON or CSV, and give that file."
_PACKED = {
    b"mozLz40": "This is a compressed Firefox backup. In Firefox’s Library, choose Export Bookmarks to HTML.",
    b"PK\x03\x04": "This is a zip archive or a workbook, not a bookmark export. Unpack it, or save it as CSV.",
    b"bplist": "This is a property list, not a bookmark export. In Safari, choose File › Export.",
    b"SQLite format": "This is a database, not a bookmark export. Export your bookmarks as HTML.",
}
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{])')


def read_export(file: Path, encoding: str = "utf-8") -> Export:
    with file.open("rb") as opened:
        content = opened.read(_LARGEST_FILE + 1)
    try:
        export = _parsed(_text(content, encoding))
        for number, node in enumerate(walk([export.root])):
            node.id = str(number)
            # JSON can spell half of an emoji, which is no text to the model.
            node.title, node.url = _well_formed(node.title), node.url and _well_formed(node.url)
        check([export.root])
    except RecursionError as error:
        raise SidecatError(f"{file}: {TOO_DEEP}") from error
    except SidecatError as error:
        raise SidecatError(f"{file}: {error}") from error
    return export


def _well_formed(text: str) -> str:
    return text.encode(errors="replace").decode()


def _text(content: bytes, encoding: str) -> str:
    if len(content) > _LARGEST_FILE:
        raise SidecatError(f"The file is larger than {_LARGEST_FILE >> 20} MiB.")
    for start, complaint in _PACKED.items():
        if content.startswith(start):
            raise SidecatError(complaint)
    other_text = f"This is not a bookmark export in {encoding.upper()}. If it is one, name its --encoding"
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except LookupError as error:
        raise SidecatError(f"There is no text encoding called “{encoding}”.") from error
    except UnicodeError as error:
        raise SidecatError(f"{other_text}, such as windows-1252 or utf-16.") from error
    if "\0" in text[:10]:
        raise SidecatError(f"{other_text}, such as utf-16-le.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _parsed(text: str) -> Export:
    if _JSON_START.match(text):
        try:
            data = json.loads(text, strict=False)
        except ValueError as error:
            raise SidecatError(f"This is not a bookmark export, or its JSON is damaged: {error}.") from error
        export = lists.from_json(data) if isinstance(data, list) else browser_json.read(data)
    else:
        export = netscape.read(text) if text.lstrip().startswith("<") else lists.from_csv(text)
    if not export:
        raise SidecatError(_NOT_AN_EXPORT)
    return export
