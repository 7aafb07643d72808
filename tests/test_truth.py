"""Pinning a side of a run, and running a port against the recording."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from pages import HEAD, QUICK, case, run_on
from support import serving, twinrun, write

pytestmark = pytest.mark.usefixtures("chromium")

ADD = 'Tap "Add"', '"Cart" is shown'


def shop(total="$9.99", rows=0):
    added = f"<p>Total: {total}</p>" + "".join(f"<p>Row {n}</p>" for n in range(rows))
    return f"<h1>Cart</h1><button onclick=\"out.innerHTML = '{added}'\">Add</button><div id=out></div>"


def against_truth(page, name="v1", settings="", each=""):
    write("www/port.html", HEAD + page)
    with serving(Path("www").resolve()) as url:
        sides = f'[sides.original]\ntruth = "{name}"\n[sides.port]\nplatform = "web"\nurl = "{url}/port.html"\n{each}'
        write("twinrun.toml", f"{settings}\n{QUICK}\n{sides}")
        return twinrun("run", "--json")


def recording():
    with closing(sqlite3.connect("twinrun.db")) as store:
        steps = "select id from steps where run_id = 1"
        tables = [f"{table} where step_id in ({steps})" for table in ("results", "observations", "checks")]
        return [store.execute(f"select * from {table}").fetchall() for table in (*tables, "truths")]


def test_a_port_runs_against_the_recording_and_never_changes_it():
    subprocess.run("git init -q && git -c user.name=t -c user.email=t@t commit -q --allow-empty -m t", shell=True)
    commit = subprocess.run(["git", "rev-parse", "HEAD"], capture_output=True, text=True).stdout.strip()
    case(ADD)
    assert run_on(swift=shop()).code == 0
    assert twinrun("truth", "list").out == "No truth has been saved.\n"
    assert twinrun("truth", "save", "v1").code == 0
    [truth] = twinrun("truth", "list", "--json").json["truths"]
    assert (truth["name"], truth["side"], truth["run"], truth["cases"], truth["commit"]) == (
        "v1",
        "swift",
        1,
        1,
        commit,
    )
    assert commit[:10] in twinrun("truth", "list").out
    saved = recording()

    same = against_truth(shop())
    assert (same.code, same.twins) == (0, ["same"])
    wrong = against_truth(shop("$9.98"))
    [finding] = wrong.findings
    assert (wrong.code, finding["kind"]) == (1, "divergence")
    assert "$9.99" in finding["detail"] and "$9.98" in finding["detail"]
    assert recording() == saved

    # A name that could not be found again is refused when it is saved, and one that is mistyped is an error.
    for name in ("", " v2", "two words", 'a"b', "v2\n"):
        refused = twinrun("truth", "save", name, "--run", 1)
        assert (refused.code, "could not be found again" in refused.err) == (2, True)
    lost = against_truth(shop(), name="V1")
    assert (lost.code, "no truth named “V1”. It has: v1." in lost.err) == (2, True)

    assert "Pick one with --side" in twinrun("truth", "save", "v2").err
    assert "already a truth" in twinrun("truth", "save", "v1", "--side", "port").err
    assert recording() == saved
    assert twinrun("truth", "save", "v1", "--side", "port", "--replace").code == 0
    assert twinrun("truth", "list", "--json").json["truths"][0]["run"] == 3


def test_what_was_not_recorded_is_blocked():
    case(ADD)
    run_on(swift=shop())
    twinrun("truth", "save", "v1")
    case(('Double-tap "Add"', ADD[1]))
    case(ADD, title="A new case")
    ran = against_truth(shop())
    assert (ran.code, ran.twins) == (1, ["not_compared"] * 2)
    assert ran.statuses("original") == ["missing_evidence"] * 2
    assert ran.statuses("port") == ["pass"] * 2


def test_a_recording_holds_what_a_step_changed_below_the_fold():
    case(ADD)
    run_on(swift=shop(rows=40))
    twinrun("truth", "save", "v1")
    assert against_truth(shop(rows=40)).twins == ["same"]
    assert against_truth(shop(rows=39)).twins == ["diverged"]


def test_an_incomplete_run_is_refused():
    def refusal():
        ran = twinrun("truth", "save", "v1")
        assert (ran.code, twinrun("truth", "list", "--json").json) == (2, {"truths": []})
        return ran.err

    case(ADD)
    run_on(swift=shop(), each='state = "false || true"')
    assert "swift gave no state in a step of “A case”" in refusal()
    case('Tap "Pay"', title="B case")
    run_on(swift=shop())
    assert "did not get through every step of “B case”" in refusal()
    run_on("--shard", "1/2", swift=shop())
    assert "only part of the suite" in refusal()
    write("one.jsonl", '{"input": 1, "expected": 1}')
    twinrun("golden", "one.jsonl", "--against", "cat")
    assert "`golden` run" in refusal()


def test_state_is_replayed_and_golden_fixtures_run_beside_it():
    case(ADD)
    write("one.jsonl", '{"input": 1, "expected": 1}')
    write("state.json", '{"total": 9.99}')
    settings = 'oracles = ["data", "golden"]\n[golden]\nfixtures = "one.jsonl"\nagainst = "cat"\n'
    state = 'state = "cat state.json"'
    run_on(swift=shop(), each=state, settings=settings)
    assert twinrun("truth", "save", "v1").code == 0
    assert against_truth(shop(), settings=settings, each=state).code == 0
    write("state.json", '{"total": "9.99"}')
    [finding] = against_truth(shop(), settings=settings, each=state).findings
    assert finding["title"] == '$.total is "9.99" on port but 9.99 on original'
