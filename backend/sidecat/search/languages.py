"""The languages of a page of results."""

from collections import Counter, defaultdict

from sidecat.item import Item
from sidecat.jobs import Steps
from sidecat.model.language import language_of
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
    """Only for a page that mixes languages. Each is named by its code."""
    by_language: dict[str, list[int]] = defaultdict(list)
    for index, result in results.items():
        if result.language:
            by_language[result.language].append(index)
    return [Chip(name, indexes) for name, indexes in by_language.items() if len(by_language) > 1 and len(indexes) > 1]
