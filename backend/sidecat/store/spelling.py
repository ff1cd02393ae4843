"""Making the spellings of one word equal: with and without accents, and as a keyboard without them would type it."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote

# Letters from which SQLite takes no accent. Each is indexed as its plain letters and a mark that SQLite skips, so that
# a passage can be shown as it was written. Where several have the same plain letters, their marks differ.
_MARKED = {
    letter: plain + mark
    for mark, pairs in {
        "\u0330": "ß:ss ł:l Ł:L ı:i œ:oe Œ:OE æ:ae Æ:AE ø:o Ø:O đ:d Đ:D ё:е Ё:Е أ:ا ة:ه ى:ي"
        " ά:α έ:ε ή:η ί:ι ό:ο ύ:υ ώ:ω Ά:Α Έ:Ε Ή:Η Ί:Ι Ό:Ο Ύ:Υ Ώ:Ω",
        "\u032d": "إ:ا",
        "\u032e": "آ:ا",
    }.items()
    for letter, plain in (pair.split(":") for pair in pairs.split())
}
_UNMARKED = {marked: letter for letter, marked in _MARKED.items()}
_ODD_LETTER, _MARKED_LETTER = re.compile(f"[{''.join(_MARKED)}]"), re.compile("|".join(_UNMARKED))
# Few writers of Arabic type these, and SQLite would end a word at each.
_ARABIC_VOWELS = re.compile("[\u0640\u064b-\u0652\u0670]")
_OTHER_WIDTH = re.compile("[\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\uff66-\uff9f]+")
_ACCENT = re.compile("[\u0300-\u036f\u0640\u064b-\u0655\u0670]")


class Term(NamedTuple):
    """A word that is looked for."""

    spellings: list[str]
    # How its other forms begin.
    stems: list[str]


def for_index(text: str) -> str:
    text = _OTHER_WIDTH.sub(lambda run: unicodedata.normalize("NFKC", run[0]), unicodedata.normalize("NFC", text))
    return _ODD_LETTER.sub(lambda letter: _MARKED[letter[0]], _ARABIC_VOWELS.sub("", text))


def as_written(indexed: str) -> str:
    return _MARKED_LETTER.sub(lambda letters: _UNMARKED[letters[0]], indexed)


def folded(text: str) -> str:
    """For comparing without regard to letter case or accents, in any script."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold()
    # Korean and kana are put together again.
    return bare if bare.isascii() else unicodedata.normalize("NFC", _ODD_LETTER.sub(_plain, bare))


def searched(title: str, url: str) -> str:
    """Stored with each page, since folding them all for every search is slow. So a change here needs a migration."""
    return folded(f"{title} {unquote(url)}")


def _plain(letter: re.Match[str]) -> str:
    return _MARKED[letter[0]][:-1]
