"""Arranging the rows that are offered. They come in the order of their best result, so later results keep the order."""

from sidecat.model.taxonomy import is_under, lineage
from sidecat.search.rows import Row, repeats
from sidecat.search.schema import Group, TreeNode

# As many as fit a laptop's window beside the chips.
_MOST_ROWS = 10


def build_tree(
    topics: list[Row], groups: list[tuple[Group, str]], chips: list[list[int]], pinned: list[str]
) -> list[TreeNode]:
    """`groups` pairs each group with the topic that most of its results have. `chips` has each chip's results."""
    nodes = {
        row.label: TreeNode("", row.results, [], "topic", lineage(row.label), pinned=row.label in pinned)
        for row in topics
    }
    tree: list[TreeNode] = []
    for path, node in nodes.items():
        # A pinned subtopic leaves its parent's branch, to stand at the very top.
        parent = None if node.pinned else next((nodes[step] for step in node.paths[-2::-1] if step in nodes), None)
        node.paths = [step for step in node.paths if not (parent and is_under(parent.paths[-1], step))]
        node.name = " › ".join(path.split("/")[-len(node.paths) :])
        (parent.children if parent else tree).append(node)
    for group, topic in groups:
        _place(group, topic, list(nodes.values()), chips, tree)
    for node in nodes.values():
        node.children.sort(key=lambda child: child.results[0])
    tree.sort(key=lambda node: (pinned.index(node.paths[-1]) if node.pinned else len(pinned), node.results[0]))
    return tree


def _place(group: Group, topic: str, nodes: list[TreeNode], chips: list[list[int]], tree: list[TreeNode]) -> None:
    """It lends its name to a topic's row that has the same results, or goes under the narrowest that holds it."""
    if twin := next((node for node in nodes if repeats(node.results, group.results)), None):
        twin.label = twin.label or group.label
        return
    if any(repeats(chip, group.results) for chip in chips):
        return
    holders = [node for node in nodes if set(group.results).issubset(node.results)]
    parent = min(holders, key=lambda node: len(node.results), default=None)
    row = TreeNode(group.label, group.results, [], "group", [] if parent or not topic else lineage(topic), group.label)
    (parent.children if parent else tree).append(row)


def folded(tree: list[TreeNode], kept: list[str]) -> list[TreeNode]:
    """Where there are too many rows, the small ones go together into one. Those named in `kept` stay."""

    def every(nodes: list[TreeNode]) -> list[TreeNode]:
        return [each for node in nodes for each in (node, *every(node.children))]

    if len(rows := every(tree)) <= _MOST_ROWS:
        return tree
    # A child is never larger than its parent, and comes after it, so whatever stays has its parent.
    rows.sort(
        key=lambda node: (
            not any(each.pinned or set(each.paths[-1:]) & set(kept) for each in every([node])),
            -len(node.results),
        )
    )
    staying = set(map(id, rows[: _MOST_ROWS - 1]))

    def thinned(nodes: list[TreeNode], above: list[str]) -> list[TreeNode]:
        for node in nodes:
            if id(node) in staying:
                node.children = thinned(node.children, above + node.paths)
            elif above and node.kind == "topic":
                node.paths = lineage(node.paths[-1])
                node.name = node.paths[-1].replace("/", " › ")
        small.extend(node for node in nodes if id(node) not in staying)
        return [node for node in nodes if id(node) in staying]

    small: list[TreeNode] = []
    large = thinned(tree, [])
    small.sort(key=lambda node: node.results[0])
    return [
        *large,
        TreeNode("Smaller topics", sorted({index for node in small for index in node.results}), small, "more"),
    ]
