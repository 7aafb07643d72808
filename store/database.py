"""Opening the store, and the one place that owns its connection.

Threads share the connection under a lock. Writes take SQLite's write lock up front, so two runs can
write one file while Datasette reads it. Every value and blob loses its secrets here, on its way in.
"""

import json
import os
import re
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from itertools import starmap
from pathlib import Path
from typing import Any, Self
from weakref import WeakValueDictionary

import sqlite_utils

from .blobs import Blob
from .errors import InputError
from .migrations import migrate
from .secrecy.documents import clean_blob, clean_text
from .secrecy.texts import SECRETS

Row = sqlite3.Row
Parameters = Sequence[Any] | dict[str, Any]

# What twinrun itself writes and later looks for. A short secret, such as a year, could match it by chance.
OWN_WORDS = {"status", "outcome", "reason", "twin", "state", "decided_by", "phase", "media_type", "process", "shard"}
_MADE_HERE = re.compile(r"sha256-[0-9a-f]{32}|f-[0-9a-f]{10}|[\d-]{10}T[\d:.]+\+00:00")

_UNWRITABLE = "the store cannot be opened for writing. Check the path and its permissions, or change --store."
FAULTS = {
    sqlite3.SQLITE_FULL: "the disk is full. What was recorded is safe. Free some space, and run again.",
    sqlite3.SQLITE_IOERR: "the disk failed or is full. Free some space, then run `twinrun store check`.",
    sqlite3.SQLITE_BUSY: "another program has held the store's write lock for a minute. Close it, and run again.",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_NOTADB: "this file is not a twinrun store. Name another file with --store.",
    sqlite3.SQLITE_CORRUPT: "the store is damaged. Put back an exported copy, or name a new file with --store.",
}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def address(path: Path) -> str:
    """The store's SQLite URI. A reader of a WAL file has to make files beside it, unless told that none can change."""
    path = path.resolve()
    frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    return f"{path.as_uri()}?immutable={frozen:d}"


def _storable(column: str, value: Any) -> Any:
    if isinstance(value, dict | list | tuple):
        value = json.dumps(value, ensure_ascii=False)
    if SECRETS and isinstance(value, str) and column not in OWN_WORDS and not _MADE_HERE.fullmatch(value):
        value = clean_text(value)
    if isinstance(value, str) and not value.isascii():
        return value.encode(errors="replace").decode()  # SQLite refuses a lone surrogate
    return value


def _concealed(cursor: sqlite3.Cursor, row: Row, withheld: set[str]) -> Row:
    texts = [value for value in row if isinstance(value, str)]
    if withheld.isdisjoint(texts) and not SECRETS.suspects("\n".join(texts)):
        return row
    cells = zip(row.keys(), row, strict=True)
    return Row(cursor, tuple(None if value in withheld else _storable(column, value) for column, value in cells))


class Store:
    def __init__(self, path: Path, *, create: bool = False):
        if not create and not path.exists():
            raise InputError(f"{path}: there is no store here. Run something first, or name one with --store.")
        self.path = path
        self.withheld: set[str] | None = None  # hashes of evidence, while it is read through `concealed`
        self._lock = threading.RLock()
        self.blob = lru_cache(maxsize=16384)(self._blob)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{path}: its folder cannot be made ({error.strerror}). Change --store.") from None
        with self._guarded():
            connection = sqlite3.connect(address(path), timeout=60, check_same_thread=False, uri=True)
            try:
                self.db = sqlite_utils.Database(connection, execute_plugins=False)
                migrate(self.db, path, create=create)
                self.db.execute("pragma foreign_keys = on")
                # In WAL mode this survives a killed process; only a power cut can lose the last steps.
                self.db.execute("pragma synchronous = normal")
            except BaseException:
                connection.close()
                raise

    def __reduce__(self) -> tuple[object, ...]:
        """Another process gets a connection of its own, and what it sends back refers to this one again."""
        _SHARED[self.path] = self
        return _shared, (self.path,)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def writable(self) -> bool:
        return all(os.access(path, os.W_OK) for path in (self.path, self.path.resolve().parent))

    def close(self) -> None:
        with self._lock:
            self.db.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise
            except sqlite3.DatabaseError as error:
                fault = FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)  # the low byte is the kind
                fault = fault or f"the store cannot be used ({error}). Run `twinrun store check`."
                raise InputError(f"{self.path}: {fault}") from error

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing. One that only reads sees the store as it was at its first query, and holds nobody up."""
        with self._guarded():
            if self.db.conn.in_transaction:
                yield
                return
            try:
                self.db.conn.execute("begin immediate" if write else "begin")
                yield
                self.db.commit()
            except BaseException:
                self.db.rollback()
                raise

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        if SECRETS and not isinstance(parameters, dict) and sql.lstrip().startswith(("insert", "update")):
            parameters = [_storable("", value) for value in parameters]
        with self._guarded():
            cursor = self.db.execute(sql, parameters)
            cursor.row_factory = Row
            rows = cursor.fetchall()
            return rows if self.withheld is None else [_concealed(cursor, row, self.withheld) for row in rows]

    def script(self, sql: str) -> None:
        """For statements that `rows` would stop after their first stage, as `pragma incremental_vacuum`."""
        with self._guarded():
            self.db.executescript(sql)

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def insert(self, table: str, row: Mapping[str, Any], *, on_conflict: str = "abort") -> int:
        """Add a row and give its id. `Table.insert` would read the schema again on every call."""
        sql = f"insert or {on_conflict} into {table} ({', '.join(row)}) values ({', '.join('?' * len(row))})"
        with self._guarded():
            return self.db.execute(sql, [*starmap(_storable, row.items())]).lastrowid or 0

    def update(self, table: str, id: int, **changes: Any) -> None:
        settings = ", ".join(f"{column} = ?" for column in changes)
        with self._guarded():
            self.db.execute(f"update {table} set {settings} where id = ?", [*starmap(_storable, changes.items()), id])

    def put(self, blob: Blob | None) -> str | None:
        """Keep a blob, and whatever has been made from it, unless they are here already.

        Gives the hash to refer to it by, which is another one if a secret had to be taken out.
        """
        if blob is None:
            return None
        if not self.value("select 1 from blobs where hash = ?", [blob.hash]):
            blob = clean_blob(blob)
            width, height = blob.size
            row = {"hash": blob.hash, "media_type": blob.media_type, "width": width, "height": height}
            self.insert("blobs", {**row, "data": blob.data}, on_conflict="ignore")
        blob.shelf = blob.shelf or self
        for kind, made in list(blob.made.items()):
            if made.shelf is not self:
                row = {"source": blob.hash, "kind": kind, "blob": self.put(made)}
                self.insert("derived", row, on_conflict="replace")  # measurements grow
        return blob.hash

    def _blob(self, hash: str | None) -> Blob | None:
        rows = self.rows("select media_type, width, height from blobs where hash = ?", [hash]) if hash else []
        return Blob(hash, rows[0][0], (rows[0][1], rows[0][2]), self) if hash and rows else None

    def read(self, hash: str) -> bytes:
        data: bytes | None = self.value("select data from blobs where hash = ?", [hash])
        if data is None:
            raise InputError(f"{self.path}: evidence {hash} is gone. Run `twinrun store check`.")
        return data

    def derived(self, hash: str, kind: str) -> Blob | None:
        return self.blob(self.value("select blob from derived where source = ? and kind = ?", [hash, kind]))


_SHARED: WeakValueDictionary[Path, Store] = WeakValueDictionary()


def _shared(path: Path) -> Store:
    return _SHARED.get(path) or _SHARED.setdefault(path, Store(path))
