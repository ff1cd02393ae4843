"""Reading Chrome's Bookmarks file and Firefox's JSON backup. Roots are laid out as in their own HTML exports."""

from typing import Any

import msgspec
from msgspec import Struct

from sidecat.bookmarks.exports.export import Export, new_root
from sidecat.bookmarks.tree import Node, Role, walk
from sidecat.errors import SidecatError

_SECONDS_FROM_1601_TO_1970 = 11_644_473_600
_FIREFOX_ROOTS: dict[str, tuple[Role, str]] = {
    "toolbarFolder": ("toolbar", "Bookmarks Toolbar"),
    "unfiledBookmarksFolder": ("unfiled", "Other Bookmarks"),
    "mobileFolder": ("inbox", "Mobile Bookmarks"),
}


class _Chrome(Struct):
    name: str | None = None
    url: str | None = None
    children: list["_Chrome"] | None = None
    date_added: int | None = None
    date_modified: int | None = None
    date_last_used: int | None = None
    # Vivaldi keeps notes and keywords here.
    meta_info: dict[str, Any] | None = None


class _Firefox(Struct, rename="camel"):
    type: str
    title: str | None = None
    uri: str | None = None
    children: list["_Firefox"] | None = None
    root: str | None = None
    date_added: int | None = None
    last_modified: int | None = None
    tags: str | None = None
    keyword: str | None = None
    post_data: str | None = None
    charset: str | None = None
    icon_uri: str | None = None
    iconuri: str | None = None
    annos: list[dict[str, Any]] | None = None


def read(data: dict[str, Any]) -> Export | None:
    try:
        if isinstance(roots := data.get("roots"), dict) and roots.keys() & {"bookmark_bar", "other", "synced"}:
            return Export(_chrome_root(roots))
        if data.get("type") == "text/x-moz-place-container":
            return Export(_firefox_root(msgspec.convert(data, _Firefox, strict=False)))
    except msgspec.ValidationError as error:
        raise SidecatError(f"The export is damaged: {error}.") from error
    return None


def _attributes(**values: object) -> dict[str, str]:
    return {name: str(value) for name, value in values.items() if value}


def _chrome_root(roots: dict[str, Any]) -> Node:
    children: list[Node] = []
    for key, value in sorted(roots.items()):
        if not isinstance(value, dict):  # Older versions keep a counter among the roots.
            continue
        # Opera nests further roots in one that is no folder itself.
        is_folder = "children" in value or "name" in value
        folder = _from_chrome(msgspec.convert(value, _Chrome, strict=False)) if is_folder else _chrome_root(value)
        if key == "other":
            children += folder.children or []
        elif folder.children:
            folder.role = "toolbar" if key == "bookmark_bar" else "inbox" if key == "synced" else "locked"
            children.append(folder)
    return new_root(children)


def _from_chrome(node: _Chrome) -> Node:
    def since_1970(microseconds: int | None) -> int:
        return max((microseconds or 0) // 10**6 - _SECONDS_FROM_1601_TO_1970, 0)

    extras = node.meta_info or {}
    note = str(extras.get("Description") or "")
    attributes = _attributes(
        add_date=since_1970(node.date_added),
        last_modified=since_1970(node.date_modified),
        last_visit=since_1970(node.date_last_used),
        shortcuturl=extras.get("Nickname"),
    )
    children = [_from_chrome(child) for child in node.children or ()] if node.url is None else None
    return Node("", node.name or "", node.url, children, attributes=attributes, note=note)


def _firefox_root(top: _Firefox) -> Node:
    children: list[Node] = []
    tag_folders: list[Node] = []
    for root in top.children or ():
        folder = _from_firefox(root)
        if root.root == "bookmarksMenuFolder":
            children += folder.children or []
        elif root.root == "tagsFolder":
            tag_folders = folder.subfolders
        elif root.root not in _FIREFOX_ROOTS:
            children.append(folder)
        elif folder.children:
            folder.role, name = _FIREFOX_ROOTS[root.root]
            # Newer versions store a key in place of the name that they show.
            folder.title = name if folder.title in ("", "toolbar", "unfiled", "mobile") else folder.title
            children.append(folder)
    _add_tags(children, tag_folders)
    return new_root(children)


def _add_tags(nodes: list[Node], tag_folders: list[Node]) -> None:
    """Old backups hold each tag as a folder of copies."""
    tags: dict[str | None, list[str]] = {}
    for folder in tag_folders:
        for copy in folder.pages:
            tags.setdefault(copy.url, []).append(folder.title)
    for node in walk(nodes):
        if node.url in tags:
            node.attributes.setdefault("tags", ",".join(tags[node.url]))


def _from_firefox(node: _Firefox) -> Node:
    if node.type == "text/x-moz-place-separator":
        return Node()
    attributes = _attributes(
        add_date=(node.date_added or 0) // 10**6,
        last_modified=(node.last_modified or 0) // 10**6,
        icon_uri=node.icon_uri or node.iconuri,
        shortcuturl=node.keyword,
        post_data=node.post_data,
        last_charset=node.charset,
        tags=node.tags,
    )
    notes = [
        str(each.get("value")) for each in node.annos or () if each.get("name") == "bookmarkProperties/description"
    ]
    children = [_from_firefox(child) for child in node.children or ()] if node.uri is None else None
    return Node("", node.title or "", node.uri, children, attributes=attributes, note="\n".join(notes))
