"""Choosing, for a page as a whole, what the sidebar offers: rows of topics and groups, and chips of kinds and sites."""

from collections import Counter

from msgspec.structs import replace

from sidecat.filing.filer import Filer
from sidecat.model.model import Prediction
from sidecat.model.sites import is_on_site
from sidecat.model.taxonomy import OTHER, OTHER_LANGUAGES, is_under
from sidecat.search.groups import narrowed
from sidecat.search.languages import language_chips
from sidecat.search.phrases import stems_in
from sidecat.search.rows import NEARLY_ALL, candidate_rows, worth_offering
from sidecat.search.schema import Chip, Group, SortAnswer, SortedResult, SortRequest, TreeNode
from sidecat.search.tree import build_tree, folded

_FEWEST_OF_A_SITE = 3
_MOST_SITES = 4
_FEWEST_OF_A_SENSE, _FEWEST_FOR_A_LONG_QUERY = 3, 6
_LONGEST_AMBIGUOUS_QUERY = 3
# Up to this many results, two can be a sense worth a row.
_SHORT_PAGE = 30

# By their index on the page, without those that are muted.
Results = dict[int, SortedResult]


def offer(filer: Filer, request: SortRequest, prediction: Prediction, answer: SortAnswer) -> None:
    """Fills in the answer's tree and chips."""
    feedback, heads = filer.feedback(), filer.model.heads
    results = {index: result for index, result in enumerate(answer.results) if not result.muted}
    pinned = {facet: feedback.preferred(facet, "pinned") for facet in heads}
    candidates = [
        row
        for facet, head in heads.items()
        for row in candidate_rows(facet, head, results, prediction, pinned[facet] + request.selected)
    ]
    rows = worth_offering(candidates, len(results))
    covering = [row for row in candidates if row.facet == "topic" and len(row.results) >= NEARLY_ALL * len(results) > 1]
    answer.about = max((row.label for row in covering), key=len, default=None)
    kinds = [Chip(row.label, row.results, row.label in pinned["kind"]) for row in rows if row.facet == "kind"]
    answer.kinds = sorted(kinds, key=lambda chip: not chip.pinned)
    answer.languages = language_chips(results)
    answer.sites = _site_chips(results, feedback.preferred("site", "pinned"), request.selected)
    chips = [chip.results for chip in answer.kinds + answer.sites]
    groups = [group for each in answer.groups if (group := narrowed(each, results)).results]
    # A long query has one meaning, so a few results that are alike are seldom worth asking for.
    if len(stems_in(request.query or "", "en")) > _LONGEST_AMBIGUOUS_QUERY:
        topics = {path.rpartition("/")[2] for path in heads["topic"].taxonomy.paths}
        groups = [
            replace(group, vague=group.vague or group.label in topics) for group in _large(groups, request.selected)
        ]
    senses = [
        (group, home_of(group, answer.results))
        for group in _worth_a_row(groups, results, answer.about, request.selected)
    ]
    aspects = [aspect for group in groups for aspect in group.aspects]
    tree = build_tree([row for row in rows if row.facet == "topic"], senses, aspects, chips, pinned["topic"])
    answer.tree = folded(tree, request.selected) + _leftovers(results)


def home_of(group: Group, results: list[SortedResult]) -> str:
    """The narrowest topic that most of its results have."""
    topics = [results[index].topic for index in group.results]
    for paths in (topics, [topic.partition("/")[0] for topic in topics]):
        ((path, _),) = Counter(paths).most_common(1)
        if 2 * sum(is_under(topic, path) for topic in topics) > len(topics):
            return path
    return ""


def _large(groups: list[Group], selected: list[str]) -> list[Group]:
    kept = (group for group in groups if len(group.results) >= _FEWEST_FOR_A_LONG_QUERY or group.label in selected)
    return [replace(group, aspects=_large(group.aspects, selected)) for group in kept]


def _worth_a_row(groups: list[Group], results: Results, about: str | None, selected: list[str]) -> list[Group]:
    """On a page about one thing, two results that are alike are no sense of it."""
    main = max((group.results for group in groups), key=len, default=[])

    def tops(indexes: list[int]) -> set[str]:
        return {results[index].topic.partition("/")[0] for index in indexes} - {""}

    def is_useful(group: Group) -> bool:
        size, own = len(group.results), tops(group.results)
        is_another_thing = bool(own) and (
            own.isdisjoint(tops(main)) or (len(main) == 2 and len(tops(list(results))) > 2)
        )
        is_enough = size >= _FEWEST_OF_A_SENSE or (size == 2 and len(results) <= _SHORT_PAGE and is_another_thing)
        return not group.vague and is_enough and size < NEARLY_ALL * len(results)

    useful = list(filter(is_useful, groups))
    # One row alone would leave out only a few odd results, or be an arbitrary part of the page's one subject.
    if len(useful) == 1 and (2 * len(useful[0].results) > len(results) or "/" in (about or "")):
        useful = []
    return [group for group in groups if group in useful or group.label in selected]


def _site_chips(results: Results, pinned: list[str], selected: list[str]) -> list[Chip]:
    counts = Counter(result.site for result in results.values() if result.site)
    common = [site for site, count in counts.most_common(_MOST_SITES) if _FEWEST_OF_A_SITE <= count < len(results)]
    sites = dict.fromkeys([*pinned, *(site for site in counts if site in common or site in selected)])
    chips = (
        Chip(site, [index for index, result in results.items() if is_on_site(result.site, site)], site in pinned)
        for site in sites
    )
    return [chip for chip in chips if chip.results]


def _leftovers(results: Results) -> list[TreeNode]:
    """Other promises nothing, so it holds only what the user has put there."""
    moved = [index for index, result in results.items() if result.correction and not result.topics]
    unread = [index for index, result in results.items() if not (result.readable or result.correction)]
    rows = [TreeNode(OTHER, moved, [], "other")] if moved else []
    return rows + ([TreeNode(OTHER_LANGUAGES, unread, [], "languages")] if 2 <= len(unread) < len(results) else [])
