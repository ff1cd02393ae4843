"""Opening the database, and bringing its format up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sidecat.errors import SidecatError

# The format's version is the number of these that have run. Append only: released ones never change.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE corrections (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            identity TEXT NOT NULL,
            topic TEXT NOT NULL,
            taxonomy TEXT NOT NULL,
            whole_site INTEGER NOT NULL,
            title TEXT NOT NULL,
            snippet TEXT NOT NULL,
            url TEXT,
            site TEXT,
            created TEXT NOT NULL,
            encoder TEXT,
            vector BLOB,
            UNIQUE (identity, topic, whole_site)
        )""",
        "CREATE TABLE own_topics (name TEXT PRIMARY KEY)",
        """CREATE TABLE preferences (
            topic TEXT PRIMARY KEY,
            state TEXT NOT NULL CHECK (state IN ('pinned', 'muted'))
        )""",
    ),
    (
        """CREATE TABLE visits (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            identity TEXT NOT NULL UNIQUE,
            site TEXT NOT NULL,
            url TEXT NOT NULL,
            title TEXT NOT NULL,
            time INTEGER NOT NULL,
            topic TEXT NOT NULL,
            model TEXT NOT NULL,
            chances BLOB NOT NULL,
            encoder TEXT NOT NULL,
            vector BLOB NOT NULL,
            source INTEGER,
            lean BLOB
        )""",
        "CREATE INDEX visits_by_time ON visits (time)",
        "CREATE INDEX visits_by_model ON visits (model, time)",
    ),
]


class Database:
    """Opened on first use, and not created until something is written. Use it from one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._unrevised_changes = 0

    def exists(self) -> bool:
        return self._connection is not None or self.path.exists()

    def read(self, query: str, *values: object) -> list[sqlite3.Row]:
        if not self.exists():
            return []
        with self._explained():
            return self._open().execute(query, values).fetchall()

    @contextmanager
    def transaction(self, revises: bool = True) -> Iterator[sqlite3.Connection]:
        """Without `revises`, the write leaves `revision` as it is, so that the lessons are not all read again."""
        with self._explained(), self._open() as connection:
            connection.execute("BEGIN IMMEDIATE")
            before = connection.total_changes
            yield connection
            if not revises:
                self._unrevised_changes += connection.total_changes - before

    def rewrite(self) -> None:
        """Build the file anew. Deleting overwrites a row, but not the copies left where it stood before it moved."""
        with self._explained():
            self._open().execute("PRAGMA temp_store = MEMORY")
            self._open().execute("VACUUM")

    def revision(self) -> tuple[int, int]:
        """Its first part changes whenever another process writes, and its second when this one does."""
        if not self.exists():
            return 0, 0
        return self.read("PRAGMA data_version")[0][0], self._open().total_changes - self._unrevised_changes

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _open(self) -> sqlite3.Connection:
        if not self._connection:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            connection.row_factory = sqlite3.Row
            try:
                # What is removed is overwritten; the rollback journal, unlike a write-ahead log, keeps no copy.
                connection.execute("PRAGMA secure_delete = ON")
                self._migrate(connection)
            except Exception:
                connection.close()
                raise
            self._connection = connection
        return self._connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise SidecatError(f"{self.path} was written by a newer Sidecat. Update Sidecat to use it.")
            for number, statements in enumerate(MIGRATIONS[version:], start=version + 1):
                for statement in statements:
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {number}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise SidecatError(f"Cannot use {self.path}: {error}. The file was left as it is.") from error
