"""The store's format. A released migration is never edited: a change is a new one below it."""

import sqlite3
import time
from pathlib import Path

import sqlite_utils

from .errors import InputError

migrations = sqlite_utils.Migrations("twinrun")


@migrations()
def m001_first_format(db: sqlite_utils.Database) -> None:
    db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))


@migrations()
def m002_places_and_clocks(db: sqlite_utils.Database) -> None:
    for table in ("findings", "differences"):
        _add_column(db, table, "place text not null default ''", "The screen or bar that it is on, if any")
    _add_column(db, "results", "clock text not null default ''", "The device's own date and time, if known")


@migrations()
def m003_logs(db: sqlite_utils.Database) -> None:
    db.executescript("""\
create table logs (  -- What the app logged in a step, with secrets removed
    id integer primary key,
    step_id integer not null references steps(id),
    side text not null,  -- The side's name
    kind text not null,  -- info, warning, error, request (a failed one), exception, crash or freeze
    text text not null,  -- The line
    frames text not null  -- Of a stack, one to a line, innermost first
);
create index logs_step on logs(step_id);
create virtual table logs_fts using fts5(text, frames, content="logs", content_rowid=id);
create trigger logs_ai after insert on logs begin
    insert into logs_fts(rowid, text, frames) values (new.id, new.text, new.frames);
end;
create trigger logs_ad after delete on logs begin
    insert into logs_fts(logs_fts, rowid, text, frames) values ('delete', old.id, old.text, old.frames);
end;
""")
    _add_column(db, "results", "took_least real", "Seconds that the app needed to show its result, at least")
    _add_column(db, "results", "took_most real", "And at most, with the driver's latency")
    _add_column(db, "results", "repeated text not null default '[]'", "JSON list of what a replay showed again")


@migrations()
def m004_faults_and_skipped_steps(db: sqlite_utils.Database) -> None:
    for column, meaning in {
        "severity text": "critical, major or minor. Empty once it is fixed",
        "at_fault text": "A side's name, or both. Empty when it is not known",
        "cause text": "How that is known: the side crashed, stopped, failed, erred or changed",
        "good_step_id integer references steps(id)": "The last step that judged the same place without it",
        "mark text not null default ''": "Set when every case that showed it is marked, so that it fails no run",
        "owner text not null default ''": "Whom the pack names for its screen or its cases",
    }.items():
        _add_column(db, "sightings", column, meaning)
    db.execute("create index sightings_unweighed on sightings(run_id) where severity is null and state != 'fixed'")
    db.execute("create index sightings_good_step on sightings(good_step_id) where good_step_id is not null")
    _add_column(db, "runs", "fail_on text not null default 'any'", "any, or new when known findings do not fail it")
    _add_column(db, "runs", "flips text not null default '[]'", "JSON: for a re-grade, the verdicts that changed")
    db.execute("""
        update results set status = 'skipped', reason = null, detail = 'This step is not for this side.'
        where action || expectation = '' and (status = 'pass' or reason = 'not_reached')
        and (select phase = 'step' and action || expectation != '' from steps where id = step_id)
        and (select min(oracle = 'action') from checks where step_id = results.step_id and sides = json_array(side))
    """)
    db.execute("update runs set status = status")  # which counts their tallies again


@migrations()
def m005_heirs(db: sqlite_utils.Database) -> None:
    db.execute("""\
create table heirs (  -- Findings that go on from one whose id had no place
    finding_id text not null references findings(id),  -- The heir
    forerunner text not null references findings(id),  -- The finding that it was before
    value text not null,  -- The fingerprint of a value that the heir had
    old_value text not null,  -- The old fingerprints that together stood for it, or empty if it had changed
    primary key (finding_id, forerunner, value, old_value)
) without rowid""")
    db.execute("update runs set settings = json_set(settings, '$.placeless', json('true'))")


def _add_column(db: sqlite_utils.Database, table: str, definition: str, meaning: str) -> None:
    """The comment stays in the table's statement, from which the manual and Datasette describe the column."""
    db.execute(f"alter table {table} add column {definition} /* {meaning} */")


def migrate(db: sqlite_utils.Database, path: Path, *, create: bool) -> None:
    """Bring a store up to date, leaving alone any file that is not ours to change."""
    tables = set(db.table_names()) - {"_sqlite_migrations"}
    applied = {migration.name for migration in migrations.applied(db)} if tables else set()
    # SQLite takes a file of one byte for an empty database, and would write over it.
    if (tables or db.view_names() or path.stat().st_size == 1) and not applied:
        raise InputError(f"{path}: this file is not a twinrun store. Name another file with --store.")
    if newer := applied - {migration.name for migration in migrations._migrations}:
        raise InputError(f"{path}: a newer twinrun wrote this store (format {max(newer)}). Upgrade twinrun.")
    if not tables and not create:
        raise InputError(f"{path}: this store is empty. If it is a copy, make it again with `twinrun store export`.")
    if create and db.journal_mode != "wal":  # it is new, or an exported copy
        _enable_wal(db)
    if migrations.pending(db):
        # The write lock is taken first, so that two runs opening a new store do not both create it.
        db.conn.execute("begin immediate")
        migrations.apply(db)
        db.commit()


def _enable_wal(db: sqlite_utils.Database) -> None:
    """SQLite does not wait for this lock as it does for others, and two runs may start together."""
    deadline = time.monotonic() + 60
    while True:
        try:
            # This lets pruning give space back a little at a time, without copying the file or shutting a run out.
            db.execute("pragma auto_vacuum = incremental")
            return db.enable_wal()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
