"""Choosing, for a page as a whole, what the sidebar offers: rows of topics and groups, and chips of kinds and sites."""

from collections import Counter

from sidecat.filing.filer import Filer
from sidecat.model.model import Prediction
from sidecat.model.sites import is_on_site
from sidecat.model.taxonomy import OTHER, OTHER_LANGUAGES
from sidecat.search.group_rows import Results, senses_and_aspects
from sidecat.search.languages import language_chips
from sidecat.search.rows import NEARLY_ALL, candidate_rows, worth_offering
from sidecat.search.schema import Chip, SortAnswer, SortRequest, TreeNode
from sidecat.search.tree import build_tree, folded

_FEWEST_OF_A_SITE = 3
_MOST_SITES = 4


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
    is_foreign = filer.model.main_encoder(prediction) is not filer.model.encoder
    rows = worth_offering(candidates, len(results), is_foreign)
    covering = [row for row in candidates if row.facet == "topic" and len(row.results) >= NEARLY_ALL * len(results) > 1]
    answer.about = max((row.label for row in covering), key=len, default=None)
    kinds = [Chip(row.label, row.results, row.label in pinned["kind"]) for row in rows if row.facet == "kind"]
    answer.kinds = sorted(kinds, key=lambda chip: not chip.pinned)
    answer.languages = language_chips(results)
    answer.sites = _site_chips(results, feedback.preferred("site", "pinned"), request.selected)
    chips = [chip.results for chip in answer.kinds + answer.sites]
    senses, aspects = senses_and_aspects(request, answer, results, heads["topic"].taxonomy)
    tree = build_tree([row for row in rows if row.facet == "topic"], senses, aspects, chips, pinned["topic"])
    answer.tree = folded(tree, request.selected) + _leftovers(results)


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
