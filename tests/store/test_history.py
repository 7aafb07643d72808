"""New, known, fixed and returned. "Fixed" needs a run that really judged the place."""

import json
from pathlib import Path

import pytest
from documents import blob, call, har, span, zipkin
from fixtures.history import rows
from stores import SIDES, blocked, diverging, passing, record
from support import twinrun, write
from trees import DEAD_TAP, android, case

from twinrun.collector.config.data_rules import DataRules
from twinrun.collector.judges.oracles import COMPARERS
from twinrun.store.database import Store
from twinrun.store.lives import app_histories
from twinrun.store.records import Action, Case, Check, Difference


def states(*cases, **facts):
    run = record(*cases, **facts)
    with Store(Path("twinrun.db")) as store:
        return [state for (state,) in store.rows("select state from sightings where run_id = ? order by 1", [run])]


def test_a_finding_comes_stays_goes_and_returns():
    steps = [diverging("Total"), diverging("Total", values=("$1", "$2")), passing(), passing(), diverging("Total")]
    assert [states(("Cart", [step])) for step in steps] == [["new"], ["known"], ["fixed"], [], ["returned"]]


def test_only_like_is_compared_with_like():
    states(("Cart", [diverging("Total")]), labels={"env": "staging"})
    assert states(("Cart", [passing()])) == []
    assert states(("Cart", [diverging("Total")])) == ["new"]


def test_it_is_not_fixed_by_a_run_that_did_not_judge_its_place():
    states(("Cart", [diverging("Total")]))
    assert states(("Other", [passing()])) == []
    assert states(("Cart", [blocked()])) == ["new"]
    assert states(("Cart", [diverging("Total")])) == ["fixed", "known"]


def test_the_same_words_earlier_in_the_case_are_another_place():
    states(("Cart", [passing("Tap Next"), diverging("Total", do="Tap Next")]))
    assert states((Case("Cart", "Cart", 2), [passing("Tap Next")])) == []
    assert states(("Cart", [passing("A new step"), passing("Tap Next"), passing("Tap Next")])) == ["fixed"]


@pytest.mark.parametrize("later", [False, True])
def test_it_is_not_fixed_by_a_run_that_skipped_an_action_on_the_way(later):
    def offer(verb, last):
        steps = [passing("Tap Offer if it is shown"), last] if later else [last]
        for evidence in steps[0].evidence.values():
            evidence.actions = [Action(verb)]
        return states(("Cart", steps))

    assert offer("tap", diverging("Total")) == ["new"]
    assert offer("observe", passing()) == []
    assert offer("tap", passing()) == ["fixed"]
    assert offer("observe", diverging("Total")) == ["returned"]
    assert offer("observe", passing()) == ["fixed"]


def test_a_pass_on_retry_does_not_fix_it():
    states(("Cart", [diverging("Total")]))
    assert states(("Cart", [diverging("Total")], [passing()])) == []


def test_a_pass_on_the_other_side_does_not_fix_it():
    def step(side, *differences):
        made = passing()
        made.checks.append(Check("expectation", (side,), "fail" if differences else "pass", differences=[*differences]))
        return made

    states(("Cart", [step("android", Difference("failure", "screen", "total", "Total is wrong"))]))
    assert states(("Cart", [step("ios")])) == []
    assert states(("Cart", [step("android")])) == ["fixed"]


def test_rewording_a_blocked_step_fixes_it():
    states(("Cart", [blocked(do="Do the needful")]))
    assert states(("Cart", [passing('Tap "Pay"')])) == ["fixed"]


def test_it_is_not_fixed_by_a_crash_or_by_another_screen():
    crashed, astray = diverging("Crash"), diverging("Screen")
    crashed.checks[1].status = "fail"
    astray.checks[-1].apart = True
    states(("Cart", [diverging("Total")]))
    assert [states(("Cart", [step])) for step in (crashed, astray, passing())] == [["new"], ["new"], ["fixed"] * 3]


def test_it_is_not_fixed_by_joining_an_earlier_steps_finding():
    works = *DEAD_TAP[:2], android("Shop", "Added")
    wrong_total = 'Tap "Cart"', '"Total: $5" is shown', android("Your cart", "Total: $6")
    assert states(("Cart", case(works, wrong_total))) == ["new"]
    assert states(("Cart", case(DEAD_TAP, wrong_total))) == ["new"]


def test_it_is_fixed_beside_a_new_finding_that_hides_nothing():
    states(("Cart", [diverging("Total")]))
    assert states(("Cart", [diverging("Badge")])) == ["fixed", "new"]


def compared(kind, left, right, **rules):
    step = passing()
    make = har if kind == "har" else blob
    step.checks.append(COMPARERS[kind](make(left), make(right), SIDES, DataRules(**rules), "state"))
    return states(("Cart", [step]))


MANY = {f"key_{chr(97 + n % 26) * (1 + n // 26)}": n for n in range(201)}


@pytest.mark.parametrize(
    ("kind", "truth", "wrong", "worse"),
    [
        ("data", {"cart": {"total": 1}, "n": 1}, {"cart": {"total": 2}, "n": 1}, {"n": 1}),
        ("data", {"cart": {"total": 1}}, {"cart": {"total": 2}}, {"cart": None}),
        ("data", MANY | {"z": 1}, MANY | {"z": 2}, dict.fromkeys(MANY) | {"z": 2}),
        ("har", [call("GET /t", {"t": 1})], [call("GET /t", {"t": 2})], [call("GET /t", "down", 500)]),
        ("trace", *(zipkin(span("r", *inner)) for inner in ([span("a")], [span("a", error=True)], []))),
    ],
)
def test_it_is_not_fixed_by_a_worse_fault_that_hides_it(kind, truth, wrong, worse):
    assert compared(kind, truth, wrong) == ["new"]
    assert set(compared(kind, truth, worse)) == {"new"}
    assert "known" in compared(kind, truth, wrong)


@pytest.mark.parametrize("kind", ["data", "har"])
def test_it_is_not_fixed_by_a_rule_that_ignores_it(kind):
    truth, wrong = ({"cart": {"total": n}} for n in (1, 2))
    if kind == "har":
        truth, wrong = [call("GET /t", truth)], [call("GET /t", wrong)]
    assert compared(kind, truth, wrong) == ["new"]
    assert compared(kind, truth, wrong, ignore=["$.cart"]) == []
    assert compared(kind, truth, truth, ignore=["$.cart"]) == ["fixed"]


def test_a_known_gap_does_not_keep_its_neighbours_open():
    truth = [{"id": 1, "n": 1}, {"id": 2, "n": 2}]
    assert compared("data", truth, [{"id": 1, "n": 5}]) == ["new", "new"]
    assert compared("data", truth, truth[:1]) == ["fixed", "known"]


def checked(*command):
    """The states of the findings, with the fixed ones."""
    run = twinrun(*command, "--json").json["run"]
    return [state for (state,) in rows("select state from sightings where run_id = ?", run)]


def compare(folder, left, right, other=None):
    files = [write(f"{name}/state.json", json.dumps(held)) for name, held in ((folder, left), (other or "port", right))]
    return checked("compare", *files)


def test_other_files_of_the_same_names_fix_nothing():
    assert compare("cart", {"total": 1, "at": 1}, {"total": 2, "at": 1}) == ["new"]
    assert compare("invoice", {"total": 7}, {"total": 7}) == []
    assert compare("cart", {"colour": "red"}, {"colour": "red"}) == []
    assert compare("cart", {"total": 1, "at": 2}, {"total": 1, "at": 2}) == ["fixed"]


def test_the_same_truth_in_another_folder_does():
    assert compare("monday", {"total": 1}, {"total": 2}, "build-1") == ["new"]
    assert compare("tuesday", {"total": 1}, {"total": 1}, "build-2") == ["fixed"]


def test_deleting_the_wrong_fixtures_fixes_nothing():
    def golden(*pairs):
        write("f.jsonl", "".join(json.dumps({"input": a, "expected": b}) + "\n" for a, b in pairs))
        return checked("golden", "f.jsonl", "--against", "cat")

    assert golden((1, 1), (2, 5), (3, 5)) == ["new"]
    assert golden((1, 1)) == golden((1, 1), (2, 2)) == []
    assert golden((3, 3), (4, 4), (2, 2)) == ["fixed"]


def still_open():
    with Store(Path("twinrun.db")) as store:
        [app] = app_histories(store)
        return app.latest.original.id, [life.sighting.difference["subject"] for life in app.all_findings if life.open]


def test_a_regrade_of_an_older_run_is_not_the_latest_state():
    assert compare("cart", {"total": 1}, {"total": 2}) == ["new"]
    assert compare("cart", {"total": 1}, {"total": 1}) == ["fixed"]
    assert twinrun("regrade", "1").code == 1
    assert still_open() == (2, [])
    assert twinrun("regrade").code == 0


def test_what_only_a_regrade_showed_is_open_until_its_case_passes():
    record(("Cart", [passing()]))
    record(("Cart", [diverging("Total")]), regrade_of=1)
    record(("Other", [passing()]))
    assert still_open() == (3, ["Total"])
    record(("Cart", [passing("Reworded")]))
    assert still_open() == (4, [])


def test_a_regrade_withdraws_only_what_it_judged():
    record(("Cart", [diverging("Total")]))
    record(("Cart", [blocked("missing_evidence")]), regrade_of=1)
    assert "Total" in still_open()[1]
    record(("Cart", [passing()]), regrade_of=1)
    assert still_open() == (1, [])
