"""Which language a text is in."""

import re

import pycld2

from sidecat.item import Item
from sidecat.model.words import STOP_WORDS

_MOST_CHARACTERS = 600
_WORD = re.compile(r"[^\W\d_]+")
_LATIN = re.compile(r"[A-Za-z\u00c0-\u024f\u1e00-\u1eff]")
# These are words of other languages too.
_ENGLISH_SIGNS = STOP_WORDS - {"a", "am", "an", "as", "do", "i", "in", "me", "no", "on", "per", "so", "to", "was"}
_FEWEST_PLAIN_WORDS = 3


def language_of(item: Item) -> str | None:
    """Its ISO 639-1 code, or None if it is too short to tell.

    Names look foreign to any detector, so it is asked only about the other words, if there are enough of them.
    """
    words = _WORD.findall(f"{item.title} {item.snippet or ''}"[:_MOST_CHARACTERS])
    letters = "".join(words)
    if not letters.isascii() and len(_LATIN.findall(letters)) < 0.65 * len(letters):
        return _detected([word for word in words if not word.isascii()])
    if words and sum(word.lower() in _ENGLISH_SIGNS for word in words) >= 0.12 * len(words):
        return "en"
    plain = [word for word in words if word.islower() and len(word) > 1]
    if len(plain) < _FEWEST_PLAIN_WORDS:
        return None
    found = [_detected(some) for some in (words, plain)]
    return "en" if {"en", "un", "la"}.intersection(found) else found[0]


def _detected(words: list[str]) -> str:
    """Its code; "un" if unknown. Latin, "la", is nearly always the name of a species."""
    _, _, languages = pycld2.detect(" ".join(words), isPlainText=True, bestEffort=True)
    return str(languages[0][1])[:2]
