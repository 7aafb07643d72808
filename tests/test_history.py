"""New, known, fixed and returned. "Fixed" needs a run that really judged the place."""

from pathlib import Path

from stores import blocked, diverging, passing, record

from twinrun.store.database import Store
from twinrun.store.records import Case, Check, Difference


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
