"""A plan as a tree, for reading."""

from msgspec import Struct

from sidecat.bookmarks.plan import Plan
from sidecat.bookmarks.tree import Node


class Entry(Struct):
    title: str
    url: str


class Branch(Struct):
    """A folder that gains something, itself or further down."""

    name: str
    new: bool
    gains: int
    bookmarks: list[Entry]
    children: list["Branch"]


def entry_of(node: Node) -> Entry:
    return Entry(node.title, node.url or "")


def outline(organised: Node, plan: Plan) -> list[Branch]:
    moved, created = {move.id for move in plan.moves}, {folder.id for folder in plan.folders}

    def branches(parent: Node) -> list[Branch]:
        found = []
        for folder in parent.subfolders:
            bookmarks, children = [entry_of(page) for page in folder.pages if page.id in moved], branches(folder)
            if gains := len(bookmarks) + sum(child.gains for child in children):
                found.append(Branch(folder.title, folder.id in created, gains, bookmarks, children))
        return found

    return branches(organised)


def folder_paths(folder: Node, path: str = "") -> dict[str, str]:
    """For the id of everything under the folder, the path of the folder that holds it."""
    paths = {child.id: path for child in folder.children or ()}
    for inner in folder.subfolders:
        paths |= folder_paths(inner, f"{path}/{inner.title}" if path else inner.title)
    return paths
