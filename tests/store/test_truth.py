"""Pinning a side of a run, and running a port against the recording."""

import sqlite3
import subprocess
from contextlib import closing

import pytest
from phones import case, project, run
from support import twinrun, write

from twinrun.demo.phones import running

CART = 'Open the link "shop://cart?add=mug,mug" => "Checkout" is shown'


@pytest.fixture
def phone():
    with running(latency=0) as phones:
        yield phones["android"]


def against_truth(phone, name="v1", config="", side=""):
    project({"port": phone}, f'{config}\n[sides.original]\ntruth = "{name}"', side=side)
    return twinrun("run", "--json")


def recording():
    with closing(sqlite3.connect("twinrun.db")) as store:
        steps = "select id from steps where run_id = 1"
        tables = [f"{table} where step_id in ({steps})" for table in ("results", "observations", "checks")]
        return [store.execute(f"select * from {table}").fetchall() for table in (*tables, "truths")]


def test_a_port_runs_against_the_recording_and_never_changes_it(phone):
    subprocess.run("git init -q && git -c user.name=t -c user.email=t@t commit -q --allow-empty -m t", shell=True)
    commit = subprocess.run(["git", "rev-parse", "HEAD"], capture_output=True, text=True).stdout.strip()
    assert run({"swift": phone}, CART).code == 0
    assert twinrun("truth", "list").out == "No truth has been saved.\n"
    assert twinrun("truth", "save", "v1").code == 0
    [truth] = twinrun("truth", "list", "--json").json["truths"]
    assert [truth[key] for key in ("name", "side", "run", "cases", "commit")] == ["v1", "swift", 1, 1, commit]
    assert commit[:10] in twinrun("truth", "list").out
    saved = recording()

    same = against_truth(phone)
    assert (same.code, same.twins) == (0, ["same"])
    phone.install({"wrong_total"}, set())
    wrong = against_truth(phone)
    [finding] = wrong.findings
    assert (wrong.code, finding["kind"]) == (1, "divergence")
    assert finding["title"] == "Total is $19.98 on original and $9.99 on port"
    assert recording() == saved

    # A name that could not be found again is refused when it is saved, and one that is mistyped is an error.
    for name in ("", " v2", "two words", 'a"b', "v2\n"):
        refused = twinrun("truth", "save", name, "--run", 1)
        assert (refused.code, "could not be found again" in refused.err) == (2, True)
    lost = against_truth(phone, name="V1")
    assert (lost.code, "no truth named “V1”. It has: v1." in lost.err) == (2, True)

    assert "Pick one with --side" in twinrun("truth", "save", "v2").err
    assert "already a truth" in twinrun("truth", "save", "v1", "--side", "port").err
    assert recording() == saved
    assert twinrun("truth", "save", "v1", "--side", "port", "--replace").code == 0
    assert twinrun("truth", "list", "--json").json["truths"][0]["run"] == 3


def test_what_was_not_recorded_is_blocked(phone):
    run({"swift": phone}, 'Tap "Cart"')
    twinrun("truth", "save", "v1")
    case('Tap "Account"')
    case('Tap "Cart"', name="new")
    ran = against_truth(phone)
    assert (ran.code, ran.twins) == (1, ["not_compared"] * 2)
    assert ran.statuses("original") == ["missing_evidence"] * 2
    assert ran.statuses("port") == ["pass"] * 2


def test_a_recording_holds_what_a_step_changed_below_the_fold(phone):
    run({"swift": phone}, 'Tap "Cart"', 'Tap "Shop"')
    twinrun("truth", "save", "v1")
    assert against_truth(phone).twins == ["same", "same"]
    phone.install({"missing_row"}, set())
    assert against_truth(phone).twins == ["same", "diverged"]


def test_an_incomplete_run_is_refused(phone):
    def refusal():
        ran = twinrun("truth", "save", "v1")
        assert (ran.code, twinrun("truth", "list", "--json").json) == (2, {"truths": []})
        return ran.err

    run({"swift": phone}, CART, side='state = "false || true"')
    assert "swift gave no state in a step of “case”" in refusal()
    for source, why in (
        ("state = 'echo Warning: {}'", "state in step 1 of “case” cannot be compared: it is not valid JSON"),
        ("trace = 'echo \"<html>\"'", "trace in step 1 of “case” cannot be compared: it is not valid JSON"),
        ("""trace = 'echo {\\"total\\": 1}'""", "trace in step 1 of “case” cannot be compared"),
    ):
        run({"swift": phone}, CART, side=source)
        assert why in refusal()
    case("Accept the alert", name="stuck")
    run({"swift": phone})
    assert "did not get through every step of “stuck”" in refusal()
    run({"swift": phone}, options=["--shard", "1/2"])
    assert "only part of the suite" in refusal()
    write("one.jsonl", '{"input": 1, "expected": 1}')
    twinrun("golden", "one.jsonl", "--against", "cat")
    assert "`golden` run" in refusal()


def test_state_is_replayed_and_golden_fixtures_run_beside_it(phone):
    write("one.jsonl", '{"input": 1, "expected": 1}')
    write("state.json", '{"total": 9.99}')
    settings = 'oracles = ["data", "golden"]\n[golden]\nfixtures = "one.jsonl"\nagainst = "cat"\n'
    state = 'state = "cat state.json"'
    run({"swift": phone}, CART, config=settings, side=state)
    assert twinrun("truth", "save", "v1").code == 0
    assert against_truth(phone, config=settings, side=state).code == 0
    write("state.json", '{"total": "9.99"}')
    [finding] = against_truth(phone, config=settings, side=state).findings
    assert finding["title"] == '$.total is "9.99" on port but 9.99 on original'
