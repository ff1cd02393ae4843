"""Which of a link's words say anything about where it leads."""

import re

from sidecat.model.words import STOP_WORDS
from sidecat.search.foreign_words import UNSPACED

# They point at a page without naming it. This list only chooses titles; it throws out no link.
_POINTING = STOP_WORDS | frozenset(
    """according also another article articles available blog book browse buy check click continue crossref data
    detail details discover doc docs document documentation doi download evidence example explore external file find
    finding findings form found free full get go google guide here html info information item know latest learn link
    links list listen look many more new next now official one online open original overview page paper papers pdf
    piece pmc post posts previous product published pubmed quick read reading recent recently reference report reported
    reports research researchers resource resources results review reviews said says scholar see several shop show
    showed shown shows site source sources start started story studies study suggest suggests survey take text thread
    try version video view visit watch web website ago apr archived aug chapter dec dedicated feb figure index jan jul
    additional brand customer jun mar nov whitepaper datasheet oct pm section sep table""".split()  # noqa: SIM905
)
_TWO_UNSPACED = re.compile(UNSPACED.pattern * 2)
_ADDRESS = re.compile(r"(view: )?(https?://|www\.).*|\S+\.\w+/\S+|\S*\d{4}[./]\d{4}\S*", re.I)


def spaced(text: str) -> str:
    """Chinese and Japanese have no spaces, and about two characters to a word."""
    return text if text.isascii() else _TWO_UNSPACED.sub(r"\g<0> ", text)


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text))


def telling_words(text: str) -> list[str]:
    """None for "Read more", "this PDF", "[3]" or a bare address."""
    if is_address(text):
        return []
    return [word for word in re.findall(r"[^\W\d_][^\W_]+", spaced(text).lower()) if word not in _POINTING]
