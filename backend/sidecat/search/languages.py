"""The languages of a page of results."""

from collections import Counter, defaultdict

from sidecat.item import Item
from sidecat.jobs import Steps
from sidecat.model.language import language_of
from sidecat.search.rows import NEARLY_ALL
from sidecat.search.schema import Chip, SortedResult, SortRequest

_RESULTS_A_STEP = 100


def languages_of(request: SortRequest) -> Steps[list[str | None]]:
    """Of each result, and then of the query. A query says little, so it is in one of its results' languages."""
    languages: list[str | None] = []
    for result in request.results:
        languages.append(language_of(result))
        if len(languages) % _RESULTS_A_STEP == 0:
            yield None
    if request.query:
        own, on_page = language_of(Item(request.query)), Counter(filter(None, languages))
        languages.append(own if own in on_page else max(on_page, key=on_page.__getitem__, default=own))
    return languages


def language_chips(results: dict[int, SortedResult]) -> list[Chip]:
    """Only for a page that mixes languages, which one stray result in ten does not. Each is named by its code."""
    by_language: dict[str, list[int]] = defaultdict(list)
    for index, result in results.items():
        if result.language:
            by_language[result.language].append(index)
    chips = [Chip(name, indexes) for name, indexes in by_language.items() if len(indexes) >= 2]
    told = sum(map(len, by_language.values()))
    return chips if any(len(chip.results) < NEARLY_ALL * told for chip in chips) else []
