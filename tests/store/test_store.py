"""`store check`, `export` and `prune`."""

import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from fixtures.history import cart, names, page, record, rows
from support import twinrun, write

from twinrun.store.blobs import Blob
from twinrun.store.database import Store

VERDICTS = (
    "select id, outcome, flaky from cases",
    "select * from steps",
    "select step_id, side, status, reason, decided_by, detail from results",
    "select * from checks",
    "select * from differences",
    "select * from sightings",
    "select * from tallies",
)


def tamper(sql):
    with closing(sqlite3.connect("twinrun.db")) as connection:
        connection.executescript(sql)


def heavy(name):
    one = page(name)
    one.evidence["ios"].attachments["output"] = Blob.of(os.urandom(500_000), "application/octet-stream")
    return one


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ("", "is sound"),
        ("update blobs set data = data || 'x' where rowid = 1", "is not what was stored"),
        ("delete from blobs where hash in (select tree from results)", "`results` point at `blobs`"),
        ("update cases set outcome = 'pass'", "recorded as passed"),
    ],
)
def test_check_finds_damage(damage, said):
    record({"Cart": [cart("$24.99")]})
    tamper(damage)
    ran = twinrun("store", "check", "--json")
    assert (ran.code, ran.json["ok"]) == (int(bool(damage)), not damage) and said in ran.err


def test_check_finds_a_page_that_was_written_over():
    record({"Cart": [cart()]})
    [(number,)] = rows("select rootpage from sqlite_master where name = 'steps'")
    with Path("twinrun.db").open("r+b") as file:
        file.seek((number - 1) * 4096)
        file.write(b"\xff" * 4096)
    ran = twinrun("store", "check")
    assert ran.code == 1 and "is damaged" in ran.out


def test_check_marks_a_killed_run_and_leaves_a_live_one():
    for _ in range(2):
        record({"Home": [page("Home")], "Cart": [cart()]}, stop="Cart")
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        rows("update runs set process = ? where id = 1", f"{socket.gethostname()}:{ended.pid}")
    health = twinrun("store", "check", "--json").json
    assert (health["ok"], health["interrupted"], health["running"]) == (True, [1], [2])


def test_export_is_whole_while_a_run_writes():
    with Store(Path("twinrun.db"), create=True) as writer:  # it stays open, so everything is still in the WAL
        record({"Home": [page("Home")], "Cart": [cart()]}, stop="Cart")
        with writer.transaction():
            writer.rows("update cases set title = 'not committed'")
            assert twinrun("store", "export", "out/copy.db").code == 0
    before = Path("out/copy.db").read_bytes()
    assert twinrun("store", "check", "--store", "out/copy.db").code == 0
    cases = rows("select title, outcome, status from cases, runs", path="out/copy.db")
    assert cases == [("Home", "pass", "interrupted"), ("Cart", "blocked", "interrupted")]
    assert (names("out"), Path("out/copy.db").read_bytes()) == (["copy.db"], before)
    assert rows("select status from runs") == [("running",)]
    record({"Home": [page("Home")]}, "out/copy.db")
    assert rows("select * from pragma_journal_mode, pragma_auto_vacuum", path="out/copy.db") == [("wal", 2)]


def test_export_never_clobbers_unasked():
    record({"Home": [page("Home")]})
    write("notes.db", "mine")
    assert (twinrun("store", "export", "notes.db").code, Path("notes.db").read_text()) == (2, "mine")
    assert twinrun("store", "export", "twinrun.db", "--replace").code == 2
    assert twinrun("store", "export", "notes.db", "--replace").code == 0
    with Store(Path("notes.db"), create=True) as store:
        store.value("select count(*) from runs")
        assert "is open" in twinrun("store", "export", "notes.db", "--replace").err


@pytest.fixture
def aged():
    """Run 1 is a truth. The total is wrong from run 2 to run 4, and no later run looks at it."""
    record({"Truth": [heavy("Truth")]})
    twinrun("truth", "save", "original", "--side", "ios")
    for number in (2, 3, 4):
        record({"Cart": [cart("$24.99", f"Visit {number}")], "Old": [heavy(f"Old {number}")]})
    record({"Latest": [heavy("Latest")]})


def whole_attempts():
    return rows(
        "select distinct cases.run_id, title from cases join attempts on case_id = cases.id"
        " join steps on attempt_id = attempts.id join observations on step_id = steps.id order by cases.id"
    )


def test_prune_keeps_history_truths_and_open_findings_and_gives_space_back(aged):
    verdicts, before = [rows(sql) for sql in VERDICTS], Path("twinrun.db").read_bytes()
    planned = twinrun("store", "prune", "--keep", 1, "--dry-run", "--json").json
    assert Path("twinrun.db").read_bytes() == before
    done = twinrun("store", "prune", "--keep", 1, "--json").json
    assert (done["attempts"], done["bytes"]) == (4, planned["bytes"])
    assert Path("twinrun.db").stat().st_size < len(before) - 1_400_000
    assert whole_attempts() == [(1, "Truth"), (2, "Cart"), (4, "Cart"), (5, "Latest")]
    assert [rows(sql) for sql in VERDICTS] == verdicts
    assert rows("select count(*) from marks where boxed is null") == [(0,)]
    assert rows("select text from screens_fts where screens_fts match 'Old OR Truth'") == [("Truth",)] * 2
    assert (twinrun("store", "check").code, twinrun("site").code) == (0, 0)
    assert twinrun("store", "prune", "--keep", 1, "--json").json["blobs"] == 0


def test_a_fixed_findings_evidence_goes_at_the_next_prune(aged):
    twinrun("store", "prune", "--keep", 1)
    record({"Cart": [cart()]})
    twinrun("store", "prune", "--keep", 1)
    assert whole_attempts() == [(1, "Truth"), (6, "Cart")]
    assert rows("select count(*) from marks where coalesce(boxed, crop, screenshot) is not null") == [(0,)]
    assert (twinrun("store", "check").code, twinrun("site").code) == (0, 0)


def test_a_regrade_of_pruned_evidence_is_blocked(aged):
    twinrun("store", "prune", "--keep", 1)
    assert twinrun("regrade", 4, "--json").statuses("android") == ["fail", "missing_evidence"]
    for run in (3, 7):  # 7 is the re-grade of 3
        ran = twinrun("regrade", run, "--json")
        assert (ran.code, ran.statuses("android"), len(ran.findings)) == (1, ["missing_evidence"] * 2, 1)
