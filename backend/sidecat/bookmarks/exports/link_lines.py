"""Text with a link on each line: OneTab's export, or a list that someone typed."""

import re

from sidecat.bookmarks.exports.export import Export, new_root
from sidecat.bookmarks.exports.lists import whole_address
from sidecat.bookmarks.exports.shelves import Shelves
from sidecat.bookmarks.tree import Node, check_counts

_ONETAB = re.compile(r"\s*([a-z][a-z0-9+.-]*:\S+)(?: \|(?: (.*))?)?\s*")
_MARKDOWN = re.compile(r"[-*\s]*\[(.*)\]\((\S+)\)\s*")
_ADDRESS = re.compile(r"(?<![^\s,;(<])(?:https?://|www\.)[^\s>]+")
_LONGEST_LINE = 20_000


def is_onetabs(text: str) -> bool:
    """A title may hold any delimiter, so this must not be taken for a table."""
    lines = [line for line in text[:100_000].split("\n")[:50] if line.strip()]
    is_link = [bool(_ONETAB.fullmatch(line)) for line in lines]
    return 2 * sum(is_link) > len(lines) and any(" | " in line for line in lines) and is_link[0]


def is_bare_addresses(text: str) -> bool:
    """An address may hold commas, as a map's does, so this must not be taken for a table either."""
    lines = [line.strip() for line in text[:100_000].split("\n")[:50] if line.strip()]
    # What follows a delimiter in a table is a word; in an address, a number or another parameter.
    return all(_ADDRESS.fullmatch(line) and not re.search(r"[,;|](?:[^\W\d][^=/]*$|[,;|\"]|$)", line) for line in lines)


def _without_punctuation(address: str) -> str:
    """That of the sentence around it. An address may end in a bracket that it opened."""
    address = address.rstrip(".,;:!")
    return address.removesuffix(")") if address.count(")") > address.count("(") else address


def _link(line: str) -> Node | None:
    if found := _ONETAB.fullmatch(line):
        title, address = found[2] or "", found[1]
    elif found := _MARKDOWN.fullmatch(line[:_LONGEST_LINE]):
        title, address = found[1], found[2]
    elif found := _ADDRESS.search(line):
        title, address = f"{line[: found.start()]} {line[found.end() :]}".strip(" \t-–*|:,;<>()"), found[0]
        address = _without_punctuation(address)
    else:
        return None
    return Node(title=title.strip(), url=url) if (url := whole_address(address)) else None


def read(text: str) -> Export | None:
    """A line without a link names a folder for those below it. OneTab's groups have no names, so they become tags."""
    groups = [group.strip().split("\n") for group in re.split(r"\n\s*\n", text.strip())]
    shelves, folder, links, headings = Shelves(root := new_root([])), "", 0, 0
    has_groups = len(groups) > 1 and is_onetabs(text)
    for number, lines in enumerate(groups, start=1):
        for line in lines:
            if node := _link(line):
                node.attributes = {"tags": f"Tab group {number}"} if has_groups else {}
                shelves.put(node, [folder])
                check_counts(links := links + 1)
            else:
                folder, headings = line.strip(" #:*`"), headings + 1
    return Export(root) if links > headings else None
