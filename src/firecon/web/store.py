"""The SQLite file that holds every game and design. What is committed survives a power cut."""

import logging
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from firecon.files.errors import InputError
from firecon.files.stored_library import store_path as store_path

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
    # A game gains its date, and may hold names and messages, which an earlier server would drop.
    """
    UPDATE games SET charter = json_set(charter, '$.created', updated) WHERE json_valid(charter);
    CREATE TABLE reviews (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        review TEXT NOT NULL -- JSON
    );
    """,
    # A game may also have more than two seats, and `invitations.side` is then a seat's number.
    """
    CREATE TABLE companions (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL, -- a member's id, or '' for the host
        revision INTEGER NOT NULL,
        plan TEXT NOT NULL, -- JSON: the battle, its seats and their browsers
        game TEXT -- JSON, once it has begun
    );
    CREATE TABLE members (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0,
        link TEXT UNIQUE, -- the digest of one that is still to be used
        link_expires REAL
    );
    CREATE TABLE member_devices (
        digest TEXT PRIMARY KEY,
        member TEXT NOT NULL REFERENCES members ON DELETE CASCADE
    );
    CREATE TABLE libraries (
        owner TEXT NOT NULL, -- a member's id, or '' for the host
        id TEXT NOT NULL,
        kind TEXT NOT NULL CHECK (kind IN ('design', 'fleet')),
        revision INTEGER NOT NULL,
        updated REAL NOT NULL,
        keys TEXT NOT NULL, -- JSON: those of a ship file or a fleet file
        PRIMARY KEY (owner, id)
    );
    INSERT INTO libraries SELECT '', id, kind, revision, updated, keys FROM library;
    DROP TABLE library;
    -- The command line reads the host's by this name, migrated or not.
    CREATE VIEW library AS SELECT id, kind, revision, updated, keys FROM libraries WHERE owner = '';
    CREATE TABLE campaigns (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL, -- a member's id, or '' for the host
        revision INTEGER NOT NULL,
        outline TEXT NOT NULL, -- JSON: its players, and where it stands
        state TEXT NOT NULL -- JSON: its plan, its fleets and its story
    );
    """,
]
_ON_DISK = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS a plain fsync leaves the data in the drive's cache
)

log = logging.getLogger("firecon")


def explain(error: sqlite3.Error) -> str:
    """What went wrong, and what the host can do."""
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return f"is damaged ({error}). Put a backup in its place, or move it away to start afresh"
    return f"cannot be used ({error}). Its disk may be full, read-only or in use"


def keep_private(path: Path) -> None:
    """Make the file, or one restored from a backup, readable by its owner alone."""
    path.touch(mode=0o600)
    with suppress(PermissionError):  # a FAT disk has no modes
        path.chmod(0o600)


class Store:
    """The server's threads share two connections, so that no read waits for a write's fsync.

    `rows` sees only what is committed, even inside a transaction.
    """

    def __init__(self, path: Path, pragmas: Sequence[str] = _ON_DISK) -> None:
        self._lock, self._reader_lock = threading.RLock(), threading.RLock()
        self.trouble = ""  # why the last write failed, until one succeeds
        self._logged = ""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            keep_private(path)  # SQLite gives its -wal and -shm files the same mode
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            with ExitStack() as on_failure:
                on_failure.callback(self._db.close)
                self._prepare(path, pragmas)
                self._reader = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
                on_failure.pop_all()
        except OSError as error:
            raise InputError(str(path), f"cannot be opened: {error.strerror}") from None
        except sqlite3.Error as error:
            raise InputError(str(path), explain(error)) from None

    def _prepare(self, path: Path, pragmas: Sequence[str]) -> None:
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise InputError(str(path), "was written by a later Firecon; upgrade Firecon")
        if 0 < version < len(MIGRATIONS):
            self._keep_copy(path.with_stem(f"{path.stem}-format-{version}"))
        for pragma in (*pragmas, "foreign_keys = ON"):
            self._db.execute(f"PRAGMA {pragma}")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def _keep_copy(self, copy: Path) -> None:
        """Before an upgrade, since an earlier Firecon cannot open the store after it."""
        keep_private(copy)
        with closing(sqlite3.connect(copy)) as db:
            self._db.backup(db)
        log.warning("Firecon is upgrading its database. It has kept the old one as %s", copy)

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._reader_lock:
            try:
                return self._reader.execute(query, values).fetchall()
            except sqlite3.Error as error:
                self._report(error)
                raise

    def rows_at_once(self, query: str, *values: object) -> list[Any] | None:
        """None if it would have to wait for another read."""
        if not self._reader_lock.acquire(blocking=False):
            return None
        try:
            return self.rows(query, *values)
        finally:
            self._reader_lock.release()

    def _report(self, error: sqlite3.Error) -> str:
        text = f"Firecon's database {explain(error)}."
        if text != self._logged:  # pages try again every second
            log.error(text)
        self._logged = text
        return text

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """For several reads that must agree. It works on a store that cannot be written."""
        with self._reader_lock, self._reader:
            self._reader.execute("BEGIN")
            yield

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    yield self._db
            except sqlite3.Error as error:
                self.trouble = self._report(error)
                raise
            self.trouble = self._logged = ""

    def rows_written(self) -> int:
        """Since it was opened."""
        return self._db.total_changes

    def setting(self, name: str) -> str | None:
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return str(found[0][0]) if found else None

    def set(self, name: str, value: str) -> None:
        with self.transaction() as db:
            db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def unset(self, name: str) -> bool:
        """False if it was not set."""
        with self.transaction() as db:
            return db.execute("DELETE FROM settings WHERE name = ?", (name,)).rowcount == 1

    def close(self) -> None:
        with self._lock, self._reader_lock:
            self._reader.close()
            self._db.close()


def back_up(path: Path, copy: Path) -> None:
    """A whole copy in one new file, even while a server is using the store."""
    if not path.is_file():
        raise InputError(str(path), "does not exist, so there is nothing to back up")
    try:
        copy.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise InputError(str(copy), f"cannot be made: {error.strerror}") from None
    try:
        with closing(sqlite3.connect(path)) as db:
            db.execute("VACUUM INTO ?", (str(copy.resolve()),))
    except sqlite3.Error as error:
        copy.unlink()
        raise InputError(str(path), f"could not be copied to {copy}: {error}") from None
