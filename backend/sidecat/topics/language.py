"""Whether a text is in a language other than English, which is all that the shipped model knows."""

import re

import pycld2

_MOST_CHARACTERS = 600
_NOT_WORDS = re.compile(r"[^\w\s.,'’-]|[\x00-\x1f\x85]|_")


def is_foreign(text: str) -> bool:
    """Only when the detector is sure, and finds hardly any English: names and titles easily look foreign."""
    is_sure, _, languages = pycld2.detect(_NOT_WORDS.sub(" ", text[:_MOST_CHARACTERS]), isPlainText=True)
    shares = {code: percent for _, code, percent, _ in languages if code != "un"}
    return bool(is_sure and shares and shares.get("en", 0) < 30)
