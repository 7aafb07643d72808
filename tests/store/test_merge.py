import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from fixtures.history import cart, page, record, rows
from phones import TOURS, case, run
from support import twinrun

from twinrun.demo.phones import running
from twinrun.store.browsing.serving import named_queries
from twinrun.store.database import Store
from twinrun.store.lives import app_histories
from twinrun.store.writing import finish_run

TITLES = ("Home", "Cart", "Search", "Basket", "Help")


def suite(total="$29.99"):
    return {title: [page(title), cart(total)] if title in ("Cart", "Basket") else [page(title)] for title in TITLES}


def shards(*numbers, total="$29.99", path="s{}.db", **more):
    for number in numbers:
        record(suite(total), path.format(number), shard=f"{number}/3", **more)
    return [path.format(number) for number in numbers]


def merge(*arguments):
    return twinrun("store", "merge", *arguments, "--json")


def outcomes(run_id):
    return [outcome for [outcome] in rows("select outcome from cases where run_id = ? order by position", run_id)]


def contents(path="twinrun.db"):
    """Measurements of screenshots are left out: a process takes each once, for whichever store comes first."""
    with Store(Path(path)) as store:
        counts = {table.name: table.count for table in store.db.tables if "_fts" not in table.name}
        blobs = store.db["blobs"].count_where("media_type != 'application/zlib'")
        return counts | {"blobs": blobs, "derived": store.db["derived"].count_where("kind != 'measurements'")}


def test_three_shards_merged_equal_the_unsharded_run():
    for number, tour in enumerate(("catalog", "product", "jacket", "catalog")):
        case(*TOURS[tour], name=f"{tour} {number}")
    case('=> "Nowhere" is shown', "=> it looks right", name="wrong")
    with running(defects={"android": {"wrong_digit", "wrong_label"}}) as phones:
        whole = run(phones, options=("--store", "whole.db"))
        for number in (1, 2, 3):
            run(phones, options=("--shard", f"{number}/3", "--store", f"shards/{number}/twinrun.db"))
    merged = merge("shards", "--out", "merged")
    assert (merged.code, merged.json["steps"], merged.findings) == (1, whole.json["steps"], whole.findings)
    assert len(merged.json["steps"]) == 9 and max(finding["occurrences"] for finding in merged.findings) > 1
    assert {path.name for path in Path("merged").iterdir()} >= {"index.html", "junit.xml", "events.jsonl"}
    assert twinrun("store", "check").code == 0
    assert twinrun("regrade", "--json").json["flipped"] == []


def test_everything_that_the_shards_stored_comes_along():
    record(suite("$24.99"), "whole.db", retried={"Basket": [page("Basket"), cart("$1.00")]})
    merge(*shards(1, 2, 3, total="$24.99", retried={"Basket": [page("Basket"), cart("$1.00")]}))
    assert contents() == contents("whole.db") | {"shards": 3}
    assert rows("select occurrences, cases, state from sightings") == [(2, 2, "new")]


def test_repeating_it_changes_nothing():
    files = shards(1, 2, 3)
    first, before = merge(*files), contents()
    again = merge(*files[::-1], files[0])
    assert (first.code, again.code, again.json, contents()) == (0, 0, first.json, before)


@pytest.mark.parametrize("later", [["s2.db"], ["s1.db", "s2.db", "s3.db"]])
def test_a_missing_shard_is_blocked_until_it_is_added(later):
    shards(1, 2, 3)
    partial = merge("s1.db", "s3.db", "--fail-on", "new")
    assert (partial.code, outcomes(1)) == (1, ["pass", "blocked", "pass", "pass", "blocked"])
    assert partial.statuses("ios").count("not_reached") == 3
    assert "Shard 2/3 is missing" in partial.err
    assert ElementTree.parse("twinrun-report/junit.xml").findall(".//error")
    complete = merge(*later)
    assert (complete.code, complete.json["run"], complete.statuses("ios")) == (0, 1, ["pass"] * 7)
    assert rows("select status, notes, (select sum(flaky) from cases) from runs") == [("finished", "[]", 0)]


def test_a_shard_that_was_cut_short_is_blocked_and_can_be_taken_again():
    files = shards(1, 2, 3, stop="Help")
    assert (merge(*files).code, outcomes(1)) == (1, ["pass"] * 4 + ["blocked"])
    assert "Shard 2/3 did not finish" in rows("select notes from runs")[0][0]
    with Store(Path("s1.db")) as store:  # its own cases had all ended
        finish_run(store, 1, 1.0)
    merge(*files)
    assert rows("select count(*) from attempts") == [(5,)]
    assert "1/3" not in rows("select notes from runs")[0][0]


def test_a_failed_shard_run_again_is_a_retry():
    merge(*shards(1, 3), *shards(2, total="$24.99"))
    Path("s2.db").unlink()
    again = merge("s1.db", "s3.db", *shards(2))
    assert (again.code, again.json["run"]) == (0, 1)
    assert rows("select title from cases where flaky") == [("Cart",)]


def test_an_earlier_round_never_fills_a_gap():
    files = shards(1, 2, 3)
    merge(*files)
    shards(1, 2)  # the third machine recorded nothing this time, and its file still holds the last round
    ran = merge(*files)
    assert (ran.code, ran.json["run"], outcomes(2)[2]) == (1, 2, "blocked")


def test_a_lone_shard_does_not_complete_yesterdays_run():
    merge(*shards(1, 3, started="2026-01-01"))
    ran = merge(*shards(2, started="2026-01-02"))
    assert (ran.code, ran.json["run"], outcomes(1).count("blocked")) == (1, 2, 2)


def test_shards_that_began_as_copies_of_the_store_add_one_run():
    merge(*shards(1, 2, 3, total="$24.99"))
    files = [shutil.copy("twinrun.db", f"copy{number}.db") for number in (1, 2, 3)]
    for target in ("twinrun.db", "empty.db"):  # no shard ran: the inherited run is not today's result
        stale = merge(*files, "--store", target)
        assert stale.code == 2 and "no shard to merge" in stale.err
    ran = merge(*shards(1, 2, 3, path="copy{}.db"))
    assert (ran.code, rows("select run_id, state from sightings")) == (0, [(1, "new"), (2, "fixed")])


@pytest.mark.parametrize("elsewhere", [(), (2, 3)])
def test_shards_in_the_store_itself_count_once(elsewhere):
    shards(*{1, 2, 3} - set(elsewhere), total="$24.99", path="twinrun.db")
    files = shards(*elsewhere, total="$24.99")
    ran = merge(*files)
    assert [(finding["state"], finding["occurrences"]) for finding in ran.findings] == [("new", 2)]
    assert rows("select id from trend_runs") == [(ran.json["run"],)] == [(merge(*files).json["run"],)]


@pytest.mark.parametrize(("odd", "what"), [({"commit": "abc"}, "commits"), ({"build": "2"}, "builds")])
def test_shards_of_different_runs_are_refused(odd, what):
    ran = merge(*shards(1, 2, build="1"), *shards(3, **{"build": "1", **odd}))
    assert ran.code == 2 and f"different {what}" in ran.err and "s3.db" in ran.err
    assert contents()["runs"] == 0


def test_whole_runs_and_memory_are_taken_once():
    record(suite("$24.99"), "other.db")
    record(suite(), "other.db")
    for key, learned in (("inherited", "2001"), ("learned", "2999")):
        rows("insert into memory (key, kind, value, learned) values (?, '', '{}', ?)", key, learned, path="other.db")
    assert [merge("other.db").json["run"] for _ in range(2)] == [2, 2]
    assert rows("select state from sightings") == [("new",), ("fixed",)]
    assert rows("select key from memory") == [("learned",)]


def test_a_file_that_is_not_there_leaves_no_green_result():
    merge(*shards(1, 2, 3))
    ran = merge("s1.db", "s4.db")
    assert ran.code == 2 and "s4.db" in ran.err and not Path("twinrun-report/junit.xml").exists()


def test_history_follows_when_a_run_happened_and_not_when_it_was_merged():
    record(suite("$24.99"), started="2026-01-05")
    record(suite(), started="2026-01-08")
    record(suite(), started="2026-01-09")
    record(suite("$24.99"), "old.db", started="2026-01-01")
    record(suite(), "old.db", started="2026-01-07")
    merge("old.db")
    history = "select run_id, state from sightings join runs on runs.id = run_id order by started"
    assert rows(history) == [(4, "new"), (1, "known"), (5, "fixed")]
    assert twinrun("brief", "--json").json["run"] == 3
    named = {name: query["sql"] for name, query in named_queries().items()}
    with Store(Path("twinrun.db")) as store:
        answers = {name: store.rows(named[name], {"app": "", "runs": ""}) for name in ("time_to_fix", "open_findings")}
        assert [life.state for life in app_histories(store)[0].all_findings] == ["fixed"]
    assert ([row["days"] for row in answers["time_to_fix"]], answers["open_findings"]) == ([6], [])
    record(suite("$24.99"))
    assert rows(history)[-1] == (6, "returned")
