"""The words of a search of the reading, each with the forms in which a page may have it. SQLite stems only English."""

import re
from itertools import groupby

from sidecat.item import Item
from sidecat.model.foreign_words import UNSPACED, words_in
from sidecat.model.language import COMMON_LANGUAGES, language_of
from sidecat.model.lexicon import lexicon
from sidecat.model.words import STOP_WORDS
from sidecat.store.spelling import Term, folded

_MOST_WORDS = 12
_SHORTEST_STEM, _LONGEST_ENDING = 4, 2
# A short word may be a name, and a name cut short begins other words: Redis, redirect. An unlisted one must be long.
_SHORT_WORD, _LONG_WORD = 5, 9
# Logs of a word's share of running text: that of articles and prepositions, and the lead that makes a word foreign.
_SMALL_WORD, _FOREIGN_BY = -6.7, 3.0
_PARTICLES = re.compile("[\u3041-\u309f]{1,2}|[的和与與了是在]")
_ARABIC = re.compile("(?:ال(?=...))?([\u0621-\u064a]{3,})")
_BEFORE_ARABIC = ("", "ال", "وال", "بال", "لل", "و", "ب")
_HANGUL = re.compile("[가-힣]")
_SHORT_RUSSIAN, _RUSSIAN_ENDINGS = re.compile("[а-я]{3}[аыуео]"), ("а", "ы", "и", "у", "е", "о", "ой", "ом", "ов")
_TYPED_UMLAUT = re.compile("(?<=[aou])e", re.I)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def terms_of(query: str) -> tuple[list[Term], list[Term]]:
    """Those that a title must hold, and those that a page's text must, which is spared English stop words too."""
    language = language_of(Item(query)) or "en"
    words = [word for typed in query.split() for word in _words_in(typed, language)][:_MOST_WORDS]
    if language != "en":
        words = [word for word in words if not _is_small(word, language)] or words
    telling = [word for word in words if word.lower() not in STOP_WORDS] or words
    return [_term(word, language) for word in words], [_term(word, language) for word in telling]


def _words_in(typed: str, language: str) -> list[str]:
    if _HANGUL.search(typed):
        return words_in(typed, "ko")[:1]
    if UNSPACED.search(typed):
        runs = ("".join(run) for _, run in groupby(typed, lambda letter: bool(UNSPACED.match(letter))))
        return [word for run in runs if run.isalnum() for word in _with_names_whole(words_in(run, language))]
    # "L'enfance" and "İstanbul'da".
    return [max(re.split("['’]", typed), key=len) if language in ("fr", "it", "tr") else typed]


def _with_names_whole(words: list[str]) -> list[str]:
    """A name that is not listed falls into its characters, each of which is on countless pages."""
    runs = groupby(words, lambda word: len(word) == 1 and not _PARTICLES.fullmatch(word))
    return [word for is_loose, run in runs for word in (["".join(run)] if is_loose else run)]


def _is_small(word: str, language: str) -> bool:
    if UNSPACED.match(word):
        return bool(_PARTICLES.fullmatch(word))
    return len(word) <= 3 and not _HANGUL.match(word) and lexicon().listed(word).get(language, -99) > _SMALL_WORD


def _term(word: str, language: str) -> Term:
    if arabic := _ARABIC.fullmatch(folded(word)):
        return Term([before + arabic[1] for before in _BEFORE_ARABIC], [])
    if not word.isalpha() or UNSPACED.match(word) or _HANGUL.match(word):
        return Term([word], [])
    if _SHORT_RUSSIAN.fullmatch(plain := folded(word)):
        return Term(list(dict.fromkeys([word, *(word[:-1] + ending for ending in _RUSSIAN_ENDINGS)])), [])
    shares = lexicon().listed(word)
    foreign_share = max(shares.get(each, -99) for each in COMMON_LANGUAGES)
    leans_foreign = len(word) > _SHORT_WORD and foreign_share > shares.get("en", -99) + _FOREIGN_BY
    is_foreign = language != "en" or not word.isascii() or leans_foreign
    spellings = [word, word.lower().translate(_UMLAUTS)]
    if is_foreign or not shares:
        spellings.append(_TYPED_UMLAUT.sub("", word))
    spellings = list({folded(each): each for each in reversed(spellings)}.values())[::-1]
    if len(plain) < _SHORTEST_STEM or not (is_foreign or (not shares and len(word) >= _LONG_WORD)):
        return Term(spellings, [])
    stems = (each[: max(_SHORTEST_STEM, len(each) - _LONGEST_ENDING)] for each in spellings)
    return Term(spellings, [stem for stem in stems if len(stem) >= _SHORTEST_STEM])
