"""A text as a ring, with its telling words inside, each drawn towards where it is used: TextArc (thesis 3.2.4)."""

import math
import re
from collections import Counter, defaultdict

from sidecat.item import Item
from sidecat.jobs import Steps
from sidecat.maps.ring_picture import picture
from sidecat.maps.schema import Ring, RingWord, Use
from sidecat.model.language import language_of
from sidecat.model.model import Model
from sidecat.model.word_vectors import word_vectors
from sidecat.search.phrases import stem_of, tokens_of

_MOST_WORDS, _MOST_USES, _CONTEXT, _OPENING = 36, 60, 60, 500
# No longer than `tokens_of` reads.
_STRETCH = re.compile(r"\S.{0,250}(?=\s|$)|\S{1,250}")
_STRETCHES_A_STEP = 40
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
# Stands in for the likeness to the page of a word that is too rare to have a vector.
_LIKENESS_IF_RARE = 0.3

Places = list[tuple[int, int]]


def _places(text: str, language: str) -> Steps[dict[str, Places]]:
    """By stem: where each use starts and ends."""
    found: dict[str, Places] = defaultdict(list)
    for number, stretch in enumerate(_STRETCH.finditer(text.replace("’", "'"))):
        end = 0
        for token in tokens_of(stretch[0], language):
            if (stem := stem_of(token.removesuffix("'s"), language)) and (start := stretch[0].find(token, end)) >= 0:
                end = start + len(token)
                found[stem].append((stretch.start() + start, stretch.start() + end))
        if not number % _STRETCHES_A_STEP:
            yield None
    return found


def _word(text: str, places: Places) -> RingWord:
    spelling = Counter(text[start:end] for start, end in places).most_common(1)[0][0]
    uses = [
        Use(text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT], start / len(text))
        for start, end in places[:: math.ceil(len(places) / _MOST_USES)]
    ]
    return RingWord(spelling, len(places), uses)


def make_ring(title: str, text: str, model: Model) -> Steps[Ring]:
    """A word tells more the oftener it comes and, in English, the nearer it is to the page's subject."""
    text = " ".join(_NOT_XML.sub(" ", text).split())
    opening = Item(title, text[:_OPENING])
    language = language_of(Item(title, text[len(text) // 3 :][:_OPENING])) or "en"
    places = yield from _places(text, language)
    words = [_word(text, each) for each in places.values() if len(each) > 1]
    words = [word for word in words if len(word.word) > 2 or not word.word.islower()]
    likeness: list[float | None] = [None] * len(words)
    if words and language == "en":
        (vector,) = (yield from model.predict([opening], facets=(), remember=False)).vectors
        likeness = word_vectors().likeness([word.word.lower() for word in words], vector)
    merits = [
        (word.count - 1) ** 0.6 * (0.08 + max(_LIKENESS_IF_RARE if like is None else like, 0))
        for word, like in zip(words, likeness, strict=True)
    ]
    best = sorted(range(len(words)), key=lambda number: -merits[number])[:_MOST_WORDS]
    return picture(_NOT_XML.sub(" ", title), text, [words[number] for number in best])
