"""What the user had Sidecat forget, so that importing the browser's history does not bring it back.

An entry is a period, and the salted digest of the page or site that it is limited to. No address is kept.
"""

import hmac
import sqlite3
import time
from collections.abc import Iterable

from sidecat.store.database import Database
from sidecat.urls import is_within

_ALL_PAGES = b""
_DIGEST_BYTES = 8
# An import looks 180 days back.
_KEPT_SECONDS = 181 * 86400


def _digest(salt: bytes, name: str) -> bytes:
    return hmac.digest(salt, name.encode(errors="replace"), "sha256")[:_DIGEST_BYTES] if name else _ALL_PAGES


def remember(connection: sqlite3.Connection, entries: Iterable[tuple[str, int, int]]) -> None:
    """Each is a page's identity, a site or "" for all pages; and a period's start and end."""
    (salt,) = connection.execute("SELECT salt FROM forgotten_salt").fetchone()
    expires = int(time.time()) + _KEPT_SECONDS
    rows = [(_digest(salt, name), since, until, expires) for name, since, until in entries]
    connection.executemany("INSERT OR REPLACE INTO forgotten VALUES (?, ?, ?, ?)", rows)


def drop_expired(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM forgotten WHERE expires < ?", [time.time()])


def holds(database: Database, identities: Iterable[str], site: str, when: int) -> bool:
    """Of a page that was visited at that time."""
    labels = site.split(".")
    wider = (".".join(labels[start:]) for start in range(len(labels) - 1))
    names = ["", *identities, *(each for each in wider if is_within(site, each))]
    digests = [_digest(salt, name) for (salt,) in database.read("SELECT salt FROM forgotten_salt") for name in names]
    query = f"SELECT 1 FROM forgotten WHERE digest IN ({', '.join('?' * len(digests))}) AND since <= ? AND ? < until"
    return bool(database.read(query, *digests, when, when))
