"""Writing the Netscape bookmark format, which every browser imports."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

from sidecat.bookmarks.tree import Node
from sidecat.files import written_whole

# Browsers read these files line by line, and look for the attributes in capitals.
_OPENING = """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<!-- Organised by Sidecat, format 1. -->
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<META HTTP-EQUIV="Content-Security-Policy" CONTENT="default-src 'none'">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
"""
_MARKS = {"toolbar": "personal_toolbar_folder", "unfiled": "unfiled_bookmarks_folder"}
# Event handlers and styles are no part of a bookmark, and the file may be opened as a page.
_ATTRIBUTE = re.compile(r"(?!on|style$)[a-z][\w-]*", re.ASCII)


def is_organised_copy(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(_OPENING)) == _OPENING.encode()


def write_export(root: Node, file: Path) -> None:
    """The file appears whole or not at all."""
    with written_whole(file) as unfinished:
        unfinished.write_bytes((_OPENING + "".join(_list(root, ""))).encode(errors="replace"))


def _one_line(text: str) -> str:
    return escape(text).replace("&#x27;", "&#39;").replace("\n", "&#10;").replace("\r", "&#13;")


def _attributes(attributes: dict[str, str]) -> str:
    names = sorted(filter(_ATTRIBUTE.fullmatch, attributes), key=lambda name: (name != "href", name != "add_date"))
    return "".join(f' {name.upper()}="{_one_line(attributes[name])}"' for name in names)


def _list(folder: Node, indent: str) -> Iterator[str]:
    yield f"{indent}<DL><p>\n"
    inner = indent + "    "
    for node in folder.children or ():
        title = _one_line(re.sub(r"[\r\n]+", " ", node.title))  # Chromium would show a line break's code.
        if node.url is not None:
            yield f"{inner}<DT><A{_attributes(node.attributes | {'href': node.url})}>{title}</A>\n"
        elif node.children is not None:
            mark = {_MARKS[node.role]: "true"} if node.role in _MARKS else {}
            yield f"{inner}<DT><H3{_attributes(node.attributes | mark)}>{title}</H3>\n"
        else:
            yield f"{inner}<HR>\n"
        if node.note:
            yield f"{inner}<DD>{_one_line(node.note)}\n"
        if node.children is not None:
            yield from _list(node, inner)
    yield f"{indent}</DL><p>\n"
