"""Finding the bookmarks that lead to the same page."""

from collections import defaultdict

from sidecat.bookmarks.tree import Node, walk
from sidecat.urls import by_anchor


def duplicates(roots: list[Node]) -> list[list[str]]:
    copies: dict[object, list[str]] = defaultdict(list)
    for node in walk(roots):
        if node.url:
            copies[by_anchor(node.url) if node.is_page else node.url].append(node.id)
    return [ids for ids in copies.values() if len(ids) > 1]
