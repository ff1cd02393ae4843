"""Naming the regions of a map, by their pages' topics and by the words that set their titles apart."""

import math
from collections import Counter, defaultdict
from itertools import pairwise

from sidecat.item import Item
from sidecat.jobs import Steps
from sidecat.maps.schema import MapPage
from sidecat.model.foreign_words import UNSPACED
from sidecat.model.language import language_of
from sidecat.model.taxonomy import as_written, lineage
from sidecat.search.phrases import stem_of, tokens_of
from sidecat.urls import site_of

_TITLES_READ, _TITLES_TRIED = 250, 20
_MOST_WORDS = 3
# The share of a region's pages that a name must fit, and that the second of two topics must.
_MOSTLY, _PARTLY = 0.55, 0.15
# A pair that is in most of the titles that its words are in, such as "Hong Kong", goes before them.
_FOR_A_PAIR = 1.5
# What is in a larger share of all titles, as "Re" is in mail, sets no region apart.
_TOO_COMMON = 0.45

Stems = tuple[str, ...]


def _languages_of(pages: list[MapPage]) -> list[str]:
    """Telling them takes longer than all the rest, so a few English titles speak for a region."""

    def language(page: MapPage) -> str:
        return language_of(Item(page.title, url=page.url)) or "en"

    is_english = all(language(page) == "en" for page in pages[:: math.ceil(len(pages) / _TITLES_TRIED)])
    return ["en" if is_english else language(page) for page in pages]


def _phrases_of(page: MapPage, language: str) -> dict[Stems, str]:
    """Words and pairs of words. Many titles end in their site's name, which says nothing of the subject."""
    site = site_of(page.url)

    def stem(token: str) -> str:
        is_short = len(token) < 2 if UNSPACED.match(token) else token.islower() and len(token) < 3
        is_idle = token.lower() in site if len(token) > 3 else is_short
        return "" if is_idle else stem_of(token, language)

    def pair(first: str, second: str) -> str:
        return first + second if UNSPACED.match(first[-1]) and UNSPACED.match(second) else f"{first} {second}"

    words = [(stem(token), token) for token in tokens_of(page.title, language)]
    phrases: dict[Stems, str] = {(one,): token for one, token in words if one}
    return phrases | {(a, b): pair(first, second) for (a, first), (b, second) in pairwise(words) if a and b}


def telling_words(regions: list[list[MapPage]]) -> Steps[list[dict[str, float]]]:
    """For each region: what is common in its titles and rare in the others', with the share of them that it is in."""
    read = []
    for pages in regions:
        some = pages[:: math.ceil(len(pages) / _TITLES_READ)]
        read.append(list(map(_phrases_of, some, _languages_of(some))))
        yield None
    everywhere = Counter(stems for titles in read for phrases in titles for stems in phrases)
    most = max(_TOO_COMMON * sum(map(len, read)), 2)
    everywhere = Counter({stems: count for stems, count in everywhere.items() if count <= most})
    return [_best_phrases(titles, everywhere) for titles in read]


def _best_phrases(titles: list[dict[Stems, str]], everywhere: Counter[Stems]) -> dict[str, float]:
    having: dict[Stems, set[int]] = defaultdict(set)
    for number, phrases in enumerate(titles):
        for stems in filter(everywhere.__contains__, phrases):
            having[stems].add(number)
    common = {stems: rows for stems, rows in having.items() if len(rows) > 1 or len(titles) < 3}
    found, told = dict[str, float](), set[int]()

    def merit(stems: Stems) -> float:
        """Only titles that no earlier word is in count, so that the words tell of different pages."""
        fresh = len(common[stems] - told)
        return fresh * len(common[stems]) / everywhere[stems] * _FOR_A_PAIR ** (len(stems) - 1)

    while common and len(found) < _MOST_WORDS and merit(best := max(common, key=merit)):
        spelling = Counter(titles[row][best] for row in sorted(common[best])).most_common(1)[0][0]
        found[spelling] = len(common[best]) / len(titles)
        told |= common[best]
        starts = {stem[:5] for stem in best}  # "Russia" is not to be followed by "Russian".
        common = {stems: rows for stems, rows in common.items() if starts.isdisjoint(stem[:5] for stem in stems)}
    return found


def name_of(pages: list[MapPage], words: dict[str, float]) -> str:
    """The narrowest topic that most of the region is under, or the narrowest two; failing those, a word."""
    shares: dict[str, float] = defaultdict(float)
    for topic, count in Counter(page.topic for page in pages if page.topic).items():
        for step in lineage(topic):
            shares[step] += count / len(pages)
    ranked = sorted(shares, key=lambda topic: -shares[topic])
    named: list[str] = []
    for depth in sorted({topic.count("/") for topic in ranked}, reverse=True):
        first, *others = (topic for topic in ranked if topic.count("/") == depth)
        named = [first, *(topic for topic in others[:1] if shares[first] < _MOSTLY and shares[topic] >= _PARTLY)]
        if sum(shares[topic] for topic in named) >= _MOSTLY:
            break
    word, share = next(iter(words.items()), ("Other", 0))
    if not named or share > sum(shares[topic] for topic in named) < _MOSTLY:
        return word.capitalize() if word.islower() else word
    return " · ".join(as_written(topic.rpartition("/")[2]) for topic in named)
