"""Everything the user has taught: corrections, topics of their own, pins and mutes."""

import sqlite3
from collections.abc import Collection, Iterator
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, convert
from msgspec.structs import asdict, replace

from sidecat import urls
from sidecat.errors import SidecatError
from sidecat.item import Facet, Item, Text
from sidecat.store.database import Database

# 0 until it is stored. Later entries have higher ones, and none is used twice.
Id = Annotated[int, Meta(ge=0, lt=1 << 53)]
State = Literal["pinned", "muted"]
Preferable = Literal["topic", "kind", "site"]
_CHANGED_SINCE = "That has been changed again since. Nothing was undone."


class Correction(Item, kw_only=True):
    """An item and where the user put it. Its text is kept so that a later encoder can read it again."""

    id: Id = 0
    facet: Facet = "topic"
    # A path, one of the user's own topics, a kind, or "" for Other. None leaves the item as the model files it.
    topic: Text | None
    whole_site: bool = False
    # The id of the taxonomy that was in use.
    taxonomy: Text = ""
    created: Text = ""

    @property
    def identity(self) -> str:
        if self.whole_site:
            return urls.site_of(self.url, self.site)
        return urls.by_address(self.url) if self.url else urls.by_title(self.title, self.url, self.site)

    @property
    def key(self) -> tuple[str, Facet]:
        """Of two corrections with one key, the later holds."""
        return self.identity, self.facet


class OwnTopic(Struct):
    name: Text
    id: Id = 0


class Preference(Struct):
    facet: Preferable
    # A topic's path, or the name of a kind or site.
    topic: Text
    state: State
    id: Id = 0


Entry = TypeVar("Entry", Correction, OwnTopic, Preference)


class Entries(Struct):
    """Oldest first."""

    corrections: list[Correction] = []
    own_topics: list[OwnTopic] = []
    preferences: list[Preference] = []

    def each(self) -> Iterator[tuple[str, Correction | OwnTopic | Preference]]:
        """With its table."""
        return ((table, entry) for table in self.__struct_fields__ for entry in getattr(self, table))


class Change(Struct):
    """Swapping its two sides undoes it."""

    removed: Entries
    added: Entries


class FeedbackStore:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._changes = 0

    def revision(self) -> tuple[int, ...]:
        return self._changes, *self.database.version()

    def everything(self) -> Entries:
        return Entries(self._all("corrections", Correction), self.own_topics(), self.preferences())

    def own_topics(self) -> list[OwnTopic]:
        return self._all("own_topics", OwnTopic)

    def preferences(self) -> list[Preference]:
        return self._all("preferences", Preference)

    def _all(self, table: str, shape: type[Entry]) -> list[Entry]:
        rows = self.database.read(f"SELECT {', '.join(shape.__struct_fields__)} FROM {table} ORDER BY id")
        return [convert(dict(row), shape, strict=False) for row in rows]

    def apply(self, change: Change) -> Change:
        """All or nothing, and only if what it touches is as it expects. Returns it with the new entries' ids."""
        stored = Entries()
        if change.removed == change.added == stored:
            return change
        self._changes += 1
        with self.database.transaction() as connection:
            for table, entry in change.removed.each():
                test = " AND ".join(f"{name} IS :{name}" for name in entry.__struct_fields__)
                if not connection.execute(f"DELETE FROM {table} WHERE {test}", asdict(entry)).rowcount:
                    raise SidecatError(_CHANGED_SINCE)
            # One that was rewritten in place keeps its turn; one that comes back must not find its page taught anew.
            rewritten = {0, *(correction.id for correction in change.removed.corrections)}
            if any(_holds_later(connection, each) for each in change.added.corrections if each.id not in rewritten):
                raise SidecatError(_CHANGED_SINCE)
            for table, entry in change.added.each():
                getattr(stored, table).append(replace(entry, id=_insert(connection, table, entry)))
        return Change(change.removed, stored)

    def remove_corrections(self, ids: Collection[int]) -> Change:
        """With any that they had overridden, so that each item goes back to the model's filing."""
        stored, wanted = self._all("corrections", Correction), set(ids)
        newest = {each.key: each.id for each in stored if each.id in wanted}
        return self.apply(Change(Entries([each for each in stored if each.id <= newest.get(each.key, 0)]), Entries()))

    def vectors(self, encoder: str) -> dict[int, bytes]:
        """By correction id, for those that this encoder has read."""
        rows = self.database.read("SELECT id, vector FROM corrections WHERE encoder = ?", encoder)
        return {row["id"]: row["vector"] for row in rows}

    def save_vectors(self, encoder: str, vectors: dict[int, bytes]) -> None:
        with self.database.transaction() as connection:
            rows = [(encoder, vector, id_) for id_, vector in vectors.items()]
            connection.executemany("UPDATE corrections SET encoder = ?, vector = ? WHERE id = ?", rows)


def _holds_later(connection: sqlite3.Connection, correction: Correction) -> bool:
    query = "SELECT 1 FROM corrections WHERE identity = ? AND facet = ? AND id > ?"
    return bool(connection.execute(query, [*correction.key, correction.id]).fetchone())


def _insert(connection: sqlite3.Connection, table: str, entry: Correction | OwnTopic | Preference) -> int:
    values = asdict(entry) | {"id": entry.id or None}
    if isinstance(entry, Correction):
        values["identity"] = entry.identity
    statement = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
    try:
        return connection.execute(statement, list(values.values())).lastrowid or 0
    except sqlite3.IntegrityError as error:
        raise SidecatError(_CHANGED_SINCE) from error
