"""The pages that the user has read: one row a page."""

import sqlite3
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from sidecat.item import Item
from sidecat.store import forgotten, words
from sidecat.store.database import Database
from sidecat.store.old_addresses import by_old_address
from sidecat.store.spelling import Term, folded, searched
from sidecat.urls import by_address, is_same_site, site_of

# Past this, the oldest make room.
MOST_VISITS = 200_000
_END_OF_TIME = 1 << 37
Seconds = Annotated[int, Meta(ge=0, le=_END_OF_TIME)]

# The user's corrections are laid over the model's topics as rows are read, so that undoing one shows at once.
_CORRECTED = """(
    SELECT visits.id, url, title, time,
        COALESCE(IIF(page.id IS NULL, whole.topic, page.topic), visits.topic) AS topic FROM visits
    LEFT JOIN (
        SELECT identity, topic, MAX(id) AS id FROM corrections
        WHERE facet = 'topic' AND NOT whole_site GROUP BY identity
    ) AS page USING (identity)
    LEFT JOIN (
        SELECT identity AS host, topic, MAX(id) FROM corrections WHERE facet = 'topic' AND whole_site GROUP BY host
    ) AS whole ON whole.host = visits.site
)"""
# A page that is read again takes over the row that release 0.1.0 stored for it under a shorter address.
_CLAIM_OLD_ROW = """UPDATE visits SET identity = :identity, old_identity = NULL WHERE id = COALESCE(
    (SELECT id FROM visits WHERE identity = :identity),
    (SELECT id FROM visits WHERE old_identity = :old AND title = :title)
) AND old_identity IS NOT NULL"""


class Visit(Struct):
    url: str
    title: str
    time: datetime
    # "" is Other.
    topic: str


class Match(Visit):
    # The page's own words around the match, in pieces of which every second one is a word that was looked for.
    passage: list[str] = []


class Period(Struct):
    """From `since` up to but not including `until`, in seconds since 1970."""

    since: Seconds = 0
    until: Seconds = _END_OF_TIME


class StoredTopics(NamedTuple):
    """What a head made of a page."""

    topic: str
    head: str
    probabilities: bytes


class StoredVector(NamedTuple):
    encoder: str
    vector: bytes


class Row(NamedTuple):
    url: str
    title: str
    time: int
    topics: StoredTopics
    vector: StoredVector
    # The page whose link led here, and how that link's topics differed from those of the links passed over.
    source: int | None = None
    lean: bytes | None = None
    # For the full-text index.
    text: str = ""


class Place(NamedTuple):
    """Which page a row is of."""

    id: int
    identity: str
    site: str
    title: str


def _visit(row: sqlite3.Row) -> Visit:
    return Visit(row["url"], row["title"], datetime.fromtimestamp(row["time"], UTC), row["topic"])


def _claim(row: Row) -> dict[str, str]:
    return {"identity": by_address(row.url), "old": by_old_address(row.url), "title": row.title}


def _marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))


class VisitStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, rows: Sequence[Row]) -> list[int]:
        """A page that is read again keeps its id, and takes the new time and prediction."""
        names = [
            "identity",
            "site",
            "url",
            "title",
            "searched",
            "time",
            *StoredTopics._fields,
            *StoredVector._fields,
            "source",
            "lean",
        ]
        statement = f"""INSERT INTO visits ({", ".join(names)}) VALUES ({_marks(names)}) ON CONFLICT DO UPDATE SET
            {", ".join(f"{name} = COALESCE(excluded.{name}, {name})" for name in names)} RETURNING id"""
        with self.database.transaction() as connection:
            connection.executemany(_CLAIM_OLD_ROW, [_claim(row) for row in rows])
            ids = [
                connection.execute(
                    statement,
                    [
                        by_address(url),
                        site_of(url),
                        url,
                        title,
                        searched(title, url),
                        time,
                        *topics,
                        *vector,
                        source,
                        lean,
                    ],
                ).fetchone()[0]
                for url, title, time, topics, vector, source, lean, _ in rows
            ]
            for id_, row in zip(ids, rows, strict=True):
                if row.text:
                    words.remember(connection, id_, site_of(row.url), row.text)
            for table in ("first_hand", "doubted"):
                connection.executemany(f"DELETE FROM {table} WHERE visit = ?", [[id_] for id_ in ids])
            oldest = "SELECT id FROM visits ORDER BY time DESC LIMIT -1 OFFSET ?"
            connection.execute(f"DELETE FROM visits WHERE id IN ({oldest})", [MOST_VISITS])
            forgotten.drop_expired(connection)
        return ids

    def ids_of(self, identities: Sequence[str]) -> dict[str, int]:
        query = f"SELECT identity, id FROM visits WHERE identity IN ({_marks(identities)})"
        found = {row["identity"]: row["id"] for row in self.database.read(query, *identities)}
        # Only an address with parameters or a route can have been cut.
        cut = {each: by_old_address(each) for each in identities if each not in found and each.partition("?")[2]}
        query = f"SELECT old_identity, id FROM visits WHERE old_identity IN ({_marks(list(cut))})"
        old = {row["old_identity"]: row["id"] for row in self.database.read(query, *cut.values())} if cut else {}
        return found | {identity: old[shorter] for identity, shorter in cut.items() if shorter in old}

    def times_read(self, items: Sequence[Item]) -> list[datetime | None]:
        """When each was last read. Where an engine hides the address, the title and the site must do."""
        ids = self.ids_of([by_address(item.url) for item in items if item.url])
        visits, titles = self.among(list(ids.values()), Period(), None), [it.title for it in items if not it.url]
        namesakes = self._select(Period(), None, f"title IN ({_marks(titles)})", *titles).values() if titles else ()

        def visit_of(item: Item) -> Visit | None:
            if item.url:
                return visits.get(ids.get(by_address(item.url), 0))
            site = site_of(item.site)
            return next((v for v in namesakes if v.title == item.title and is_same_site(site_of(v.url), site)), None)

        return [visit.time if visit else None for visit in map(visit_of, items)]

    def vectors_after(self, last_id: int, encoder: str, most: int) -> list[sqlite3.Row]:
        query = "SELECT id, time, vector FROM visits WHERE id > ? AND encoder = ? ORDER BY id LIMIT ?"
        return self.database.read(query, last_id, encoder, most)

    def predictions(self, ids: Sequence[int], head: str) -> list[sqlite3.Row]:
        """Oldest first."""
        query = f"""SELECT id, title, time, topic, probabilities, vector, lean FROM visits
            WHERE id IN ({_marks(ids)}) AND +head = ? ORDER BY time, id"""
        return self.database.read(query, *ids, head)

    def out_of_date(self, head: str, encoder: str) -> list[int]:
        """The ids of the pages that another head or encoder has read, newest first."""
        query = "SELECT id FROM visits INDEXED BY visits_by_model WHERE head != ? OR encoder != ?"
        return sorted((id_ for (id_,) in self.database.read(query, head, encoder)), reverse=True)

    def doubted(self, most: int) -> list[sqlite3.Row]:
        """Pages that were stored when only English could be read, newest first."""
        query = "SELECT id, url, title, vector FROM doubted JOIN visits ON id = visit ORDER BY visit DESC LIMIT ?"
        return self.database.read(query, most)

    def settle_doubts(self, ids: Sequence[int], misread: Sequence[int]) -> None:
        """The misread ones are then out of date."""
        with self.database.transaction() as connection:
            connection.execute(f"UPDATE visits SET head = '', encoder = '' WHERE id IN ({_marks(misread)})", misread)
            connection.execute(f"DELETE FROM doubted WHERE visit IN ({_marks(ids)})", ids)

    def titles(self, ids: Sequence[int]) -> list[sqlite3.Row]:
        return self.database.read(f"SELECT id, url, title FROM visits WHERE id IN ({_marks(ids)})", *ids)

    def restore_first_hand(self, head: str) -> None:
        """Bring back what this head had made of whole pages, before another head's topics took its place."""
        if self.database.read("SELECT 1 FROM first_hand WHERE head = ? LIMIT 1", head):
            with self.database.transaction() as connection:
                connection.execute(
                    """UPDATE visits SET topic = kept.topic, head = kept.head, probabilities = kept.probabilities,
                    lean = kept.lean FROM first_hand AS kept WHERE kept.visit = visits.id AND kept.head = ?""",
                    [head],
                )
                connection.execute("DELETE FROM first_hand WHERE head = ?", [head])

    def renew(self, from_titles: dict[int, tuple[StoredTopics, StoredVector]]) -> None:
        """A title says less than the page did, so each part is used only where the stored one is another model's."""
        with self.database.transaction() as connection:
            for id_, (topics, vector) in from_titles.items():
                values = {"id": id_, **topics._asdict(), **vector._asdict()}
                for statement in (
                    """INSERT OR IGNORE INTO first_hand SELECT id, topic, head, probabilities, lean FROM visits
                    WHERE id = :id AND head NOT IN (:head, '')""",
                    """UPDATE visits SET topic = :topic, head = :head, probabilities = :probabilities, lean = NULL
                    WHERE id = :id AND head != :head""",
                    "UPDATE visits SET encoder = :encoder, vector = :vector WHERE id = :id AND encoder != :encoder",
                ):
                    connection.execute(statement, values)

    def newest(self, period: Period, topic: str | None, most: int, skip: int = 0) -> list[Visit]:
        return list(self._select(period, topic, "1 ORDER BY time DESC, id DESC LIMIT ? OFFSET ?", most, skip).values())

    def among(self, ids: Sequence[int], period: Period, topic: str | None) -> dict[int, Visit]:
        return self._select(period, topic, f"id IN ({_marks(ids)})", *ids)

    def _select(self, period: Period, topic: str | None, rest: str, *values: object) -> dict[int, Visit]:
        query = f"""SELECT * FROM {_CORRECTED} WHERE time >= ? AND time < ?
            AND (?3 IS NULL OR topic = ?3 OR instr(topic, ?3 || '/') = 1) AND {rest}"""
        return {row["id"]: _visit(row) for row in self.database.read(query, period.since, period.until, topic, *values)}

    def with_words(self, terms: Sequence[Term], most: int) -> dict[int, bool]:
        """The newest pages whose title or address holds them all, and whether it has each whole, not only its stem."""
        wholes = [list(map(folded, term.spellings)) for term in terms]
        parts = [list(map(folded, term.stems or term.spellings)) for term in terms]
        test = " AND ".join(f"({' OR '.join(['instr(searched, ?)'] * len(each))})" for each in parts)
        query = f"SELECT id, searched FROM visits WHERE {test or 0} ORDER BY id DESC LIMIT ?"
        rows = self.database.read(query, *(part for each in parts for part in each), most)
        return {id_: all(any(word in text for word in each) for each in wholes) for id_, text in rows}

    def counts(self, period: Period) -> dict[str, int]:
        """By topic."""
        query = f"SELECT topic, COUNT(*) AS pages FROM {_CORRECTED} WHERE time >= ? AND time < ? GROUP BY topic"
        return {row["topic"]: row["pages"] for row in self.database.read(query, period.since, period.until)}

    def first_time(self) -> int | None:
        return next((time for (time,) in self.database.read("SELECT MIN(time) FROM visits")), None)

    def places(self, period: Period, ending: str) -> list[Place]:
        """Of the sites whose names end so."""
        return self._places(period, "substr(site, length(site) - length(?3) + 1) = ?3", ending)

    def places_of(self, identity: str, period: Period) -> list[Place]:
        return self._places(period, "(identity = ?3 OR old_identity = ?3)", identity)

    def old_places_of(self, old_identity: str, period: Period) -> list[Place]:
        return self._places(period, "old_identity = ?3", old_identity)

    def _places(self, period: Period, test: str, value: str) -> list[Place]:
        query = f"""SELECT id, COALESCE(old_identity, identity), site, title FROM visits
            WHERE +time >= ? AND +time < ? AND {test}"""
        return [Place(*row) for row in self.database.read(query, period.since, period.until, value)]

    def was_forgotten(self, url: str, time: int) -> bool:
        """Of a page that the browser visited at that time."""
        return forgotten.holds(self.database, {by_address(url), by_old_address(url)}, site_of(url), time)

    def erase(self, ids: Sequence[int], to_remember: Iterable[tuple[str, int, int]]) -> None:
        """All or nothing. Their words, and older copies of the rows, stay in the file for now."""
        with self.database.transaction() as connection:
            connection.executemany("DELETE FROM visits WHERE id = ?", [[id_] for id_ in ids])
            forgotten.remember(connection, to_remember)
            forgotten.drop_expired(connection)
            orphaned = "source IS NOT NULL AND source NOT IN (SELECT id FROM visits)"
            connection.execute(
                f"UPDATE first_hand SET lean = NULL WHERE visit IN (SELECT id FROM visits WHERE {orphaned})"
            )
            connection.execute(f"UPDATE visits SET source = NULL, lean = NULL WHERE {orphaned}")
