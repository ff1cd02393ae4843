"""Whether a text is in a language other than English, which is all that the shipped model knows."""

import re

import pycld2

from sidecat.model.words import STOP_WORDS

_MOST_CHARACTERS = 600
_WORD = re.compile(r"[^\W\d_]+")
_LATIN = re.compile(r"[A-Za-z\u00c0-\u024f\u1e00-\u1eff]")
# These are words of other languages too.
_ENGLISH_SIGNS = STOP_WORDS - {"a", "am", "an", "as", "do", "i", "in", "me", "no", "on", "per", "so", "to", "was"}
_FEWEST_PLAIN_WORDS = 3


def is_foreign(text: str) -> bool:
    """Names look foreign to any detector, so it is asked only about the other words, if there are enough of them."""
    words = _WORD.findall(text[:_MOST_CHARACTERS])
    letters = "".join(words)
    if not letters.isascii() and len(_LATIN.findall(letters)) < 0.65 * len(letters):
        return True
    if sum(word.lower() in _ENGLISH_SIGNS for word in words) >= 0.12 * len(words):
        return False
    plain = [word for word in words if word.islower() and len(word) > 1]
    if len(plain) < _FEWEST_PLAIN_WORDS:
        return False
    return all(_language_of(some) not in ("en", "un", "la") for some in (plain, words))


def _language_of(words: list[str]) -> str:
    """Its code; "un" if unknown. Latin, "la", is nearly always the name of a species."""
    _, _, languages = pycld2.detect(" ".join(words), isPlainText=True, bestEffort=True)
    return str(languages[0][1])
