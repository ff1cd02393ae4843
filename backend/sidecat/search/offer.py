"""Choosing, for a page as a whole, what the sidebar offers: rows of topics and groups, and chips of kinds and sites."""

from collections import Counter, defaultdict

from sidecat.filing.filer import Filer
from sidecat.item import Facet
from sidecat.model.model import Prediction
from sidecat.model.sites import is_on_site
from sidecat.model.taxonomy import OTHER, OTHER_LANGUAGES, is_under
from sidecat.search.rows import NEARLY_ALL, Row, candidate_rows, repeats
from sidecat.search.schema import Chip, Group, SortAnswer, SortedResult, SortRequest, TreeNode
from sidecat.search.tree import build_tree, folded

_FEWEST_OF_A_SITE = 3
_MOST_SITES = 4
LEAST = {"topic": 0.6, "kind": 0.6}


def offer(filer: Filer, request: SortRequest, prediction: Prediction, answer: SortAnswer) -> None:
    """Fills in the answer's tree and chips."""
    feedback = filer.feedback()
    results = {index: result for index, result in enumerate(answer.results) if not result.muted}
    pinned = {facet: feedback.preferred(facet, "pinned") for facet in filer.model.heads}
    candidates: dict[Facet, list[Row]] = {
        facet: candidate_rows(facet, head, results, prediction.probabilities[facet], pinned[facet] + request.selected)
        for facet, head in filer.model.heads.items()
    }
    rows: list[Row] = []
    for row in sorted(
        candidates["kind"] + candidates["topic"], key=lambda row: (not row.is_wanted, row.facet, -len(row.label))
    ):
        narrows = 2 <= len(row.results) < NEARLY_ALL * len(results)
        if row.is_wanted or (
            narrows and row.chance >= LEAST[row.facet] and not any(repeats(row.results, o.results) for o in rows)
        ):
            rows.append(row)
    covering = [row.label for row in candidates["topic"] if len(row.results) >= NEARLY_ALL * len(results)]
    answer.about = max(covering, key=len, default=None)
    kinds = [Chip(row.label, row.results, row.label in pinned["kind"]) for row in rows if row.facet == "kind"]
    answer.kinds = sorted(kinds, key=lambda chip: (not chip.pinned, chip.results[0]))
    answer.sites = _site_chips(results, feedback.preferred("site", "pinned"), request.selected)
    groups = [Group(group.label, [index for index in group.results if index in results]) for group in answer.groups]
    homes = [
        (group, home_of(group, answer.results))
        for group in groups
        if 2 <= len(group.results) < NEARLY_ALL * len(results)
    ]
    tree = build_tree([row for row in rows if row.facet == "topic"], homes, pinned["topic"])
    answer.tree = folded(tree, request.selected) + _leftovers(results)


def home_of(group: Group, results: list[SortedResult]) -> str:
    """The narrowest topic that most of its results have."""
    topics = [results[index].topic for index in group.results]
    for path in (
        Counter(topics).most_common(1)[0][0],
        Counter(t.partition("/")[0] for t in topics).most_common(1)[0][0],
    ):
        if 2 * sum(is_under(topic, path) for topic in topics) > len(topics):
            return path
    return ""


def _site_chips(results: dict[int, SortedResult], pinned: list[str], selected: list[str]) -> list[Chip]:
    by_site: dict[str, list[int]] = defaultdict(list)
    for index, result in results.items():
        by_site[result.site or ""].append(index)
    chips = [Chip(site, [i for i, result in results.items() if is_on_site(result.site, site)], True) for site in pinned]
    common = [
        site
        for site, indexes in by_site.items()
        if site and site not in pinned and _FEWEST_OF_A_SITE <= len(indexes) < len(results)
    ]
    common.sort(key=lambda site: -len(by_site[site]))
    chips += [
        Chip(site, by_site[site])
        for site in by_site
        if site not in pinned and site in (*common[:_MOST_SITES], *selected)
    ]
    return [chip for chip in chips if chip.results]


def _leftovers(results: dict[int, SortedResult]) -> list[TreeNode]:
    """Other promises nothing, so it holds only what the user has put there."""
    moved = [index for index, result in results.items() if result.correction and not result.topics]
    unread = [index for index, result in results.items() if not (result.readable or result.correction)]
    rows = [TreeNode(OTHER, moved, [], "other")] if moved else []
    return rows + ([TreeNode(OTHER_LANGUAGES, unread, [], "languages")] if 2 <= len(unread) < len(results) else [])
