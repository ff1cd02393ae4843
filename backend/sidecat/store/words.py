"""The full-text index of the pages that were read, for users who have switched it on.

An index keeps a deleted page's words until it is built anew; the option that mends this needs SQLite 3.42, which not
every supported Python has. So the index is cut into shards, by age and by site, and forgetting a page, a
site or a day rebuilds only a few.
"""

import re
import sqlite3
from collections.abc import Sequence
from itertools import groupby
from zlib import crc32

from sidecat.jobs import Steps
from sidecat.store.database import Database
from sidecat.store.spelling import Term, as_written, for_index

# In these scripts a word has no spaces around it, or has its particles attached. So each character is indexed by
# itself, behind a space that does not show, and a word is looked for as a phrase.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]")
_GAP, _MARK = "\u200b", "\x01"
# Weighing a match takes time, so of a common word's pages only the newest are weighed.
_MOST_WEIGHED = 2000
_WORDS_SHOWN = 32
# Part of the database's format.
_PAGES_AN_ERA, _SHARDS_AN_ERA = 8192, 16
# With a huge weight, bm25 gives the most that a page could score. That cancels how rare a word is in this shard.
_FIT = "bm25({0}) / bm25({0}, 1e9)"


def _spaced(text: str) -> str:
    return _UNSPACED.sub(f"{_GAP}\\g<0>{_GAP}", for_index(text).replace(_MARK, " ").replace("\x00", " "))


def _query(terms: Sequence[Term]) -> str:
    def quoted(text: str) -> str:
        return '"' + _spaced(text).replace('"', '""') + '"'

    def either(term: Term) -> str:
        return " OR ".join([*map(quoted, term.spellings), *(f"{quoted(stem)}*" for stem in term.stems)])

    return " AND ".join(f"({either(term)})" for term in terms if any(map(str.isalnum, term.spellings[0]))) or '""'


def _shard_of(visit: int, site: str) -> str:
    return f"words_{visit // _PAGES_AN_ERA:05}_{crc32(site.encode()) % _SHARDS_AN_ERA}"


def remember(connection: sqlite3.Connection, visit: int, site: str, text: str) -> None:
    _insert(connection, _shard_of(visit, site), [(visit, _spaced(text))])


def _insert(connection: sqlite3.Connection, shard: str, rows: Sequence[tuple[int, str]]) -> None:
    connection.execute(
        f"CREATE VIRTUAL TABLE IF NOT EXISTS {shard} USING fts5(text, tokenize='porter unicode61 remove_diacritics 2')"
    )
    connection.executemany(f"INSERT OR REPLACE INTO {shard} (rowid, text) VALUES (?, ?)", rows)


class WordStore:
    """Its long work is in steps, between which a shard may come or go."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def _shards(self) -> list[str]:
        """The newest era's first."""
        query = "SELECT name FROM sqlite_master WHERE rootpage = 0 AND name GLOB 'words_*' ORDER BY name DESC"
        return [name for (name,) in self._database.read(query)]

    def matching(self, terms: Sequence[Term]) -> dict[int, float]:
        """By page: how well it matches them all, where the best has 1."""
        scores: dict[int, float] = {}
        for _, era in groupby(self._shards(), lambda shard: shard.rpartition("_")[0]):
            if (room := _MOST_WEIGHED - len(scores)) > 0:
                parts = (f"SELECT rowid, {_FIT.format(shard)} FROM {shard}(?1)" for shard in era)
                query = f"{' UNION ALL '.join(parts)} ORDER BY 1 DESC LIMIT ?2"
                scores.update(map(tuple, self._database.read(query, _query(terms), room)))
        best = max(scores.values(), default=0)
        return {id_: score / best for id_, score in scores.items()}

    def passages(self, terms: Sequence[Term], ids: Sequence[int]) -> dict[int, list[str]]:
        """By page: the text around its best match, in pieces of which every second one is a match."""
        found, shards = {}, self._shards()
        sites = self._database.read(f"SELECT id, site FROM visits WHERE id IN ({', '.join('?' * len(ids))})", *ids)
        for id_, site in sites:
            if (shard := _shard_of(id_, site)) in shards:
                query = f"SELECT snippet({shard}, 0, ?, ?, '…', {_WORDS_SHOWN}) FROM {shard}(?) WHERE rowid = ?"
                for (passage,) in self._database.read(query, _MARK, _MARK, _query(terms), id_):
                    found[id_] = as_written(passage.replace(_GAP, "")).split(_MARK)
        return found

    def count(self) -> int:
        return sum(self._count(shard, "IN") for shard in self._shards())

    def _count(self, shard: str, test: str) -> int:
        query = f"SELECT COUNT(*) FROM {shard}_docsize WHERE id {test} (SELECT id FROM visits)"
        return sum(count for (count,) in self._database.read(query))

    def purge(self) -> Steps[None]:
        """Erase the words of pages that are no longer stored. A dropped table is overwritten whole."""
        for shard in [shard for shard in self._shards() if self._count(shard, "NOT IN")]:
            if shard in self._shards():
                with self._database.transaction() as connection:
                    query = f"SELECT rowid, text FROM {shard} WHERE +rowid IN (SELECT id FROM visits)"
                    kept = connection.execute(query).fetchall()
                    connection.execute(f"DROP TABLE {shard}")
                    if kept:
                        _insert(connection, shard, kept)
            yield None

    def erase(self) -> Steps[int]:
        """Returns how many pages' words went."""
        if not self._database.exists():
            return 0
        count = self.count()
        while shards := self._shards():
            with self._database.transaction() as connection:
                connection.execute(f"DROP TABLE {shards[0]}")
            yield None
        self._database.shrink()
        return count
