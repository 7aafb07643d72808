"""What is one finding and what is two. Two defects in one finding would hide a bug."""

from collections import defaultdict

import pytest
from trees import (
    DEAD_TAP,
    android,
    boxed,
    button,
    case,
    entry,
    findings,
    ios,
    judged,
    titles,
)


def steps_by_finding(steps):
    """For each finding, the steps that it is in, counted from 1."""
    found = defaultdict(set)
    for number, step in enumerate(steps, 1):
        for finding in findings(step):
            found[finding].add(number)
    return sorted(map(sorted, found.values()))


def test_a_finding_keeps_its_id_whatever_the_values_and_whoever_sees_it():
    def total(ios_total, android_total, expect=""):
        return judged(
            expect, ios=ios("Cart", f"Total: {ios_total}"), android=android("Cart", f"Total: {android_total}")
        )

    expect = '"Total: $5.00" is shown'
    steps = total("$1.00", "$2.00"), total("$5.00", "$7.50", expect), total("$6.00", "$6.00", expect)
    assert [step.outcome for step in steps] == ["diverged", "diverged", "fail"]
    assert steps_by_finding(steps) == [[1, 2, 3]]


def test_the_same_fault_on_two_screens_has_two_ids():
    def wrong_total(title):
        return judged(ios=ios(title, "Total: $5.00"), android=android(title, "Total: $7.50"))

    cart, checkout = wrong_total("Cart"), wrong_total("Checkout")
    assert titles(cart) == titles(checkout) == ["Total is $5.00 on iOS and $7.50 on Android"]
    assert findings(cart).isdisjoint(findings(checkout))
    assert findings(cart) == findings(wrong_total("Cart"))


@pytest.mark.parametrize("total", ["Total: $5.00", "Total: $6.00"], ids=["on one side", "on both"])
def test_a_failure_is_not_folded_into_a_difference_elsewhere(total):
    left, right = (
        ios("Cart", total, "Ships today", button("Pay")),
        android("Cart", "Total: $6.00", "Ships today", button("Buy")),
    )
    step = judged('"Total: $5.00" is shown', ios=left, android=right)
    [failure] = {d.finding for d in step.differences if d.kind == "failure"}
    [wording] = [d for d in step.differences if d.title == "iOS shows “Pay” where Android shows “Buy”"]
    assert findings(step) == {failure, wording.finding} and failure != wording.finding


def test_the_same_fault_in_many_rows_is_one_finding():
    names = ["Cap", "Bag", "Tent", "Mug", "Lamp", "Rope", "Stove"]
    right, wrong = ([[name, f"${price + 7 * n}.00"] for n, name in enumerate(names)] for price in (10, 11))
    step = judged(ios=ios(*right), android=android(*wrong))
    assert titles(step) == ["Cap is $10.00 on iOS and $11.00 on Android"]
    assert boxed(step, "android") == [price for _, price in wrong]


def test_a_cleared_form_does_not_take_in_a_wrong_amount():
    def filled(make, first, second, amount):
        return make(entry(first, hint="Payee"), entry(second, hint="Note"), entry(amount, hint="Amount"))

    step = judged(ios=filled(ios, "Zed", "Rent", "100"), android=filled(android, "", "", "1000"))
    assert {"Payee is “Zed” on iOS and empty on Android", "Amount is “100” on iOS and “1000” on Android"} <= set(
        titles(step)
    )


def test_two_choices_are_two_findings_though_only_the_root_has_an_id():
    def chosen(names, which):
        row = [button(name, selected=name == which) for name in names]
        return android("Options", row).replace("ScrollView", 'FrameLayout" resource-id="root')

    steps = [judged(a=chosen(n, n[0]), b=chosen(n, n[1])) for n in (("Daily", "Weekly"), ("Small", "Large"))]
    assert steps_by_finding(steps) == [[1], [2]]


def test_a_tap_that_does_nothing_on_either_side_is_one_finding_however_many_clauses_fail():
    dead = android("Shop"), android("Shop")
    step = judged('"Added" is shown and "Cart (1)" is shown', a=dead, b=dead)
    assert (step.outcome, len(findings(step))) == ("fail", 1)


EMPTY_CART = android("Your cart", "Ships in 9 days")


@pytest.mark.parametrize(
    ("later", "together"),
    [
        ([('Tap "Cart"', '"Total: $5" is shown', EMPTY_CART), ('Tap "Check out"', "", None)], [[1, 2, 3]]),
        ([('Tap "Cart"', '"Your cart" is shown', EMPTY_CART), ("", '"Cap" is shown', EMPTY_CART)], [[1], [3]]),
        (
            [('Tap "Cart"', '"Your cart" is shown', EMPTY_CART), ("", '"Ships in 2 days" is shown', EMPTY_CART)],
            [[1], [3]],
        ),
        ([('Tap "Cart"', '"Your cart" is shown', EMPTY_CART), ('Tap "Help"', "", None)], [[1], [3]]),
    ],
)
def test_what_fails_for_want_of_a_dead_tap_joins_its_finding_until_a_step_passes(later, together):
    steps = case(DEAD_TAP, *later)
    assert steps[-1].outcome != "pass"
    assert steps_by_finding(steps) == together


def test_failures_after_an_action_that_did_something_stay_apart():
    worked = 'Tap "Add"', '"Added" is shown', android("Shop", "Saved")
    assert steps_by_finding(case(worked, ('Tap "Cart"', '"Total: $5" is shown', EMPTY_CART))) == [[1], [2]]


@pytest.mark.parametrize(
    ("expect", "after", "missed"),
    [
        ('"Jacket" is shown and "Price: $79" is shown', ("Tent", "Price: $149"), ["Jacket", "Price: $79"]),
        ('"Qty 2" is shown and "Total: $19.98" is shown', ("Qty 4", "Total: $39.96"), ["Qty 2", "Total: $19.98"]),
        (
            '"Jacket" is shown and "In stock" is shown and "Price: $79" is shown',
            ("Jacket", "Price: $97"),
            ["In stock", "Price: $79"],
        ),
    ],
    ids=["another screen", "both doubled", "the right screen"],
)
def test_each_clause_that_fails_on_both_sides_is_its_own_finding(expect, after, missed):
    [step] = case(('Tap "Go"', expect, android(*after)))
    assert (step.outcome, step.twin) == ("fail", "same")
    assert list({d.finding: d.expected for d in step.differences}.values()) == [f'"{text}" is shown' for text in missed]


@pytest.mark.parametrize(("target", "together"), [("Check out", [[1, 2]]), ("Help", [[1], [2]])])
def test_a_control_that_was_expected_and_then_cannot_be_tapped_is_one_finding(target, together):
    missing = 'Tap "Cart"', '"Check out" is shown', EMPTY_CART
    assert steps_by_finding(case(missing, (f'Tap "{target}"', "", None))) == together


def test_a_missing_neighbour_is_named_as_what_is_missing():
    [step] = case(('Tap "Go"', '"1" next to "Quantity" is shown', android(["Amount", "1"])))
    assert step.result("a").detail == '"Quantity" is not shown.'
