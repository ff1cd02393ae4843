"""Opening the database, and bringing its format up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sidecat.errors import SidecatError
from sidecat.store.migrations import MIGRATIONS


class Database:
    """Opened on first use, and not created until something is written. Use it from one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._file: int | None = None
        self._openings = 0

    def exists(self) -> bool:
        """Also lets go of a file that was moved aside or deleted, which SQLite would go on using."""
        if (file := self._file_now()) != self._file:
            self.close()
        return file is not None

    def _file_now(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None

    def read(self, query: str, *values: object) -> list[sqlite3.Row]:
        if not self.exists():
            return []
        with self._explained():
            return self._open().execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._open() as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def rewrite(self, *tables: str) -> None:
        """Build them anew. Deleting overwrites a row, but not the copies left where it stood before it moved."""
        # Dropping a table would else delete the rows that refer to it.
        self.read("PRAGMA foreign_keys = OFF")
        try:
            with self.transaction() as connection:
                last_ids = connection.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
                for table in tables:
                    query = "SELECT sql FROM sqlite_master WHERE tbl_name = ? AND sql NOTNULL ORDER BY type != 'table'"
                    create, *indexes = (sql for (sql,) in connection.execute(query, [table]))
                    copy, back = (
                        f"CREATE TEMP TABLE kept AS SELECT * FROM {table}",
                        f"INSERT INTO {table} SELECT * FROM kept",
                    )
                    for statement in (copy, f"DROP TABLE {table}", create, back, *indexes, "DROP TABLE kept"):
                        connection.execute(statement)
                connection.execute("DELETE FROM sqlite_sequence")
                connection.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last_ids)
        finally:
            self.read("PRAGMA foreign_keys = ON")

    def shrink(self) -> None:
        """Give back the room of what was erased. It takes as long as copying all that is left."""
        self.read("VACUUM")

    def version(self) -> tuple[int, ...]:
        """Changes whenever another process writes, or the file is another one."""
        return (self.read("PRAGMA data_version")[0][0], self._openings) if self.exists() else ()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _open(self) -> sqlite3.Connection:
        if not (self.exists() and self._connection):
            self._openings += 1
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            connection.row_factory = sqlite3.Row
            try:
                # What is removed is overwritten; the rollback journal, unlike a write-ahead log, keeps no copy.
                connection.execute("PRAGMA secure_delete = ON")
                connection.execute("PRAGMA temp_store = MEMORY")
                self._migrate(connection)
                connection.execute("PRAGMA foreign_keys = ON")
            except Exception:
                connection.close()
                raise
            self._connection, self._file = connection, self._file_now()
        return self._connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise SidecatError(f"{self.path} was written by a newer Sidecat. Update Sidecat to use it.")
            for number, migrate in enumerate(MIGRATIONS[version:], start=version + 1):
                migrate(connection)
                connection.execute(f"PRAGMA user_version = {number}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise SidecatError(f"Cannot use {self.path}: {error}. The file was left as it is.") from error
