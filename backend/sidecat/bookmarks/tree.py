"""A tree of bookmarks, whether it comes from a browser or from a file."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from sidecat.errors import SidecatError

MOST_BOOKMARKS = 100_000
MOST_FOLDERS = 10_000
DEEPEST = 100
TOO_DEEP = f"The folders are nested more than {DEEPEST} deep."
_PAGE_SCHEMES = ("http://", "https://", "ftp://", "file://")

# A folder with a role is the browser's or a service's, not one of the user's own. What lies directly in an "unfiled"
# or "inbox" folder is unfiled; only the first kind gets new folders. Nothing under a "locked" one is touched.
Role = Literal["toolbar", "unfiled", "inbox", "locked"]


class Node(Struct, omit_defaults=True):
    """A bookmark has a `url`, a folder has `children`, and a separator has neither."""

    id: str = ""
    title: str = ""
    url: str | None = None
    children: list["Node"] | None = None
    role: Role | None = None
    # On a root: whether it belongs to the browser's account, not to this device alone.
    synced: bool = False
    # What an export holds besides, as the Netscape format names it: add_date, tags, icon and so on.
    attributes: dict[str, str] = {}
    note: str = ""

    @property
    def is_page(self) -> bool:
        """Bookmarklets and saved searches have no topic."""
        return self.url is not None and self.url[:8].lower().startswith(_PAGE_SCHEMES)

    @property
    def pages(self) -> list["Node"]:
        return [child for child in self.children or () if child.is_page]

    @property
    def subfolders(self) -> list["Node"]:
        return [child for child in self.children or () if child.children is not None]


def walk(nodes: list[Node]) -> Iterator[Node]:
    """Every node, each folder before what it holds."""
    waiting = nodes[::-1]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children or ())


def open_folders(nodes: list[Node]) -> Iterator[Node]:
    """The folders that may be changed."""
    for node in nodes:
        if node.children is not None and node.role != "locked":
            yield node
            yield from open_folders(node.children)


def home_of(roots: list[Node]) -> Node:
    """Where new topic folders go: beside most of the unfiled bookmarks."""
    unfiled = [folder for folder in open_folders(roots) if folder.role == "unfiled"]
    return max(reversed(unfiled), key=lambda folder: len(folder.pages), default=roots[0])


def check(roots: list[Node]) -> None:
    level, depth = roots, 0
    while level := [child for node in level for child in node.children or ()]:
        if (depth := depth + 1) > DEEPEST + 1:
            raise SidecatError(TOO_DEEP)
    nodes = list(walk(roots))
    folders = sum(node.children is not None for node in nodes)
    check_counts(len(nodes) - folders, folders - len(roots))
    if repeated := [id_ for id_, count in Counter(node.id for node in nodes).items() if count > 1]:
        raise SidecatError(f"Every bookmark and folder needs an id of its own, but several have “{repeated[0][:40]}”.")
    if not roots or any(root.children is None for root in roots):
        raise SidecatError("The roots must be one folder or more.")
    if any(node.url is not None and node.children is not None for node in nodes):
        raise SidecatError("A folder cannot have an address.")


def check_counts(bookmarks: int, folders: int = 0) -> None:
    if bookmarks > MOST_BOOKMARKS:
        raise SidecatError(f"There are more than {MOST_BOOKMARKS:,} bookmarks.")
    if folders > MOST_FOLDERS:
        raise SidecatError(f"There are more than {MOST_FOLDERS:,} folders.")
