"""The store's format. A released migration is never edited: a change is a new one below it."""

from pathlib import Path

import sqlite_utils

from .errors import InputError

migrations = sqlite_utils.Migrations("twinrun")


@migrations()
def m001_first_format(db: sqlite_utils.Database) -> None:
    db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))


def migrate(db: sqlite_utils.Database, path: Path) -> None:
    """Bring a store up to date, leaving alone any file that is not ours to change."""
    tables = set(db.table_names()) - {"_sqlite_migrations"}
    applied = {migration.name for migration in migrations.applied(db)} if tables else set()
    # SQLite takes a file of one byte for an empty database, and would write over it.
    if (tables or db.view_names() or path.stat().st_size == 1) and not applied:
        raise InputError(f"{path}: this file is not a twinrun store. Name another file with --store.")
    if newer := applied - {migration.name for migration in migrations._migrations}:
        raise InputError(f"{path}: a newer twinrun wrote this store (format {max(newer)}). Upgrade twinrun.")
    if tables and not migrations.pending(db):
        if db.journal_mode != "wal" and path.stat().st_mode & 0o200:
            db.enable_wal()  # an exported copy comes without it
        return
    # This lets pruning give space back a little at a time, without copying the file or shutting a run out.
    db.execute("pragma auto_vacuum = incremental")
    db.enable_wal()
    # The write lock is taken first, so that two runs opening a new store do not both create it.
    db.conn.execute("begin immediate")
    migrations.apply(db)
    db.commit()
