"""Finding the bookmarks that lead to the same page."""

import re
from collections import defaultdict

from sidecat.bookmarks.tree import Node, walk
from sidecat.urls import by_address

_PORT = re.compile(r"\w+://[^/?#]*:(\d+)(?:[/?#]|$)")


def _page(url: str) -> tuple[str, str, str]:
    """Unlike two search results, two bookmarks may well differ only in a port or an anchor."""
    port = _PORT.match(url)
    return by_address(url), port[1] if port else "", url.partition("#")[2]


def duplicates(roots: list[Node]) -> list[list[str]]:
    copies: dict[object, list[str]] = defaultdict(list)
    for node in walk(roots):
        if node.url:
            copies[_page(node.url) if node.is_page else node.url].append(node.id)
    return [ids for ids in copies.values() if len(ids) > 1]
