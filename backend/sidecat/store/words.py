"""The full-text index of the pages that were read, for users who have switched it on."""

import re
import sqlite3
from collections.abc import Sequence

from sidecat.store.database import Database

# In these scripts a word has no spaces around it, or has its particles attached. So each character is indexed by
# itself, behind a space that does not show, and a word is looked for as a phrase.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]")
_GAP, _MARK = "\u200b", "\x01"
_ARABIC = re.compile("[\u0621-\u064a]{3,}")
# Weighing a match takes time, so of a common word's pages only the newest are weighed.
_MOST_WEIGHED = 2000
_WORDS_SHOWN = 32
_SHORTEST_STEM = 4


def _spaced(text: str) -> str:
    return _UNSPACED.sub(f"{_GAP}\\g<0>{_GAP}", text.replace(_MARK, " ").replace("\x00", " "))


def _term(word: str) -> str:
    """SQLite stems English. A word of another language may have another ending, and an Arabic one an article."""

    def quoted(text: str) -> str:
        return '"' + _spaced(text).replace('"', '""') + '"'

    if _ARABIC.fullmatch(word):
        bare = word.removeprefix("ال")
        return f"({' OR '.join(quoted(before + bare) for before in ('', 'ال', 'وال', 'بال', 'لل'))})"
    is_inflected = len(word) >= _SHORTEST_STEM and word.isalpha() and not word.isascii() and not _UNSPACED.search(word)
    return f"{quoted(word[: max(_SHORTEST_STEM, len(word) - 2)])}*" if is_inflected else quoted(word)


def _query(words: Sequence[str]) -> str:
    return " AND ".join(_term(word) for word in words if any(map(str.isalnum, word))) or '""'


def remember(connection: sqlite3.Connection, visit: int, text: str) -> None:
    connection.execute("INSERT OR REPLACE INTO page_words (rowid, text) VALUES (?, ?)", [visit, _spaced(text)])


def purge(connection: sqlite3.Connection) -> None:
    """The index only notes that a page is gone, and keeps its words until its parts are merged."""
    connection.execute("INSERT INTO page_words (page_words) VALUES ('optimize')")


class WordStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def matching(self, words: Sequence[str]) -> dict[int, float]:
        """By page: how well it matches them all, where the best has 1."""
        query = "SELECT rowid, bm25(page_words) FROM page_words(?) ORDER BY rowid DESC LIMIT ?"
        scores = dict(map(tuple, self._database.read(query, _query(words), _MOST_WEIGHED)))
        best = min(scores.values(), default=0)  # They are negative.
        return {id_: score / best for id_, score in scores.items()}

    def passages(self, words: Sequence[str], ids: Sequence[int]) -> dict[int, list[str]]:
        """By page: the text around its best match, in pieces of which every second one is a match."""
        query = f"""SELECT rowid, snippet(page_words, 0, ?, ?, '…', {_WORDS_SHOWN}) FROM page_words(?)
            WHERE rowid >= ? AND +rowid IN ({", ".join("?" * len(ids))})"""
        rows = self._database.read(query, _MARK, _MARK, _query(words), min(ids, default=0), *ids)
        return {id_: passage.replace(_GAP, "").split(_MARK) for id_, passage in rows}

    def count(self) -> int:
        return sum(count for (count,) in self._database.read("SELECT COUNT(*) FROM page_words_docsize"))

    def erase(self) -> int:
        """Returns how many pages' words went."""
        if not self._database.exists():
            return 0
        count = self.count()
        with self._database.transaction() as connection:
            # Emptying the text and building the index from nothing is far quicker than taking each page out.
            connection.execute("DELETE FROM page_words_content")
            connection.execute("INSERT INTO page_words (page_words) VALUES ('rebuild')")
        self._database.rewrite()
        return count
