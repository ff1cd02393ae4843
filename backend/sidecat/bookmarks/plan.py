"""A plan, which can only create folders and move bookmarks, and what a tree becomes under it."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from sidecat.bookmarks.tree import Node, walk

FEWEST_ENTRIES = 3


class Scope(Struct):
    """Which bookmarks to file. By default, the unfiled ones."""

    # The id of a folder whose own entries are filed instead.
    folder: str | None = None
    # Whether that folder's entries may only go to folders inside it.
    inside: bool = False
    # Whether the toolbar's own entries count as unfiled.
    toolbar: bool = False


class NewFolder(Struct):
    id: str
    parent: str
    title: str


class Move(Struct):
    id: str
    to: str


class Plan(Struct):
    # Parents come before their children.
    folders: list[NewFolder]
    moves: list[Move]
    # The bookmarks that were considered, and are unclear.
    stays: list[str]
    # Bookmarks of the same page, anywhere in the tree.
    duplicates: list[list[str]]
    # Of each folder's new bookmarks, the few that are least like the others; the oddest first.
    least_typical: list[str] = []


class Likely(Struct):
    id: str
    p: float


class Suggestions(Struct):
    # The user's own, best first.
    folders: list[Likely]
    # The name for a new folder, if none of theirs fits and the page's topic is clear.
    topic: str | None
    # Where a new folder goes.
    home: str


def applied(roots: list[Node], folders: list[NewFolder], moves: list[Move]) -> list[Node]:
    """A changed copy. Bookmarks go to the end of their folder, and new folders follow the last folder there."""
    destination = {move.id: move.to for move in moves}
    present = {node.id for node in walk(roots)}
    arriving, created = defaultdict(list), defaultdict(list)
    for node in walk(roots):
        if node.id in destination:
            arriving[destination[node.id]].append(node)
    for folder in folders:
        if folder.id not in present:
            created[folder.parent].append(Node(folder.id, folder.title, children=[]))

    def changed(node: Node) -> Node:
        if node.children is None:
            return node
        children = [child for child in node.children if destination.get(child.id, node.id) == node.id]
        kept = {child.id for child in children}
        after = max((place + 1 for place, child in enumerate(children) if child.children is not None), default=0)
        children[after:after] = created[node.id]
        children += [child for child in arriving[node.id] if child.id not in kept]
        return replace(node, children=[changed(child) for child in children])

    return [changed(root) for root in roots]
