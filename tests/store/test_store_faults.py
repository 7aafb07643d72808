"""What can go wrong with the file: each fault is named, and loses nothing."""

import asyncio
import os
import pickle
import resource
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from fixtures.history import cart, names, page, record, rows
from support import twinrun, twinrun_process

from twinrun.store import writing
from twinrun.store.blobs import Blob
from twinrun.store.browsing.serving import ReadOnly, datasette_for
from twinrun.store.database import Store
from twinrun.store.errors import InputError
from twinrun.store.records import Case, Run

COMMANDS = [("store", "check"), ("store", "prune"), ("store", "export", "copy.db"), ("serve",), ("regrade",)]
NOBODY = 65534

WRITER = """
import pickle, sys
from pathlib import Path
from twinrun.store import writing
from twinrun.store.database import Store
from twinrun.store.records import Case, Run, Side

step = pickle.loads(Path("step").read_bytes())
print(flush=True), input()
with Store(Path("twinrun.db"), create=True) as store:
    cases = [Case(str(number), "A case") for number in range(40)]
    run_id, case_ids = writing.start_run(store, Run("run", "app", [Side("ios"), Side("android")]), cases)
    print(flush=True)
    for case_id in case_ids:
        attempt_id = writing.start_attempt(store, case_id)
        writing.add_step(store, run_id, attempt_id, step)
        writing.finish_attempt(store, attempt_id)
    writing.finish_run(store, run_id, 1)
"""


def foreign_database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("create table runs (distance)")


def newer_store(path):
    record({"Home": [page("Home")]})
    rows("insert into _sqlite_migrations (migration_set, name) values ('twinrun', 'm999_later')")


def truncated_store(path):
    record({"Home": [page("Home")]})
    os.truncate(path, 6000)


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda path: path.write_text("My notes\n" * 200), "not a twinrun store"),
        (lambda path: path.write_text("x"), "not a twinrun store"),
        (foreign_database, "not a twinrun store"),
        (newer_store, "Upgrade twinrun"),
        (truncated_store, "damaged"),
    ],
)
def test_a_file_that_is_not_ours_to_change_is_left_untouched(make, said):
    path = Path("twinrun.db")
    make(path)
    before = path.read_bytes()
    for command in COMMANDS:
        ran = twinrun(*command)
        assert ran.code == 2 and said in ran.err and "twinrun.db" in ran.err
    with pytest.raises(InputError, match=said):
        Store(path, create=True)
    assert (path.read_bytes(), names()) == (before, ["twinrun.db"])


def test_an_empty_file_is_never_called_sound():
    Path("twinrun.db").touch()
    ran = twinrun("store", "check")
    assert (ran.code, Path("twinrun.db").stat().st_size) == (2, 0) and "empty" in ran.err


def test_a_full_disk_loses_only_the_step_in_hand():
    big = page("Big")
    big.evidence["ios"].attachments["state"] = Blob.of(os.urandom(2_000_000), "application/octet-stream")
    with Store(Path("twinrun.db"), create=True) as store:
        run_id, [case_id] = writing.start_run(store, Run("run", "app", []), [Case("a", "A", 2)])
        attempt_id = writing.start_attempt(store, case_id)
        writing.add_step(store, run_id, attempt_id, cart())
        # At this limit SQLite gives the very error that it gives when the disk has no room.
        store.rows(f"pragma max_page_count = {store.value('pragma page_count') + 20}")
        with pytest.raises(InputError, match="disk is full"):
            writing.add_step(store, run_id, attempt_id, big)
    assert rows("select action, cases.outcome from steps, cases") == [('Tap "Cart"', "blocked")]
    assert twinrun("store", "check").code == 0


def test_writes_that_the_system_refuses_leave_no_half_file_and_no_half_merge():
    big = page("Big")
    big.evidence["ios"].attachments["state"] = Blob.of(os.urandom(2_000_000), "application/octet-stream")
    record({"Big": [big]}, "big.db", shard="1/1")
    record({"Home": [page("Home")]})

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    for command in (("export", "copy.db", "--store", "big.db"), ("merge", "big.db")):
        ran = twinrun_process("store", *command, preexec_fn=limit)
        assert ran.code == 2 and "disk" in ran.err and "Traceback" not in ran.err
    assert names() == ["big.db", "twinrun.db"]
    assert (rows("select count(*) from runs"), twinrun("store", "check").code) == ([(1,)], 0)


@contextmanager
def unprivileged():
    """Permissions do not bind root, so root becomes nobody for a while."""
    root = os.geteuid() == 0
    if root:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if root:
            os.setresuid(0, 0, 0)


def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_written():
    record({"Home": [page("Home")]})
    twinrun("store", "export", "warm.db")  # imports what is needed, which nobody may not be allowed to read
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as elsewhere:
        Path(elsewhere).chmod(0o777)
        path = Path(shutil.copy("twinrun.db", folder))
        path.chmod(0o444)
        path.parent.chmod(0o555)
        with unprivileged():
            assert twinrun("store", "check", "--store", path).code == 0
            assert twinrun("store", "export", Path(elsewhere, "copy.db"), "--store", path).code == 0
            assert ReadOnly(None, str(path)).connect().execute("select id from runs").fetchall() == [(1,)]
            for target in (path, path.with_name("new.db"), path.parent / "more" / "new.db"):
                with pytest.raises(InputError, match="ermission"), Store(target, create=True) as store:
                    writing.start_run(store, Run("run", "app", []), [])
        assert (names(folder), path.read_bytes()) == (["twinrun.db"], Path("twinrun.db").read_bytes())


def test_two_runs_write_one_new_store_while_datasette_reads_it():
    Path("step").write_bytes(pickle.dumps(page("Home")))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", WRITER], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", WRITER], **pipes) as two,
    ):
        for writer in (one, two):
            writer.stdout.readline()
        for writer in (one, two):  # both create the store at once
            os.write(writer.stdin.fileno(), b"\n")
        one.stdout.readline()
        client = datasette_for(Path("twinrun.db")).client

        async def read():
            sql = "select (select count(*) from steps), (select count(*) from results)"
            while True:
                ended = one.poll() is not None and two.poll() is not None
                [[steps, results]] = (await client.get("/twinrun.json", params={"sql": sql})).json()["rows"]
                assert results == 2 * steps  # a step is there whole or not at all
                if ended:
                    return steps

        assert (asyncio.run(read()), one.returncode, two.returncode) == (80, 0, 0)
    assert rows("select status, count(*) from runs group by 1") == [("finished", 2)]
    assert twinrun("store", "check").code == 0
