"""Values that differ between the sides by design are excused by evidence, and by nothing else."""

import pytest
from trees import (
    android,
    boxed,
    ios,
    judged,
    seen,
    titles,
)

from twinrun.store.records import Evidence


def test_a_packs_dynamic_values_and_uuids_are_compared_by_shape_unless_named():
    pack = {"dynamic": {"order": r"#\d{5}"}}
    left = ios("Order #12345", "123e4567-e89b-12d3-a456-426614174000")
    right = android("Order #99999", "00000000-e89b-12d3-a456-426614174fff")
    assert judged(pack=pack, ios=left, android=right).twin == "same"
    assert titles(judged(ios=left, android=right)) == ["Order is #12345 on iOS and #99999 on Android"]
    assert judged(pack=pack, ios=left, android=right.replace("#99999", "#null")).twin == "diverged"
    assert judged('"#12345" is shown', pack=pack, ios=left, android=right).twin == "diverged"


def test_each_side_may_have_its_own_account():
    def greeted(name, account):
        return Evidence(variables={"user": account}, observations=[seen(android(f"Hello {name}"))])

    assert judged('"Hello {user}" is shown', a=greeted("ann", "ann"), b=greeted("bo", "bo")).outcome == "pass"
    assert judged(a=greeted("ann", "ann"), b=greeted("cy", "bo")).twin == "diverged"


def test_a_sides_own_value_is_no_difference_where_both_sides_show_it():
    def side(city, *rows):
        return Evidence(variables={"city": city}, observations=[seen(android("Start"), "before"), seen(android(*rows))])

    sides = {name: side(name, f"You are in {name}", "Lisbon", "Paris") for name in ("Lisbon", "Paris")}
    assert judged(**sides).twin == "same"


def test_a_dynamic_value_hides_nothing_else_that_looks_like_it():
    sides = {"ios": ios("Order #12, total $12.50"), "android": android("Order #34, total $34.50")}
    assert judged(pack={"dynamic": {"order": r"(?<=#)\d+"}}, **sides).twin == "diverged"


def at(clock, *rows):
    """A side whose device had this time of day."""
    frames = [seen(android("Start"), "before"), seen(android(*rows))]
    return Evidence(observations=frames, clock=f"2027-03-04T{clock}")


@pytest.mark.parametrize(
    ("left", "right", "allowed"),
    [
        ("15:00", "17:00", ["diverged"]),
        ("3:30 PM", "3:30 AM", ["diverged"]),
        ("9:15 AM", "09:45", ["diverged"]),
        ("14:05", "19:05", ["diverged"]),
        ("2027-03-04T14:05:09Z", "2027-03-04T19:05:09Z", ["diverged"]),
        ("10:15:00", "14:30:00", ["diverged"]),
        ("10:17", "14:32", ["diverged"]),
        ("14:59", "15:00", ["diverged", "review"]),
        ("2:05 PM", "14:05", ["same"]),
        ("3:00 PM", "15:00", ["same"]),
        ("12:00 AM", "00:00", ["same"]),
        ("3:00", "15:00", ["same", "review"]),
    ],
)
def test_a_time_that_no_clock_gave_is_a_value(left, right, allowed):
    step = judged(a=at("09:41:20", f"Check-in {left}", "Now 9:41"), b=at("09:42:05", f"Check-in {right}", "Now 9:42"))
    assert step.twin in allowed
    assert boxed(step, "a") == ([] if step.twin == "same" else [f"Check-in {left}"])


def test_each_side_is_held_to_its_own_clock():
    def twin(clock, expect=""):
        return judged(expect, truth=at("09:41:20", "Updated 9:41 AM"), port=at(clock, "Updated 14:41")).twin

    assert twin("14:41:50") == "same"
    assert twin("14:45:00") == "diverged"
    assert twin("14:41:50", '"9:41 AM" is shown') == "diverged"


@pytest.mark.parametrize(("other", "twin"), [("9:42", "review"), ("21:45", "diverged")])
def test_with_no_clock_a_time_is_never_excused(other, twin):
    step = judged(ios=ios("Notes", "Updated 9:41"), android=android("Notes", f"Updated {other}"))
    assert (step.twin, boxed(step, "ios")) == (twin, ["Updated 9:41"])


def test_only_the_part_of_a_text_that_ticks_is_excused():
    def counting(price, start):
        *passing, last = (android("Pay", f"Pay {price} within {start - tick} s") for tick in range(3))
        return [seen(android("Cart"), "before"), *(seen(tree, "settling") for tree in passing), seen(last)]

    assert judged(a=counting("$20.00", 59), b=counting("$20.00", 57)).twin == "same"
    assert judged(a=counting("$20.00", 59), b=counting("$90.00", 57)).twin == "diverged"


def test_a_timer_is_excused_only_if_it_was_seen_to_tick_on_both_sides():
    def playing(*times):
        *passing, last = (android("Song", time) for time in times)
        return [seen(android("Albums"), "before"), *(seen(tree, "settling") for tree in passing), seen(last)]

    running = "0:10", "0:11", "0:12"
    assert judged(a=playing(*running), b=playing("0:12", "0:13", "0:14")).twin == "same"
    stuck = judged(a=playing(*running), b=playing("0:00", "0:00", "0:00"))
    assert stuck.twin in ("diverged", "review") and boxed(stuck, "b") == ["0:00"]


def test_an_id_that_was_never_set_is_a_value():
    real, other = (f"Order {digit * 8}-1111-2222-3333-{digit * 12}" for digit in "ab")
    unset = "Order 00000000-0000-0000-0000-000000000000"
    assert [judged(a=android(real), b=android(text)).twin for text in (other, unset)] == ["same", "diverged"]
