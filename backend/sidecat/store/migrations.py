"""The database's formats. Its version is the number of these that have run. Released ones never change."""

from collections.abc import Callable
from sqlite3 import Connection

from sidecat import urls
from sidecat.store.spelling import searched


def _run(connection: Connection, script: str) -> None:
    """`executescript` would commit, and a migration must be all or nothing."""
    for statement in script.split(";"):
        connection.execute(statement)


def _add_feedback(connection: Connection) -> None:
    _run(
        connection,
        """CREATE TABLE corrections (
            id INTEGER PRIMARY KEY AUTOINCREMENT, identity TEXT NOT NULL, topic TEXT NOT NULL, taxonomy TEXT NOT NULL,
            whole_site INTEGER NOT NULL, title TEXT NOT NULL, snippet TEXT NOT NULL, url TEXT, site TEXT,
            created TEXT NOT NULL, encoder TEXT, vector BLOB, UNIQUE (identity, topic, whole_site)
        );
        CREATE TABLE own_topics (name TEXT PRIMARY KEY);
        CREATE TABLE preferences (topic TEXT PRIMARY KEY, state TEXT NOT NULL CHECK (state IN ('pinned', 'muted')))""",
    )


def _add_visits(connection: Connection) -> None:
    _run(
        connection,
        """CREATE TABLE visits (
            id INTEGER PRIMARY KEY AUTOINCREMENT, identity TEXT NOT NULL UNIQUE, site TEXT NOT NULL, url TEXT NOT NULL,
            title TEXT NOT NULL, time INTEGER NOT NULL, topic TEXT NOT NULL, model TEXT NOT NULL, chances BLOB NOT NULL,
            encoder TEXT NOT NULL, vector BLOB NOT NULL, source INTEGER, lean BLOB
        );
        CREATE INDEX visits_by_time ON visits (time);
        CREATE INDEX visits_by_model ON visits (model, time)""",
    )


def _give_feedback_facets_and_lasting_ids(connection: Connection) -> None:
    connection.create_function("identity_of", 4, _identity_of_correction)
    _run(
        connection,
        """ALTER TABLE corrections RENAME TO old_corrections;
        ALTER TABLE own_topics RENAME TO old_own_topics;
        ALTER TABLE preferences RENAME TO old_preferences;
        CREATE TABLE corrections (
            id INTEGER PRIMARY KEY AUTOINCREMENT, identity TEXT NOT NULL, facet TEXT NOT NULL, topic TEXT,
            taxonomy TEXT NOT NULL, whole_site INTEGER NOT NULL, title TEXT NOT NULL, snippet TEXT, url TEXT, site TEXT,
            created TEXT NOT NULL, encoder TEXT, vector BLOB
        );
        CREATE INDEX corrections_by_identity ON corrections (identity);
        CREATE TABLE own_topics (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE);
        CREATE TABLE preferences (
            id INTEGER PRIMARY KEY AUTOINCREMENT, facet TEXT NOT NULL, topic TEXT NOT NULL,
            state TEXT NOT NULL CHECK (state IN ('pinned', 'muted')), UNIQUE (facet, topic)
        );
        INSERT INTO corrections SELECT id, identity_of(title, url, site, whole_site), 'topic', topic, taxonomy,
            whole_site, title, snippet, url, site, created, encoder, vector FROM old_corrections;
        INSERT INTO own_topics SELECT rowid, name FROM old_own_topics;
        INSERT INTO preferences SELECT rowid, 'topic', topic, state FROM old_preferences;
        DROP TABLE old_corrections;
        DROP TABLE old_own_topics;
        DROP TABLE old_preferences""",
    )


def _identity_of_correction(title: str, url: str | None, site: str | None, whole_site: bool) -> str:
    return urls.site_of(url, site) if whole_site else urls.by_address(url) if url else urls.by_title(title, url, site)


def _keep_first_hand_topics(connection: Connection) -> None:
    """What was made of a whole page waits here while another head's topics stand in its row."""
    _run(
        connection,
        """CREATE TABLE first_hand (
            visit INTEGER PRIMARY KEY REFERENCES visits ON DELETE CASCADE,
            topic TEXT NOT NULL, head TEXT NOT NULL, probabilities BLOB NOT NULL, lean BLOB
        );
        DROP INDEX visits_by_model;
        ALTER TABLE visits RENAME COLUMN model TO head;
        ALTER TABLE visits RENAME COLUMN chances TO probabilities;
        CREATE INDEX visits_by_model ON visits (head, encoder)""",
    )


def _key_visits_anew(connection: Connection) -> None:
    """`old_identity` marks a row whose address may lack parts. Of rows that are now one page, the newest is found."""
    rows = connection.execute("SELECT id, url FROM visits ORDER BY time DESC, id DESC").fetchall()
    _run(connection, "ALTER TABLE visits ADD COLUMN old_identity TEXT; UPDATE visits SET identity = ' ' || id")
    taken = set()
    for id_, url in rows:
        identity = urls.by_address(url)
        values = [f"{identity} {id_}" if identity in taken else identity, identity, urls.site_of(url), id_]
        connection.execute("UPDATE visits SET identity = ?, old_identity = ?, site = ? WHERE id = ?", values)
        taken.add(identity)
    connection.execute("CREATE INDEX visits_by_old_identity ON visits (old_identity) WHERE old_identity IS NOT NULL")


def _remember_what_is_forgotten(connection: Connection) -> None:
    _run(
        connection,
        """CREATE TABLE forgotten (
            digest BLOB NOT NULL, since INTEGER NOT NULL, until INTEGER NOT NULL, expires INTEGER NOT NULL,
            PRIMARY KEY (digest, since, until)
        ) WITHOUT ROWID;
        CREATE INDEX forgotten_by_expiry ON forgotten (expires);
        CREATE TABLE forgotten_salt AS SELECT randomblob(16) AS salt""",
    )


def _doubt_vectors_of_foreign_texts(connection: Connection) -> None:
    """Release 0.1.0 read only English. Which texts are in other languages is for the model to tell, later."""
    _run(
        connection,
        """UPDATE corrections SET encoder = NULL, vector = NULL;
        CREATE TABLE doubted (visit INTEGER PRIMARY KEY REFERENCES visits ON DELETE CASCADE);
        INSERT INTO doubted SELECT id FROM visits""",
    )


def _store_titles_as_they_are_searched(connection: Connection) -> None:
    connection.create_function("searched", 2, searched)
    _run(connection, "ALTER TABLE visits ADD COLUMN searched TEXT; UPDATE visits SET searched = searched(title, url)")


MIGRATIONS: list[Callable[[Connection], None]] = [
    _add_feedback,
    _add_visits,
    _give_feedback_facets_and_lasting_ids,
    _keep_first_hand_topics,
    _key_visits_anew,
    _remember_what_is_forgotten,
    _doubt_vectors_of_foreign_texts,
    _store_titles_as_they_are_searched,
]
