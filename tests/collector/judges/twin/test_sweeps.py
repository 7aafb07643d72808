"""What lies below the fold."""

import pytest
from trees import (
    android,
    ios,
    judged,
    seen,
    titles,
)


def test_rows_below_the_fold_are_no_difference_until_a_sweep_shows_them_missing():
    rows = [f"Product {name}" for name in ("one", "two", "three", "four", "five", "six")]

    def small_phone(rows, *offsets):
        frames = [seen(android(*rows, height=200, scroll=offset), "sweep_end") for offset in offsets]
        return [seen(android("Home"), "before"), seen(android(*rows, height=200, scroll=0)), *frames]

    unswept = judged(ios=ios(*rows), android=small_phone(rows))
    assert (unswept.twin, unswept.checks[-1].wants_sweep) == ("not_compared", ("android",))
    assert judged(ios=ios(*rows), android=small_phone(rows, 100)).twin == "same"
    assert titles(judged(ios=ios(*rows), android=small_phone(rows[:-1], 50))) == [
        "“Product six” is on iOS but not on Android"
    ]


def swept(rows, *offsets, ends):
    frames = [seen(android(*rows, height=200, scroll=offset), "sweep") for offset in offsets]
    frames[-1] = seen(android(*rows, height=200, scroll=offsets[-1]), "sweep_end" if ends else "sweep")
    return [seen(android("Home"), "before"), seen(android(*rows, height=200, scroll=0)), *frames]


LONG = [f"Product {letter * 3}" for letter in "abcdefghijkl"]


@pytest.mark.parametrize(
    ("offsets", "ends"), [((100, 200), False), ((400,), True)], ids=["gave up", "jumped over rows"]
)
@pytest.mark.parametrize("other", [(100, 200, 300, 400), None], ids=["the other whole", "both"])
def test_a_list_that_was_swept_only_in_part_is_neither_the_same_nor_different(offsets, ends, other):
    whole = swept(LONG, *other, ends=True) if other else swept(LONG, *offsets, ends=ends)
    step = judged(a=whole, b=swept(LONG, *offsets, ends=ends))
    assert (step.twin, step.checks[-1].reason, step.checks[-1].wants_sweep) == ("not_compared", "missing_evidence", ())


def test_a_difference_in_the_part_of_a_list_that_was_swept_is_still_found():
    step = judged(a=swept(LONG, 100, 200, ends=False), b=swept(LONG[:4] + LONG[5:], 100, 200, ends=False))
    assert titles(step) == ["“Product eee” is on a but not on b"]


def test_an_endless_list_that_the_step_left_alone_does_not_block_it():
    def side():
        rest = swept(["Liked", *LONG], 100, 200, ends=False)[1:]
        return [seen(android("Like", *LONG, height=200, scroll=0), "before"), *rest]

    assert judged(a=side(), b=side()).twin == "same"
