"""The tree that the sidebar draws. Rows come in the order of their best result, so later results never reorder them."""

from collections import defaultdict

from sidecat.model.taxonomy import OTHER, OTHER_LANGUAGES, lineage
from sidecat.search.schema import Group, Node, SortedResult

# Where results without a topic go. No topic's path can clash, since none starts with a slash.
NO_TOPIC, NO_ENGLISH = "/other", "/languages"


def places_of(result: SortedResult) -> list[str]:
    return [topic.path for topic in result.topics] or [NO_TOPIC if result.english else NO_ENGLISH]


def build_tree(results: list[SortedResult], groups: list[tuple[str, Group]], pinned: list[str]) -> list[Node]:
    """`groups` pairs each group with the place that it goes under."""
    members: dict[str, dict[int, None]] = defaultdict(dict)
    for index, result in enumerate(results):
        for place in places_of(result):
            for path in [place] if place.startswith("/") else lineage(place):
                members[path][index] = None
    below: dict[str, list[str]] = defaultdict(list)
    for path in members:
        if not path.startswith("/"):
            # A pinned subtopic leaves its parent's branch, to stand at the very top.
            below["" if path in pinned else path.rpartition("/")[0]].append(path)
    groups_in: dict[str, list[Node]] = defaultdict(list)
    for place, group in groups:
        groups_in[place].append(Node(group.label, group.results, [], "group", label=group.label))

    def topic_row(path: str, name: str) -> Node:
        children = [topic_row(child, child.rpartition("/")[2]) for child in below[path]] + groups_in[path]
        return _merged(Node(name, list(members[path]), children, "topic", [path], pinned=path in pinned))

    def is_all_pinned_away(path: str) -> bool:
        away = {index for pin in pinned if pin.startswith(path + "/") for index in members.get(pin, ())}
        return path not in pinned and not groups_in[path] and not below[path] and away.issuperset(members[path])

    rows = [topic_row(path, path.replace("/", " › ")) for path in below[""] if not is_all_pinned_away(path)]
    rows.sort(key=lambda row: pinned.index(row.paths[0]) if row.pinned else len(pinned))
    if NO_TOPIC in members:
        rows.append(_merged(Node(OTHER, list(members[NO_TOPIC]), groups_in[NO_TOPIC], "other")))
    if NO_ENGLISH in members:
        rows.append(_merged(Node(OTHER_LANGUAGES, list(members[NO_ENGLISH]), groups_in[NO_ENGLISH], "languages")))
    return rows


def _merged(row: Node) -> Node:
    """A child that holds all of its parent's results tells nothing apart, so the two share a row."""
    row.children.sort(key=lambda child: child.results[0])
    for child in row.children:
        if child.kind == "group" and child.results == row.results:
            row.label = child.label
            row.children.remove(child)
            break
    if len(row.children) == 1 and (child := row.children[0]).kind == "topic" and child.results == row.results:
        row.name, row.paths = f"{row.name} › {child.name}", row.paths + child.paths
        row.children, row.label = child.children, row.label or child.label
    return row
