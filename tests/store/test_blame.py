"""Which side is at fault, and how bad a finding is."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from fixtures.history import rows
from stores import blocked, crashing, diverging, failing, judged, opening, passing, record
from support import ROOT, twinrun

from twinrun.store.records import Check

SAME = ("$29.99", "$29.99")


@pytest.fixture
def weighed(capsys):
    def weighed(*steps):
        capsys.readouterr()
        judged(("Cart", list(steps)), as_json=True)
        return [(f["severity"], f["at_fault"], f["cause"]) for f in json.loads(capsys.readouterr().out)["findings"]]

    return weighed


def test_the_worst_comes_first(weighed):
    looks = diverging("Shadow", do="One")
    looks.differences[0].family = "visual"
    steps = looks, diverging("Label", do="Two"), diverging("Logo", kind="review"), blocked(), failing("Total", "ios")
    assert weighed(*steps, crashing()) == [
        ("critical", "android", "crashed"),
        ("major", "ios", "failed"),
        ("major", None, None),
        *[("minor", None, None)] * 3,
    ]


def test_a_failure_on_both_sides_is_the_fault_of_both(weighed):
    step = failing("Total")
    step.checks[-1] = failing("Total", "ios").checks[2]
    assert weighed(step) == [("major", "both", "failed")]


def test_a_side_that_could_not_do_what_the_other_did_is_at_fault(weighed):
    step = diverging("Pay")
    step.checks[1] = Check("action", ("android",), "blocked", "element_not_found")
    step.checks[-1].explains_blocks = True
    assert weighed(step) == [("critical", "android", "stopped")]


@pytest.mark.parametrize(
    ("before", "values", "side"),
    [
        (SAME, ("$29.99", "$24.99"), "android"),
        (SAME, ("$24.99", "$29.99"), "ios"),
        (SAME, ("$31.00", "$24.99"), None),  # both changed
        (("$29.99", "9:41 $24.99"), ("$29.99", "$24.99"), None),  # it was so before, though no judge saw it
        (("9:41 12", "9:41 12"), ("12", "2"), "android"),  # every screenshot differs, and "2" is not in "12"
    ],
)
def test_the_side_that_changed_since_they_agreed_is_at_fault(weighed, before, values, side):
    record(("Cart", [passing(texts=before)]))
    record(("Cart", [crashing("ios")]))  # which hid the place
    assert weighed(diverging("Total", values=values)) == [("major", side, side and "changed")]


def test_where_no_text_differs_an_unchanged_screenshot_clears_its_side(weighed):
    record(("Cart", [passing(texts=("Fine", "Fine"))]))
    step = diverging("Photo", values=("Fine", "Other"))
    for mark in step.differences[0].marks:
        mark.value = ""
    assert weighed(step) == [("major", "android", "changed")]


def test_a_repeated_step_is_compared_with_the_same_turn(weighed):
    record(("Cart", [passing(texts=("$24.99", "$24.99")), passing(texts=SAME)]))
    assert weighed(passing(texts=("$24.99", "$24.99")), diverging("Total"))[0][1] == "android"


def test_the_fault_outlives_the_evidence_of_it(weighed):
    record(("Cart", [passing(texts=SAME)]))
    for _ in range(2):
        record(("Cart", [diverging("Total")]))
    assert twinrun("store", "prune", "--keep", 1).code == 0
    assert weighed(diverging("Total")) == [("major", "android", "changed")]


def test_a_crash_on_launch_leads_the_report(capsys):
    judged(("Label", [diverging("Label")]), ("Cart", [opening(crashing()), passing()]))
    out = capsys.readouterr().out
    assert out.index("Crash: ") < out.index("Difference: ") and "Android is at fault: it crashed." in out
    assert "The app crashes on Android. Also 1 difference between iOS and Android." in out


def test_a_released_store_gains_faults_and_skipped_steps():
    Path("twinrun.db").write_bytes(gzip.decompress((ROOT / "tests/fixtures/store-0.1.0.db.gz").read_bytes()))
    with closing(sqlite3.connect("twinrun.db")) as old, old:  # as a step for iOS only was stored
        old.execute("update results set action = '', expectation = '' where step_id = 1 and side = 'android'")
        old.execute("delete from checks where step_id = 1 and oracle != 'action' and sides like '%android%'")
    assert twinrun("site").code == 0
    assert rows("select severity, at_fault from sightings") == [("major", "android")]
    assert rows("select step_id, side from results where status = 'skipped'") == [(1, "android")]
    assert rows("select side, steps from tallies where status = 'skipped'") == [("android", 1)]
