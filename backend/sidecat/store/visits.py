"""The pages that the user has read: one row a page, and never its text."""

import sqlite3
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from sidecat.store.database import Database
from sidecat.urls import by_address, site_of

# Past this, the oldest make room.
MOST_VISITS = 200_000
_END_OF_TIME = 1 << 37
Seconds = Annotated[int, Meta(ge=0, le=_END_OF_TIME)]

# The user's corrections are laid over the model's topics as rows are read, so that undoing one shows at once.
_CORRECTED = """(
    SELECT visits.id, url, title, time, COALESCE(page.topic, whole.topic, visits.topic) AS topic FROM visits
    LEFT JOIN (SELECT identity, topic, MAX(id) FROM corrections GROUP BY identity) AS page USING (identity)
    LEFT JOIN (
        SELECT substr(identity, 1, instr(replace(identity, '?', '/'), '/') - 1) AS host, topic, MAX(id)
        FROM corrections WHERE whole_site GROUP BY host
    ) AS whole ON whole.host = visits.site
)"""


class Visit(Struct):
    url: str
    title: str
    time: datetime
    # "" is Other.
    topic: str


class Period(Struct):
    """From `since` up to but not including `until`, in seconds since 1970."""

    since: Seconds = 0
    until: Seconds = _END_OF_TIME


class StoredReading(NamedTuple):
    """What a model made of a page."""

    topic: str
    model: str
    chances: bytes
    encoder: str
    vector: bytes


class Row(NamedTuple):
    url: str
    title: str
    time: int
    reading: StoredReading
    # The page whose link led here, and how that link's topics differed from those of the links passed over.
    source: int | None = None
    lean: bytes | None = None


def _visit(row: sqlite3.Row) -> Visit:
    return Visit(row["url"], row["title"], datetime.fromtimestamp(row["time"], UTC), row["topic"])


def _marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))


class VisitStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, rows: Iterable[Row]) -> list[int]:
        """A page that is read again keeps its id, and takes the new time and reading."""
        names = ["identity", "site", "url", "title", "time", *StoredReading._fields, "source", "lean"]
        statement = f"""INSERT INTO visits ({", ".join(names)}) VALUES ({_marks(names)}) ON CONFLICT DO UPDATE SET
            {", ".join(f"{name} = COALESCE(excluded.{name}, {name})" for name in names)} RETURNING id"""
        with self.database.transaction(revises=False) as connection:
            ids = [
                connection.execute(
                    statement, [by_address(url), site_of(url, None), url, title, time, *reading, source, lean]
                ).fetchone()[0]
                for url, title, time, reading, source, lean in rows
            ]
            oldest = "SELECT id FROM visits ORDER BY time DESC LIMIT -1 OFFSET ?"
            connection.execute(f"DELETE FROM visits WHERE id IN ({oldest})", [MOST_VISITS])
        return ids

    def ids_of(self, identities: Sequence[str]) -> dict[str, int]:
        query = f"SELECT identity, id FROM visits WHERE identity IN ({_marks(identities)})"
        return {row["identity"]: row["id"] for row in self.database.read(query, *identities)}

    def vectors_after(self, last_id: int, encoder: str, most: int) -> list[sqlite3.Row]:
        query = "SELECT id, time, vector FROM visits WHERE id > ? AND encoder = ? ORDER BY id LIMIT ?"
        return self.database.read(query, last_id, encoder, most)

    def readings(self, ids: Sequence[int], model: str) -> list[sqlite3.Row]:
        """Oldest first."""
        query = f"""SELECT id, title, time, topic, chances, vector, lean FROM visits
            WHERE id IN ({_marks(ids)}) AND +model = ? ORDER BY time, id"""
        return self.database.read(query, *ids, model)

    def read_by_other_than(self, model: str, most: int) -> list[sqlite3.Row]:
        """Newest first."""
        query = "SELECT id, url, title, encoder, vector FROM visits WHERE model = ? ORDER BY time DESC LIMIT ?"
        for neighbour in ("MAX(model) FROM visits WHERE model < ?", "MIN(model) FROM visits WHERE model > ?"):
            for (other,) in self.database.read(f"SELECT {neighbour}", model):
                if other is not None:
                    return self.database.read(query, other, most)
        return []

    def replace_readings(self, readings: dict[int, StoredReading]) -> None:
        settings = ", ".join(f"{name} = ?" for name in StoredReading._fields)
        with self.database.transaction(revises=False) as connection:
            rows = [(*reading, id_) for id_, reading in readings.items()]
            connection.executemany(f"UPDATE visits SET {settings}, lean = NULL WHERE id = ?", rows)

    def newest(self, period: Period, topic: str | None, most: int, skip: int = 0) -> list[Visit]:
        return list(self._select(period, topic, "1 ORDER BY time DESC, id DESC LIMIT ? OFFSET ?", most, skip).values())

    def among(self, ids: Sequence[int], period: Period, topic: str | None) -> dict[int, Visit]:
        return self._select(period, topic, f"id IN ({_marks(ids)})", *ids)

    def _select(self, period: Period, topic: str | None, rest: str, *values: object) -> dict[int, Visit]:
        query = f"""SELECT * FROM {_CORRECTED} WHERE time >= ? AND time < ?
            AND (?3 IS NULL OR topic = ?3 OR instr(topic, ?3 || '/') = 1) AND {rest}"""
        return {row["id"]: _visit(row) for row in self.database.read(query, period.since, period.until, topic, *values)}

    def with_words(self, words: Sequence[str], most: int) -> list[int]:
        """The newest pages whose title or address holds them all."""
        tests = " AND ".join(["instr(lower(title || ' ' || url), lower(?))"] * len(words))
        query = f"SELECT id FROM visits WHERE {tests} ORDER BY id DESC LIMIT ?"
        return [id_ for (id_,) in self.database.read(query, *words, most)]

    def counts(self, period: Period) -> dict[str, int]:
        """By topic."""
        query = f"SELECT topic, COUNT(*) AS pages FROM {_CORRECTED} WHERE time >= ? AND time < ? GROUP BY topic"
        return {row["topic"]: row["pages"] for row in self.database.read(query, period.since, period.until)}

    def first_time(self) -> int | None:
        return next((time for (time,) in self.database.read("SELECT MIN(time) FROM visits")), None)

    def forget(self, period: Period, url: str | None = None, site: str | None = None) -> int:
        """Those that match all that is given. A site includes its subdomains."""
        if not self.database.exists():
            return 0
        statement = """DELETE FROM visits WHERE time >= ? AND time < ? AND (?3 IS NULL OR identity = ?3)
            AND (?4 IS NULL OR substr('.' || site, -length(?4) - 1) = '.' || ?4)"""
        with self.database.transaction(revises=False) as connection:
            count = connection.execute(statement, [period.since, period.until, url and by_address(url), site]).rowcount
            connection.execute(
                "UPDATE visits SET source = NULL, lean = NULL WHERE source IS NOT NULL "
                "AND source NOT IN (SELECT id FROM visits)"
            )
        self.database.rewrite()
        return count
