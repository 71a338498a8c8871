"""The SQLite file that holds every game and design. What is committed survives a power cut."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from firecon.files.errors import InputError

# Each script takes the store from one version to the next. Add to them; never change one.
MIGRATIONS = [
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,
        updated REAL NOT NULL,
        charter TEXT NOT NULL,  -- JSON: what is fixed when the game is made
        progress TEXT NOT NULL, -- JSON: seats, whose move it is, and the result
        setup TEXT NOT NULL,
        state TEXT
    );
    CREATE TABLE orders (
        game TEXT REFERENCES games ON DELETE CASCADE,
        number INTEGER, side INTEGER NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE events (
        game TEXT REFERENCES games ON DELETE CASCADE,
        number INTEGER, audience INTEGER NOT NULL, event TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE invitations (
        digest TEXT PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        side INTEGER NOT NULL
    );
    """,
    """
    CREATE TABLE library (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL CHECK (kind IN ('design', 'fleet')),
        revision INTEGER NOT NULL,
        updated REAL NOT NULL,
        keys TEXT NOT NULL -- JSON: those of a ship file or a fleet file
    );
    """,
    """
    CREATE TABLE studies (
        id TEXT PRIMARY KEY,
        created REAL NOT NULL,
        scenario TEXT NOT NULL,
        question TEXT NOT NULL,
        state TEXT NOT NULL,
        fought INTEGER NOT NULL,
        battles INTEGER NOT NULL,
        error TEXT,
        result TEXT -- JSON: sentences, tables, charts and the figures behind them
    );
    """,
    "ALTER TABLE studies ADD COLUMN request TEXT;",  # JSON: what was asked, until it is done
]
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS a plain fsync leaves the data in the drive's cache
    "foreign_keys = ON",
)


def keep_private(path: Path) -> None:
    """Make the file, or one restored from a backup, readable by its owner alone."""
    path.touch(mode=0o600)
    with suppress(PermissionError):  # a FAT disk has no modes
        path.chmod(0o600)


class Store:
    """One connection, shared by the server's threads."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.RLock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            keep_private(path)  # SQLite gives its -wal and -shm files the same mode
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            with ExitStack() as on_failure:
                on_failure.callback(self._db.close)
                self._prepare(path)
                on_failure.pop_all()
        except (OSError, sqlite3.Error) as error:
            raise InputError(str(path), f"cannot be opened: {error}") from None

    def _prepare(self, path: Path) -> None:
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise InputError(str(path), "was written by a later Firecon; upgrade Firecon")
        for pragma in _PRAGMAS:
            self._db.execute(f"PRAGMA {pragma}")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def setting(self, name: str, first_value: str) -> str:
        with self.transaction() as db:
            db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, first_value))
            return str(self.rows("SELECT value FROM settings WHERE name = ?", name)[0][0])

    def close(self) -> None:
        with self._lock:
            self._db.close()
