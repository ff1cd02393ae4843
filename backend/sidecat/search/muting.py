"""Folding away the results of muted topics, kinds and sites."""

from collections import defaultdict

from sidecat.filing.feedback import Feedback
from sidecat.model.sites import is_on_site
from sidecat.model.taxonomy import is_under
from sidecat.search.rows import labels_of
from sidecat.search.schema import Muted, SortedResult
from sidecat.store.feedback import Preferable

# Whoever mutes this topic means the shops, whatever they sell.
_KIND_OF_TOPIC = {"Shopping": "Shops"}


def mute(results: list[SortedResult], feedback: Feedback) -> list[Muted]:
    """All that the muted row would show is folded, unless that would leave nothing on the page."""
    folded: dict[tuple[Preferable, str], list[int]] = defaultdict(list)
    for index, result in enumerate(results):
        if reason := _reason(result, feedback):
            folded[reason].append(index)
    if sum(map(len, folded.values())) == len(results):
        return []
    for (_, name), indexes in folded.items():
        for index in indexes:
            results[index].muted = name
    return [Muted(facet, name, indexes) for (facet, name), indexes in folded.items()]


def _reason(result: SortedResult, feedback: Feedback) -> tuple[Preferable, str] | None:
    """A site says most about a result, so a pinned one is spared and a hidden one is named first."""
    for site in feedback.preferred("site", "muted"):
        if is_on_site(result.site, site):
            return "site", site
    if any(is_on_site(result.site, site) for site in feedback.preferred("site", "pinned")):
        return None
    topics, kinds = labels_of(result, "topic"), labels_of(result, "kind")
    for topic in feedback.preferred("topic", "muted"):
        is_its_kind = _KIND_OF_TOPIC.get(topic) in kinds and "topic" not in result.taught
        if is_its_kind or any(is_under(path, topic) for path in topics):
            return "topic", topic
    return next((("kind", kind) for kind in feedback.preferred("kind", "muted") if kind in kinds), None)
