"""Everything the user has taught: corrections, topics of their own, pins and mutes."""

import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, convert

from sidecat import urls
from sidecat.errors import SidecatError
from sidecat.store.database import Database

EXPORT_FORMAT = 1
Text = Annotated[str, Meta(max_length=20_000)]
Preference = Literal["pinned", "muted"]


class Correction(Struct, kw_only=True):
    """A result and where the user put it. Its text is kept so that a later model can read it again."""

    id: int = 0
    # A topic's path, the name of one of the user's own topics, or "" for Other.
    topic: Text
    whole_site: bool = False
    title: Text
    snippet: Text = ""
    url: Text | None = None
    site: Text | None = None
    taxonomy: Text = ""
    created: Text = ""


class Lessons(Struct):
    """Also the format of an exported file."""

    format: int
    corrections: Annotated[list[Correction], Meta(max_length=100_000)]
    own_topics: list[Text]
    pinned: list[Text]
    muted: list[Text]


class FeedbackStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def everything(self) -> Lessons:
        """Corrections come oldest first. Where two concern the same result, the later one holds."""
        fields = Correction.__struct_fields__
        corrections = [
            convert(dict(row), Correction, strict=False)
            for row in self.database.read(f"SELECT {', '.join(fields)} FROM corrections ORDER BY id")
        ]
        return Lessons(EXPORT_FORMAT, corrections, self.own_topics(), *self.preferences())

    def preferences(self) -> tuple[list[str], list[str]]:
        """The pinned topics and the muted ones."""
        rows = self.database.read("SELECT topic, state FROM preferences ORDER BY rowid")
        pinned, muted = ([topic for topic, state in rows if state == kind] for kind in ("pinned", "muted"))
        return pinned, muted

    def own_topics(self) -> list[str]:
        return [name for (name,) in self.database.read("SELECT name FROM own_topics ORDER BY rowid")]

    def add(self, lessons: Lessons) -> list[int]:
        """All or nothing; adding the same lessons again adds nothing. Returns the corrections' ids."""
        with self.database.transaction() as connection:
            for name in lessons.own_topics:
                connection.execute("INSERT OR IGNORE INTO own_topics VALUES (?)", [name])
            for state, topics in (("pinned", lessons.pinned), ("muted", lessons.muted)):
                for topic in topics:
                    connection.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", [topic, state])
            return [_insert(connection, correction) for correction in lessons.corrections]

    def remove_corrections(self, ids: Iterable[int]) -> int:
        with self.database.transaction() as connection:
            return connection.executemany("DELETE FROM corrections WHERE id = ?", [[id_] for id_ in ids]).rowcount

    def clear_preference(self, topic: str) -> None:
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM preferences WHERE topic = ?", [topic])

    def rename_own_topic(self, name: str, new_name: str) -> None:
        with self.database.transaction() as connection:
            _require(connection.execute("UPDATE own_topics SET name = ? WHERE name = ?", [new_name, name]), name)
            connection.execute("UPDATE OR REPLACE corrections SET topic = ? WHERE topic = ?", [new_name, name])
            connection.execute("UPDATE OR REPLACE preferences SET topic = ? WHERE topic = ?", [new_name, name])

    def remove_own_topic(self, name: str) -> None:
        with self.database.transaction() as connection:
            _require(connection.execute("DELETE FROM own_topics WHERE name = ?", [name]), name)
            connection.execute("DELETE FROM corrections WHERE topic = ?", [name])
            connection.execute("DELETE FROM preferences WHERE topic = ?", [name])

    def vectors(self, encoder: str) -> dict[int, bytes]:
        """By correction id, for those that this encoder has read."""
        rows = self.database.read("SELECT id, vector FROM corrections WHERE encoder = ?", encoder)
        return {row["id"]: row["vector"] for row in rows}

    def save_vectors(self, encoder: str, vectors: dict[int, bytes]) -> None:
        with self.database.transaction() as connection:
            rows = [(encoder, vector, id_) for id_, vector in vectors.items()]
            connection.executemany("UPDATE corrections SET encoder = ?, vector = ? WHERE id = ?", rows)


def _require(change: sqlite3.Cursor, name: str) -> None:
    if not change.rowcount:
        raise SidecatError(f"You have no topic called “{name}”.")


def _insert(connection: sqlite3.Connection, correction: Correction) -> int:
    url, site = correction.url, correction.site
    values = {field: getattr(correction, field) for field in Correction.__struct_fields__ if field != "id"} | {
        "identity": urls.by_address(url) if url else urls.by_title(correction.title, url, site),
        "created": correction.created or datetime.now(UTC).isoformat(timespec="seconds"),
    }
    statement = f"INSERT OR REPLACE INTO corrections ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
    return connection.execute(statement, list(values.values())).lastrowid or 0
